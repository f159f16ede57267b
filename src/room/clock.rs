//! The times inside a state: the turn clock, the pause after a game and the hold on a seat.
//! Every peer runs them on its own copy. Only the owner acts when one runs out.

use crate::game::Mark;
use crate::protocol::{Member, State};

pub(super) const SECOND: u32 = 1_000;
/// Long enough that a tap meant for the last cell cannot land on Play again.
pub(super) const PLAY_AGAIN_AFTER: u32 = SECOND;
/// How long a finished board stays before the queue moves up.
pub(super) const PAUSE: u32 = 5 * SECOND;
const SEAT_HELD: u32 = 30 * SECOND;
const SEAT_HELD_AFTER_GOODBYE: u32 = 10 * SECOND;
/// The least time that a player has for their turn after an interruption.
const GRACE: u32 = 10 * SECOND;
/// The least time that an absent player has to reach an owner who was itself interrupted.
const SEAT_GRACE: u32 = 5 * SECOND;

impl Member {
    /// For a player who is away, how much longer their seat is safe.
    pub(super) fn seat_held_ms(&self) -> Option<u32> {
        let away = self.mark().and(self.away)?;
        Some(seat_held(away.said_goodbye).saturating_sub(away.for_ms))
    }
}

fn seat_held(said_goodbye: bool) -> u32 {
    if said_goodbye {
        SEAT_HELD_AFTER_GOODBYE
    } else {
        SEAT_HELD
    }
}

impl State {
    pub(super) fn is_clock_running(&self) -> bool {
        let is_present = |mark| self.player(mark).is_some_and(|p| p.away.is_none());
        let turn = self.game.board.turn();
        // The opening move is timed only when it keeps someone else waiting.
        let has_begun = self.game.board.ply() > 0 || (self.is_rotating() && is_present(Mark::O));
        self.settings.turn_limit.seconds().is_some()
            && !self.game.is_over()
            && has_begun
            && is_present(turn)
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        self.game.clock_ms == 0 && self.is_clock_running()
    }

    pub(super) fn start_turn(&mut self) {
        self.game.clock_ms = self.settings.turn_limit.seconds().unwrap_or(0) * SECOND;
        self.game.grace_used = false;
    }

    /// For the player to move, who has just come back. Once a turn, or it could go on for ever.
    pub(super) fn grant_grace(&mut self) {
        if !self.game.grace_used && self.game.clock_ms < GRACE {
            self.game.grace_used = true;
            self.game.clock_ms = GRACE;
        }
    }

    /// After a time without a working owner, which must cost nobody their turn or their seat.
    pub(super) fn make_up_for_outage(&mut self) {
        // A player who is still away gets their time when they come back.
        self.game.grace_used = false;
        let mover = self.player(self.game.board.turn());
        if mover.is_some_and(|player| player.away.is_none()) {
            self.game.clock_ms = self.game.clock_ms.max(GRACE);
        }
        for member in &mut self.members {
            if let (Some(_), Some(away)) = (member.mark(), &mut member.away) {
                away.for_ms = away.for_ms.min(seat_held(away.said_goodbye) - SEAT_GRACE);
            }
        }
    }

    pub(super) fn elapse(&mut self, ms: u32) {
        if self.is_clock_running() {
            self.game.clock_ms = self.game.clock_ms.saturating_sub(ms);
        }
        if self.game.is_over() {
            self.game.over_ms = self.game.over_ms.saturating_add(ms);
        }
        for away in self.members.iter_mut().filter_map(|m| m.away.as_mut()) {
            away.for_ms = away.for_ms.saturating_add(ms);
        }
    }

    /// How long until a running countdown reaches a whole second. Every limit falls on one.
    pub(super) fn next_second_in(&self) -> Option<u32> {
        let game = &self.game;
        let turn = self.is_clock_running().then_some(game.clock_ms);
        let pause = game.is_over().then(|| PAUSE.saturating_sub(game.over_ms));
        let [x, o] = Mark::BOTH.map(|mark| self.player(mark)?.seat_held_ms());
        let running = [turn, pause, x, o].into_iter().flatten();
        running
            .filter_map(|left| Some(left.checked_sub(1)? % SECOND + 1))
            .min()
    }
}
