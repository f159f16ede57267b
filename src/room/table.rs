//! Seats, queue, games and score: every change that an owner makes to the state.
//! Nothing here knows about connections.

use super::clock::PAUSE;
use super::refusal::Refusal;
use crate::game::Mark;
use crate::identity::{Name, PlayerId};
use crate::protocol::{
    Away, Forfeit, Game, GameId, GameResult, MAX_MEMBERS, Member, Move, Place, Reason, Request,
    Reset, Score, Settings, State, Wish,
};

pub(super) struct Table {
    pub state: State,
    /// Counts up from a random start.
    next_game: u64,
    /// The state has changed since it was last published.
    pub changed: bool,
}

impl State {
    /// The first in the queue who is present.
    pub(super) fn next_up(&self) -> Option<PlayerId> {
        let present = self.members.iter().filter(|member| member.away.is_none());
        let queued = present.filter_map(|member| match member.place {
            Place::Queued { ticket } => Some((ticket, member.id)),
            _ => None,
        });
        queued.min().map(|(_, id)| id)
    }

    /// Winner stays is on and someone is waiting for a seat.
    pub(super) fn is_rotating(&self) -> bool {
        self.settings.winner_stays && self.next_up().is_some()
    }
}

impl Table {
    /// Carries on from `stored`, or else lays a new table with `me` as X.
    pub fn new(me: PlayerId, name: &Name, stored: Option<State>, seed: u64) -> Table {
        let state = stored.unwrap_or(State {
            epoch: 0,
            seq: 0,
            owner: me,
            members: Vec::new(),
            game: Game::default(),
            settings: Settings::default(),
            last: None,
            finished: 0,
            started: 0,
            forgotten: Score::default(),
            tickets: 0,
        });
        let mut table = Table {
            state,
            next_game: seed,
            changed: false,
        };
        if table.state.members.is_empty() {
            table.admit(me, name);
            table.settle();
        }
        table
    }

    /// Adds a newcomer to the queue, unless the room is full of people who are present or seated.
    pub fn admit(&mut self, id: PlayerId, name: &Name) {
        if self.state.members.len() >= MAX_MEMBERS && !self.forget_someone() {
            return;
        }
        self.state.members.push(Member {
            id,
            name: name.clone(),
            place: Place::Watching,
            score: Score::default(),
            away: None,
            granted: 0,
        });
        self.enqueue(id);
    }

    pub fn mark_present(&mut self, id: PlayerId) {
        let Some(member) = self.state.member(id).filter(|m| m.away.is_some()) else {
            return;
        };
        if member.place == Place::Left {
            self.enqueue(id);
        } else if member.mark() == Some(self.state.game.board.turn()) {
            self.state.grant_grace();
        }
        self.edit(id, |member| member.away = None);
    }

    pub fn mark_away(&mut self, id: PlayerId, said_goodbye: bool) {
        let before = self.state.member(id).and_then(|member| member.away);
        if before.is_none_or(|away| said_goodbye && !away.said_goodbye) {
            let away = Away {
                for_ms: before.map_or(0, |away| away.for_ms),
                said_goodbye,
            };
            self.edit(id, |member| member.away = Some(away));
        }
    }

    pub fn leave(&mut self, id: PlayerId) {
        let Some(member) = self.state.member(id).filter(|m| m.place != Place::Left) else {
            return;
        };
        if let Some(mark) = member.mark() {
            self.forfeit(mark, Reason::Left);
        }
        self.put(id, Place::Left);
        self.mark_away(id, true);
    }

    pub fn play(&mut self, who: PlayerId, step: Move) -> Result<(), Refusal> {
        self.state.game.board = self.state.check_move(who, step)?;
        self.state.game.reset_by = None;
        self.state.start_turn();
        self.score_if_over();
        self.changed = true;
        Ok(())
    }

    pub fn reset(&mut self, who: PlayerId, reset: Reset) -> Result<(), Refusal> {
        self.state.check_reset(who, reset)?;
        self.start_game();
        if reset.finished {
            for member in &mut self.state.members {
                if let Place::Seated { mark, .. } = &mut member.place {
                    *mark = mark.other();
                }
            }
        } else {
            self.state.game.reset_by = self.state.member(who).map(|m| m.name.clone());
        }
        Ok(())
    }

