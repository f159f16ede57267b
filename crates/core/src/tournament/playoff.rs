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
    pub(super) fn may_begin_playoff(&self) -> bool {
        self.minutes.playoff.is_none() && self.elapsed < self.length() + BEGINS_WITHIN
    }

    /// The best of those who are still here, if the round is to have a play-off.
    pub(super) fn seed_playoff(&self) -> Option<Playoff> {
        self.live_round()?;
        self.kept()
            .filter(|it| it.has_playoff && self.may_begin_playoff())?;
        let entries = self.ranking.round.entries.iter();
        let fit = entries.filter(|it| {
            let is_playing = !it.is_paused && (!it.is_host || self.plays(it.standing.id));
            is_playing && !it.is_away && !it.standing.score.is_blank()
        });
        Playoff::of(&Vec::from_iter(fit.map(|it| it.standing.id)))
    }

    /// Whether it may have been played out unseen, as when the host opens the group after the class
    /// has gone. Walkovers would then make up a winner.
    pub(super) fn has_missed_playoff(&self) -> bool {
        self.stalled_for >= WALKOVER_AFTER && !self.is_at_playoff && !self.has_followed_round()
    }

    /// A draw is replayed once with marks swapped, and then the higher seed goes on.
    pub(super) fn next_step(&self, round: Round, tie: usize, seeds: [PlayerId; 2]) -> Step {
        // The host may have joined their names since they were seeded.
        let [higher, lower] = seeds.map(|id| self.person(id));
        if higher == lower {
            return Step::Won(seeds[0]);
        }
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
                    let is_upset = self.person(game.terms.player(winner)) == lower;
                    return Step::Won(seeds[usize::from(is_upset)]);
                }
                Some((_, None)) => {}
                None if self.tables.iter().any(|it| is_theirs(&it.table.game)) => {
                    return Step::Wait;
                }
                None => return self.meet(number, is_replay, seeds),
            }
        }
        Step::Won(seeds[0])
    }

    fn meet(&self, number: u32, is_replay: bool, seeds: [PlayerId; 2]) -> Step {
        let waiting = |seed| {
            self.waiting
                .iter()
                .map(|it| it.0)
                .find(|&id| self.person(id) == self.person(seed))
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
