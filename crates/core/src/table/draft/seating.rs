//! Who sits where, and when they must give their seat up.

use noughts_games::rules::Mark;

use super::copy::Draft;
use crate::identity::{Name, PlayerId};
use crate::results::{Reason, Record, Vouch};
use crate::table::news::{Named, News};
use crate::table::play::Pace;
use crate::table::settings::FirstMove;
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
        self.recognise_people();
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

    /// Ends each claim that has been vouched for, and gives an absent key's seat to the same person.
    fn recognise_people(&mut self) {
        let persons = self.results.persons();
        for index in 0..self.state.roster.members.len() {
            let Member { id, claim, .. } = &mut self.state.roster.members[index];
            let id = *id;
            if claim.take_if(|it| persons.are_one(it.old, id)).is_some() {
                self.tell_of(id, News::Vouched);
            }
        }
        for mark in Mark::BOTH {
            let Some(old) = self.state.player(mark).filter(|it| it.away.is_some()) else {
                continue;
            };
            let is_them = |it: &&Member| {
                it.away.is_none() && it.mark().is_none() && persons.are_one(it.id, old.id)
            };
            // A vouch that rests on the key's never having signed must not outweigh the table.
            let is_safe = persons.has_signed(old.id)
                || !self.state.table.has_begun()
                || self
                    .state
                    .table
                    .game
                    .iter()
                    .all(|it| !it.has_sat_down(mark));
            if let Some(new) = self
                .state
                .roster
                .members
                .iter()
                .find(is_them)
                .filter(|_| is_safe)
            {
                self.pass_seat(mark, new.id);
            }
        }
    }

    /// A game under way goes on as a new one, from the same position.
    fn pass_seat(&mut self, mark: Mark, to: PlayerId) {
        let Some(&Member { id, place, .. }) = self.state.player(mark) else {
            return;
        };
        self.put(id, Place::Watching);
        self.put(to, place);
        let keys = [id, to];
        let is_theirs =
            |it: &&Vouch| keys.contains(&it.claim.old) && keys.contains(&it.claim.new.id());
        self.vouches
            .extend(self.results.persons().vouches().iter().find(is_theirs));
        let keys = Mark::BOTH.map(|mark| self.state.player(mark)?.key);
        match (self.state.table.game.clone(), keys) {
            (Some(game), [Some(x), Some(o)])
                if game.is_signed() && self.state.table.is_under_way() =>
            {
                self.lay(game.sequel(game.board.ply(), [x, o]), self.state.table.pace);
            }
            _ => {
                let pace = self.state.table.pace.next();
                if self.state.table.is_over() {
                    self.swap_marks();
                }
                self.start_game();
                self.state.table.pace = pace;
            }
        }
    }

    /// Ends the game of a player who has stayed away.
    pub(super) fn rule_on_absence(&mut self, absent: Mark) {
        if self.state.would_forfeit(absent) {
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
    pub(super) fn seat_game(&mut self, game: Record, names: [Name; 2], pace: Pace) {
        if self.state.table.is_under_way()
            && game.terms.opening.follows != Some(self.state.table.id())
            && self
                .state
                .table
                .game
                .iter()
                .all(|it| it.is_agreed() || self.state.table.pace == Pace::Live)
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
            if let Place::Seated { ticket, .. } = member.place
                && game.terms.mark_of(member.id).is_none()
            {
                member.place = Place::Queued { ticket };
            }
        }
        for (mark, name) in Mark::BOTH.into_iter().zip(names) {
            let (id, key) = (game.terms.player(mark), game.terms.players[mark as usize]);
            if self.state.member(id).is_none() {
                let absent = Member::new(id, game.is_signed().then_some(key), name);
                let away = Some(Away::default());
                let is_challenge = mark == Mark::X && !game.has_begun();
                let first_move = match *game.opening() {
                    [cell] if is_challenge => Some(FirstMove {
                        kind: game.terms.kind,
                        cell,
                    }),
                    _ => None,
                };
                self.state.roster.members.push(Member {
                    away,
                    first_move,
                    ..absent
                });
            }
            // A take-back does not change who has sat longer.
            let ticket = match self.state.member(id).map(|it| it.place) {
                Some(Place::Seated { ticket, .. }) => ticket,
                _ => self.ticket(),
            };
            self.put(id, Place::Seated { mark, ticket });
            if let Some(away) = self.member(id).and_then(|it| it.away.as_mut()) {
                away.has_lapsed = false;
            }
        }
        self.clocks.away_for = [0; 2];
        self.lay(game, pace);
        let attestation = self.attestation();
        (
            attestation.began_here,
            attestation.blameless,
            attestation.moved,
        ) = (false, [false; 2], [false; 2]);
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

    /// They play X against the one who stayed, unless that one has a first move waiting. Two who have
    /// only just arrived sit in that order.
    fn promote(&mut self, id: PlayerId) {
        let has_opened = |mark| self.state.player(mark).map(|it| it.first_move.is_some());
        if has_opened(Mark::O) == Some(true)
            || (has_opened(Mark::X) == Some(false) && self.state.table.game.is_some())
        {
            self.swap_marks();
        }
        let mark = self.state.player(Mark::X).map_or(Mark::X, |_| Mark::O);
        let ticket = self.ticket();
        self.put(id, Place::Seated { mark, ticket });
        self.start_game();
    }
}
