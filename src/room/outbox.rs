//! What the local player has asked for, kept until a `State` shows it done or impossible.
//!
//! Moves are kept even after that. Each player is the log of their own moves, so when a new owner
//! carries on from an older board, the two players fill in the rest by turns.

use super::Millis;
use crate::identity::{Name, PlayerId};
use crate::protocol::{Message, Move, Request, Reset, State, Wish};

const REPEAT_AFTER: Millis = 1_000;
/// Several games' worth, since a new owner may not have seen the last one end.
const MOVES_KEPT: usize = 32;
/// More than anyone taps while waiting for an owner.
const ASKS_KEPT: usize = 16;

pub(super) enum Ask {
    Reset(Reset),
    Wish(Wish),
}

#[derive(Default)]
pub(super) struct Outbox {
    pub moves: Vec<Move>,
    /// Sent one at a time, so that they are granted in order.
    pub asks: Vec<Ask>,
    /// The counter of the first of `asks`, once it has one.
    counter: Option<u32>,
    last_counter: u32,
    /// The last message sent, and when to repeat it.
    offered: Option<(Message, Millis)>,
}

impl Outbox {
    pub fn log(&mut self, step: Move) {
        self.moves
            .retain(|old| old.game != step.game || old.ply < step.ply);
        if self.moves.len() >= MOVES_KEPT {
            self.moves.remove(0);
        }
        self.moves.push(step);
    }

    pub fn ask(&mut self, ask: Ask) {
        if self.asks.len() < ASKS_KEPT {
            self.asks.push(ask);
        }
    }

    /// The logged move that `state` lacks and would accept now.
    pub fn pending_move(&self, state: &State, me: PlayerId) -> Option<Move> {
        let game = &state.game;
        let is_next = |step: &&Move| step.game == game.id && step.ply == game.board.ply();
        let step = *self.moves.iter().find(is_next)?;
        state.check_move(me, step).is_ok().then_some(step)
    }

    /// The next thing to ask of the owner of `state`.
    pub fn next(&mut self, state: &State, me: PlayerId, name: &Name) -> Option<Message> {
        if let Some(step) = self.pending_move(state, me) {
            return Some(Message::Move(step));
        }
        let member = state.member(me)?;
        while let Some(ask) = self.asks.first() {
            match ask {
                Ask::Reset(reset) if state.check_reset(me, *reset).is_ok() => {
                    return Some(Message::Reset(*reset));
                }
                Ask::Reset(_) => {}
                Ask::Wish(wish) => {
                    let fresh = self.last_counter.max(member.granted).saturating_add(1);
                    self.last_counter = *self.counter.get_or_insert(fresh);
                    let (counter, wish) = (self.last_counter, wish.clone());
                    let request = Request { counter, wish };
                    if state.check_request(me, &request).is_ok() {
                        return Some(Message::Request(request));
                    }
                }
            }
            self.asks.remove(0);
            self.counter = None;
        }
        // A name is asked for whenever the state has another, which also covers merged rooms.
        let counter = member.granted.checked_add(1)?;
        let wish = Wish::Rename(name.clone());
        (member.name != *name).then(|| {
            self.last_counter = self.last_counter.max(counter);
            Message::Request(Request { counter, wish })
        })
    }

    /// Passes `message` on unless it has just been sent.
    pub fn if_due(&mut self, message: Option<Message>, now: Millis) -> Option<Message> {
        if let Some((last, repeat_at)) = &self.offered
            && message.as_ref() == Some(last)
            && now < *repeat_at
        {
            return None;
        }
        self.offered = message.clone().map(|sent| (sent, now + REPEAT_AFTER));
        message
    }

    /// For a new owner, who has seen nothing yet.
    pub fn offer_again(&mut self) {
        self.offered = None;
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.offered.as_ref().map(|&(_, repeat_at)| repeat_at)
    }
}
