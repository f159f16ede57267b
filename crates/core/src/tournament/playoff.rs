//! The owner's part in a play-off: seeding it, dealing its games and saying who goes on.

use noughts_authority::timing::SECOND;

use super::held::Group;
use crate::identity::PlayerId;
use crate::results::Record;
use crate::table::charter::Round;
use crate::table::minutes::Playoff;
use crate::timing::{LAST_MINUTE, WALKOVER_AFTER};

/// People who come back after this are not waiting for one.
const BEGINS_WITHIN: u64 = LAST_MINUTE + 120 * SECOND;

/// What one tie needs next.
pub enum Step {
    Wait,
    /// A game with this number between these keys, X first.
    Deal(u32, [PlayerId; 2]),
    Won(PlayerId),
}

impl Group {
    /// The best of those who are still here, if the round is to have a play-off.
    pub(super) fn seed_playoff(&self) -> Option<Playoff> {
        self.live_round()?;
        self.kept()
            .filter(|it| it.has_playoff && self.elapsed < self.length() + BEGINS_WITHIN)?;
        let entries = self.ranking.round.entries.iter();
        let fit =
            entries.filter(|it| !it.is_away && !it.is_paused && !it.standing.score.is_blank());
        Playoff::of(&Vec::from_iter(fit.map(|it| it.standing.id)))
    }

    /// A draw is replayed once with marks swapped, and then the higher seed goes on.
    pub(super) fn next_step(
        &self,
        round: Round,
        tie: usize,
        [higher, lower]: [PlayerId; 2],
    ) -> Step {
        let is_theirs = |game: &Record| {
            let players = game.terms.ids().map(|id| self.person(id));
            players == [higher, lower] || players == [lower, higher]
        };
        for is_replay in [false, true] {
            let number = round.playoff_number(tie, is_replay);
            let played = self
                .room
                .results()
                .decided_in(number..=number)
                .find(|it| is_theirs(it));
            match played.and_then(|it| Some((it, it.ending()?.0))) {
                Some((game, Some(winner))) => {
                    return Step::Won(self.person(game.terms.player(winner)));
                }
                Some((_, None)) => {}
                None if self.tables.iter().any(|it| is_theirs(&it.table.game)) => {
                    return Step::Wait;
                }
                None => return self.meet(number, is_replay, [higher, lower]),
            }
        }
        Step::Won(higher)
    }

    fn meet(&self, number: u32, is_replay: bool, seeds: [PlayerId; 2]) -> Step {
        let waiting = |person| {
            self.waiting
                .iter()
                .map(|it| it.0)
                .find(|&id| self.person(id) == person)
        };
        match seeds.map(waiting) {
            [Some(higher), Some(lower)] if is_replay => Step::Deal(number, [lower, higher]),
            [Some(higher), Some(lower)] => Step::Deal(number, [higher, lower]),
            _ if self.stalled_for < WALKOVER_AFTER => Step::Wait,
            [None, Some(_)] => Step::Won(seeds[1]),
            _ => Step::Won(seeds[0]),
        }
    }
}
