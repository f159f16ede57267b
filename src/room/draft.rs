//! The owner's working copy of the state, and every change that can be made to it.

use super::clock::Countdowns;
use super::record::{Forfeit, GameId, Reason, Record};
use super::request::{Numbered, Request};
use super::state::{Away, GameResult, MAX_MEMBERS, Member, Place, Score, State};
use crate::authority::{Attendance, Whereabouts};
use crate::game::{Board, Mark};
use crate::identity::{Name, PlayerId};
use crate::timing::{PAUSE, SEAT_GRACE, TURN_GRACE};

pub struct Draft {
    pub state: State,
    pub clocks: Countdowns,
    pub next_game: GameId,
}

impl Draft {
    /// Carries out a request that has been permitted.
    pub fn grant(&mut self, who: PlayerId, Numbered { counter, request }: &Numbered) {
        if request.needs_counter() {
            self.edit(who, |member| member.granted = *counter);
        }
        let seat = self.state.member(who).and_then(Member::mark);
        match (request, seat) {
            (Request::Move(step), _) => {
                if let Some(game) = &mut self.state.table.game {
                    game.board = game.board.play(step.cell).unwrap_or(game.board);
                }
                self.state.table.reset_by = None;
                self.start_turn();
                self.score_if_over();
            }
            (Request::PlayAgain(_), _) => {
                for member in &mut self.state.roster.members {
                    if let Place::Seated { mark, .. } = &mut member.place {
                        *mark = mark.other();
                    }
                }
                self.clocks.away_for.reverse();
                self.start_game();
            }
            (Request::Reset(_), _) => {
                self.start_game();
                self.state.table.reset_by = self.state.member(who).map(|it| it.name.clone());
            }
            (Request::Rename(name), _) => self.edit(who, |member| member.name = name.clone()),
            (Request::Watch, _) => self.put(who, Place::Watching),
            (Request::Queue, _) => self.enqueue(who),
            (Request::WinnerStays(on), _) => self.state.roster.settings.winner_stays = *on,
            (Request::TurnLimit(limit), _) => {
                self.state.roster.settings.turn_limit = *limit;
                self.start_turn();
            }
            (Request::Resign(_), Some(mark)) => self.concede(mark, Reason::Resigned),
            (Request::ClaimWin(_), Some(mark)) => self.concede(mark.other(), Reason::Left),
            (Request::Resign(_) | Request::ClaimWin(_), None) => {}
        }
    }

    pub fn take_attendance(&mut self, owner: PlayerId, attendance: &Attendance) {
        self.state.roster.owner = owner;
        for index in 0..self.state.roster.members.len() {
            let id = self.state.roster.members[index].id;
            match attendance.whereabouts(id) {
                _ if id == owner => self.mark_present(id),
                Whereabouts::Here => self.mark_present(id),
                Whereabouts::Coming => {}
                Whereabouts::Lost => self.mark_away(id, false),
                Whereabouts::Closed => self.mark_away(id, true),
                Whereabouts::Left => self.leave(id),
            }
        }
        for follower in &attendance.followers {
            if self.state.member(follower.id).is_none() {
                self.admit(follower.id, follower.name);
            }
        }
        if attendance.is_resuming {
            self.make_up_for_outage();
        } else if attendance.has_heard_awaited && self.clocks.is_out_of_time(&self.state) {
            self.concede(self.state.table.board().turn(), Reason::Time);
        }
    }

    pub fn leave(&mut self, id: PlayerId) {
        let Some(member) = self.state.member(id).filter(|it| it.place != Place::Left) else {
            return;
        };
        if let Some(mark) = member.mark() {
            self.forfeit(mark, Reason::Left);
        }
        self.put(id, Place::Left);
        self.mark_away(id, true);
    }

    /// Makes every change that follows by itself: replacing absent players, moving the queue up
    /// after a game, and filling empty seats.
    pub fn settle(&mut self) {
        loop {
            if let Some((loser, reason)) = self.next_to_go() {
                self.forfeit(loser, reason);
                self.unseat(loser, reason);
            } else if let Some(id) = self.state.next_up().filter(|_| !self.state.is_paired()) {
                self.promote(id);
            } else {
                break;
            }
        }
    }

    /// Adds a newcomer to the queue, unless the room is full of people who are present or seated.
    fn admit(&mut self, id: PlayerId, name: &Name) {
        if self.state.roster.members.len() >= MAX_MEMBERS && !self.forget_someone() {
            return;
        }
        self.state.roster.members.push(Member {
            id,
            name: name.clone(),
            place: Place::Watching,
            away: None,
            granted: 0,
        });
        self.enqueue(id);
    }

    fn mark_present(&mut self, id: PlayerId) {
        let Some(member) = self.state.member(id).filter(|it| it.away.is_some()) else {
            return;
        };
        if member.place == Place::Left {
            self.enqueue(id);
        } else if member.mark() == Some(self.state.table.board().turn())
            && self.clocks.turn_left < TURN_GRACE
            // Once a turn, or it could go on for ever.
            && !std::mem::replace(&mut self.state.table.grace_used, true)
        {
            self.clocks.turn_left = TURN_GRACE;
        }
        self.edit(id, |member| member.away = None);
    }

    fn mark_away(&mut self, id: PlayerId, said_goodbye: bool) {
        let Some(member) = self.state.member(id) else {
            return;
        };
        let mut away = member.away.unwrap_or_else(|| {
            if let Some(mark) = member.mark() {
                self.clocks.away_for[mark as usize] = 0;
            }
            let others = self.state.roster.members.iter().filter_map(|it| it.away);
            let order = others
                .map(|it| it.order.saturating_add(1))
                .max()
                .unwrap_or(0);
            Away {
                order,
                said_goodbye,
            }
        });
        away.said_goodbye |= said_goodbye;
        self.edit(id, |member| member.away = Some(away));
    }