    pub fn grant(&mut self, who: PlayerId, request: Request) -> Result<(), Refusal> {
        self.state.check_request(who, &request)?;
        self.edit(who, |member| member.granted = request.counter);
        let seat = self.state.member(who).and_then(Member::mark);
        match (request.wish, seat) {
            (Wish::Rename(name), _) => self.edit(who, |member| member.name = name),
            (Wish::Watch, _) => self.put(who, Place::Watching),
            (Wish::Queue, _) => self.enqueue(who),
            (Wish::WinnerStays(on), _) => self.state.settings.winner_stays = on,
            (Wish::TurnLimit(limit), _) => {
                self.state.settings.turn_limit = limit;
                self.state.start_turn();
            }
            (Wish::Resign(_), Some(mark)) => self.concede(mark, Reason::Resigned),
            (Wish::ClaimWin(_), Some(mark)) => self.concede(mark.other(), Reason::Left),
            (Wish::Resign(_) | Wish::ClaimWin(_), None) => {}
        }
        Ok(())
    }

    pub fn time_out(&mut self) {
        self.concede(self.state.game.board.turn(), Reason::Time);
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

    /// The player who must give their seat to the queue now, if any.
    fn next_to_go(&self) -> Option<(Mark, Reason)> {
        let state = &self.state;
        state.next_up()?;
        let has_stayed_away = |&mark: &Mark| {
            let held = state.player(mark).and_then(Member::seat_held_ms);
            held == Some(0)
        };
        if let Some(mark) = Mark::BOTH.into_iter().find(has_stayed_away) {
            return Some((mark, Reason::Left));
        }
        let (winner, reason) = state.game.ending()?;
        // A seat that comes free cuts the pause short, and must not spare the loser.
        if !state.settings.winner_stays || (state.game.over_ms < PAUSE && state.is_paired()) {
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
            [Some(stayer), None] if self.state.game.paired => self.edit(stayer, |member| {
                if let Place::Seated { mark, .. } = &mut member.place {
                    *mark = Mark::O;
                }
            }),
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
        if self.state.game.is_under_way() {
            self.forfeit(loser, reason);
        } else {
            self.unseat(loser, reason);
        }
    }

    fn forfeit(&mut self, loser: Mark, reason: Reason) {
        if self.state.game.is_under_way() {
            self.state.game.forfeit = Some(Forfeit { loser, reason });
            self.score_if_over();
            self.changed = true;
        }
    }

    fn unseat(&mut self, mark: Mark, reason: Reason) {
        let Some(id) = self.state.player(mark).map(|member| member.id) else {
            return;
        };
        let has_moved = (0..self.state.game.board.moves().len()).any(|n| Mark::of_ply(n) == mark);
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
        let (Some((winner, reason)), (Some(x), Some(o))) = (state.game.ending(), players) else {
            return;
        };
        state.last = Some(GameResult {
            game: state.game.id,
            x: x.name.clone(),
            o: o.name.clone(),
            winner,
            reason,
        });
        state.finished = state.finished.saturating_add(1);
        for member in &mut state.members {
            let tally = match (member.mark(), winner) {
                (None, _) => continue,
                (_, None) => &mut member.score.draws,
                (mark, _) if mark == winner => &mut member.score.wins,
                _ => &mut member.score.losses,
            };
            *tally = tally.saturating_add(1);
        }
    }

    fn start_game(&mut self) {
        self.next_game = self.next_game.wrapping_add(1);
        self.state.game = Game {
            id: GameId(self.next_game),
            paired: self.state.is_paired(),
            ..Game::default()
        };
        let paired = u32::from(self.state.game.paired);
        self.state.started = self.state.started.saturating_add(paired);
        self.state.start_turn();
        self.changed = true;
    }

    /// Drops the unseated member who has been away longest, if there is one.
    fn forget_someone(&mut self) -> bool {
        let members = self.state.members.iter().enumerate().rev();
        let unseated = members.filter(|(_, member)| member.mark().is_none());
        let absent = unseated.filter_map(|(index, member)| Some((index, member.away?.for_ms)));
        let Some((index, _)) = absent.max_by_key(|&(_, for_ms)| for_ms) else {
            return false;
        };
        let score = self.state.members.remove(index).score;
        let total = &mut self.state.forgotten;
        total.wins = total.wins.saturating_add(score.wins);
        total.draws = total.draws.saturating_add(score.draws);
        total.losses = total.losses.saturating_add(score.losses);
        true
    }

    fn enqueue(&mut self, id: PlayerId) {
        let ticket = self.ticket();
        self.put(id, Place::Queued { ticket });
    }

    fn ticket(&mut self) -> u32 {
        self.state.tickets = self.state.tickets.saturating_add(1);
        self.state.tickets
    }

    fn put(&mut self, id: PlayerId, place: Place) {
        self.edit(id, |member| member.place = place);
    }

    fn edit(&mut self, id: PlayerId, change: impl FnOnce(&mut Member)) {
        if let Some(member) = self.state.members.iter_mut().find(|m| m.id == id) {
            change(member);
            self.changed = true;
        }
    }
}
