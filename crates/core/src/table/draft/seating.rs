//! Who sits where, and when they must give their seat up.

use noughts_games::rules::Mark;

use super::copy::Draft;
use crate::identity::{Name, PlayerId};
use crate::results::{Reason, Record};
use crate::table::news::{Named, News};
use crate::table::state::{Away, Member, Place};
use crate::timing::PAUSE;

impl Draft<'_> {
    /// Makes every change that follows by itself: replacing absent players, moving the queue up
    /// after a game, and filling empty seats.
    pub fn settle(&mut self) {
        if self.state.roster.is_tournament {
            return self
                .lapsed_player()
                .into_iter()
                .for_each(|mark| self.replace(mark));
        }
        while let Some(next) = self
            .state
            .next_up()
            .filter(|_| !self.state.is_left_standing())
        {
            let seated = Mark::BOTH.map(|mark| self.state.player(mark).map(|it| it.away));
            if let Some(mark) = self.lapsed_player() {
                self.replace(mark);
            } else if let Some((mark, reason)) = self.loser_to_go() {
                self.send_off(mark, reason);
            } else if seated.contains(&None) && seated.iter().all(|it| it.flatten().is_none()) {
                self.promote(next);
            } else {
                break;
            }
        }
        let mut players = Mark::BOTH
            .into_iter()
            .filter_map(|mark| self.state.player(mark));
        if !players.any(|player| self.state.may_put_back(player.id)) {
            self.state.table.undo = None;
        }
    }

    /// Ends the game of a player who has stayed away. It is scored only if they have ever played,
    /// were seen to go and have left someone waiting.
    pub(super) fn rule_on_absence(&mut self, absent: Mark) {
        let was_seen_to_go =
            |it: &Member| it.has_moved && it.away.is_some_and(|it| it.is_witnessed);
        let is_waiting = self
            .state
            .player(absent.other())
            .is_some_and(|it| it.away.is_none());
        if is_waiting && self.state.player(absent).is_some_and(was_seen_to_go) {
            self.forfeit(absent, Reason::Left);
        } else {
            self.drop_game();
        }
    }

    /// To the back of the queue.
    pub(super) fn unseat(&mut self, mark: Mark, news: fn(Named) -> News) {
        if let Some(id) = self.state.player(mark).map(|member| member.id) {
            self.enqueue(id);
            self.tell_of(id, news);
        }
    }

    /// Takes a seat from someone who has lost it, for the given reason.
    pub(super) fn send_off(&mut self, mark: Mark, reason: Reason) {
        let never_moved = reason == Reason::Time && !self.state.table.has_moved(mark);
        match self.state.player(mark).map(|member| member.id) {
            // Otherwise a room that everyone has walked away from would rotate for ever.
            Some(id) if never_moved => {
                self.put(id, Place::Watching);
                self.tell_of(id, News::NeverMoved);
            }
            _ => self.unseat(mark, News::Rotated),
        }
    }

    /// Sets up a game from elsewhere. Whoever it displaces is next in the queue.
    pub(super) fn seat_game(&mut self, game: Record, names: [Name; 2]) {
        if self.state.table.is_under_way()
            && let Some([x, o]) = self
                .state
                .table
                .game
                .as_ref()
                .map(|it| self.state.players_of(it))
        {
            self.tell(News::Dropped { x, o });
        }
        for member in &mut self.state.roster.members {
            if let Place::Seated { ticket, .. } = member.place {
                member.place = Place::Queued { ticket };
            }
        }
        for (mark, name) in Mark::BOTH.into_iter().zip(names) {
            let (id, key) = (game.terms.player(mark), game.terms.players[mark as usize]);
            if self.state.member(id).is_none() {
                let absent = Member::new(id, game.is_signed().then_some(key), name);
                let away = Some(Away::default());
                self.state.roster.members.push(Member { away, ..absent });
            }
            let ticket = self.ticket();
            self.put(id, Place::Seated { mark, ticket });
            if let Some(away) = self.member(id).and_then(|it| it.away.as_mut()) {
                away.has_lapsed = false;
            }
        }
        self.clocks.away_for = [0; 2];
        self.lay(game);
        let attestation = self.attestation();
        (
            attestation.began_here,
            attestation.blameless,
            attestation.moved,
        ) = (false, [false; 2], [false; 2]);
    }

    pub(super) fn swap_marks(&mut self) {
        for member in &mut self.state.roster.members {
            if let Place::Seated { mark, .. } = &mut member.place {
                *mark = mark.other();
            }
        }
        self.clocks.away_for.reverse();
    }

    /// The player who has been away too long, if any.
    fn lapsed_player(&self) -> Option<Mark> {
        let away = |mark| self.state.player(mark).and_then(|player| player.away);
        let is_lapsed = |mark| {
            away(mark).is_some_and(|it| it.has_lapsed)
                && self.clocks.seat_held(&self.state, mark) == Some(0)
        };
        // If the other is away too, whether anyone is scored depends on their coming back.
        let is_undecided =
            |mark| self.state.table.is_under_way() && away(mark).is_some() && !is_lapsed(mark);
        (Mark::BOTH.into_iter()).find(|&it| is_lapsed(it) && !is_undecided(it.other()))
    }

    fn replace(&mut self, absent: Mark) {
        self.rule_on_absence(absent);
        self.unseat(absent, News::StayedAway);
    }

    /// The player whom Winner stays sends to the queue now, if any.
    fn loser_to_go(&self) -> Option<(Mark, Reason)> {
        let state = &self.state;
        let (winner, reason) = state.table.ending()?;
        // A seat that comes free cuts the pause short, and must not spare the loser.
        let is_pausing = self.clocks.over_for < PAUSE && state.is_paired();
        if !state.roster.settings.winner_stays || is_pausing {
            return None;
        }
        let ticket = |mark| match state.player(mark)?.place {
            Place::Seated { ticket, .. } => Some(ticket),
            _ => None,
        };
        let loser = match winner {
            Some(winner) => winner.other(),
            None if ticket(Mark::O)? < ticket(Mark::X)? => Mark::O,
            None => Mark::X,
        };
        state.player(loser).map(|_| (loser, reason))
    }

    /// They play X against the one who stayed. Two who have only just arrived sit in that order.
    fn promote(&mut self, id: PlayerId) {
        if self.state.player(Mark::X).is_some() && self.state.table.game.is_some() {
            self.swap_marks();
        }
        let mark = self.state.player(Mark::X).map_or(Mark::X, |_| Mark::O);
        let ticket = self.ticket();
        self.put(id, Place::Seated { mark, ticket });
        self.start_game();
    }
}