    /// After a time without a working owner, which must cost nobody their turn or their seat.
    fn make_up_for_outage(&mut self) {
        // A player who is still away gets their time when they come back.
        self.state.table.grace_used = false;
        let mover = self.state.player(self.state.table.board().turn());
        if mover.is_some_and(|player| player.away.is_none()) {
            self.clocks.turn_left = self.clocks.turn_left.max(TURN_GRACE);
        }
        for mark in Mark::BOTH {
            if let Some(away) = self.state.player(mark).and_then(|player| player.away) {
                let away_for = &mut self.clocks.away_for[mark as usize];
                *away_for = (*away_for).min(away.hold() - SEAT_GRACE);
            }
        }
    }

    /// The player who must give their seat to the queue now, if any.
    fn next_to_go(&self) -> Option<(Mark, Reason)> {
        let state = &self.state;
        state.next_up()?;
        let has_stayed_away = |&mark: &Mark| self.clocks.seat_held(state, mark) == Some(0);
        if let Some(mark) = Mark::BOTH.into_iter().find(has_stayed_away) {
            return Some((mark, Reason::Left));
        }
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

    fn promote(&mut self, id: PlayerId) {
        let seated = Mark::BOTH.map(|mark| self.state.player(mark).map(|member| member.id));
        let mut mark = Mark::X;
        match seated {
            [Some(stayer), None] if self.state.table.game.is_some() => {
                self.clocks.away_for.reverse();
                self.edit(stayer, |member| {
                    if let Place::Seated { mark, .. } = &mut member.place {
                        *mark = Mark::O;
                    }
                });
            }
            // These two have only just arrived, so they sit in that order.
            [Some(_), None] => mark = Mark::O,
            _ => {}
        }
        let ticket = self.ticket();
        self.put(id, Place::Seated { mark, ticket });
        self.start_game();
    }

    /// Ends the game against `loser`. If nobody has moved there is nothing to score or to look
    /// at, so they give up their seat instead.
    fn concede(&mut self, loser: Mark, reason: Reason) {
        if self.state.table.is_under_way() {
            self.forfeit(loser, reason);
        } else {
            self.unseat(loser, reason);
        }
    }

    fn forfeit(&mut self, loser: Mark, reason: Reason) {
        if self.state.table.is_under_way()
            && let Some(game) = &mut self.state.table.game
        {
            game.forfeit = Some(Forfeit { loser, reason });
            self.score_if_over();
        }
    }

    fn unseat(&mut self, mark: Mark, reason: Reason) {
        let Some(id) = self.state.player(mark).map(|member| member.id) else {
            return;
        };
        let has_moved = self.state.table.board().ply() > mark as u8;
        if reason == Reason::Time && !has_moved {
            // Otherwise a room that everyone has walked away from would rotate for ever.
            self.put(id, Place::Watching);
        } else {
            self.enqueue(id);
        }
    }

    fn score_if_over(&mut self) {
        let state = &mut self.state;
        let players = (state.player(Mark::X), state.player(Mark::O));
        let (Some((winner, reason)), (Some(x), Some(o))) = (state.table.ending(), players) else {
            return;
        };
        let ids = [x.id, o.id];
        state.table.last = Some(GameResult {
            game: state.table.id(),
            x: x.name.clone(),
            o: o.name.clone(),
            winner,
            reason,
        });
        let ledger = &mut state.roster.ledger;
        ledger.finished = ledger.finished.saturating_add(1);
        for mark in Mark::BOTH {
            ledger.credit(ids[mark as usize], Score::of_game(winner, mark));
        }
    }

    fn start_game(&mut self) {
        self.next_game.0 = self.next_game.0.wrapping_add(1);
        let players = self.state.player(Mark::X).zip(self.state.player(Mark::O));
        let game = players.map(|(x, o)| Record {
            id: self.next_game,
            players: [x.id, o.id],
            board: Board::default(),
            forfeit: None,
        });
        let table = &mut self.state.table;
        table.started = table.started.saturating_add(u32::from(game.is_some()));
        (table.game, table.reset_by) = (game, None);
        self.clocks.over_for = 0;
        self.start_turn();
    }

    fn start_turn(&mut self) {
        self.clocks.turn_left = self.state.roster.settings.turn_limit.millis();
        self.state.table.grace_used = false;
    }

    /// Drops the unseated member who has been away longest, if there is one.
    fn forget_someone(&mut self) -> bool {
        let roster = &mut self.state.roster;
        let unseated = roster.members.iter().filter(|it| it.mark().is_none());
        let absent = unseated.filter_map(|member| Some((member.away?.order, member.id)));
        let Some((_, id)) = absent.min() else {
            return false;
        };
        roster.members.retain(|member| member.id != id);
        roster.ledger.forget(id);
        true
    }

    fn enqueue(&mut self, id: PlayerId) {
        let ticket = self.ticket();
        self.put(id, Place::Queued { ticket });
    }

    fn ticket(&mut self) -> u32 {
        let roster = &mut self.state.roster;
        roster.tickets = roster.tickets.saturating_add(1);
        roster.tickets
    }

    fn put(&mut self, id: PlayerId, place: Place) {
        self.edit(id, |member| member.place = place);
    }

    fn edit(&mut self, id: PlayerId, change: impl FnOnce(&mut Member)) {
        let mut members = self.state.roster.members.iter_mut();
        members.find(|member| member.id == id).map(change);
    }
}
