//! The turn clock, the pause after a game and the hold on a seat.
//!
//! They live beside the state, not in it. The owner sends its readings with each change, as
//! durations, and every page runs them on from there, so no two devices' clocks are ever compared.

use noughts_authority::Awaited;
use noughts_authority::timing::{Millis, SECOND};
use noughts_games::rules::Mark;
use serde::{Deserialize, Serialize};

use super::play::Pace;
use super::state::{Member, Readiness, State};
use crate::timing::{HANDOVER_PAUSE, PAUSE, SEAT_HELD, SEAT_HELD_AFTER_GOODBYE, SEAT_HELD_UNUSED};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Countdowns {
    pub turn_left: Millis,
    /// On a clock for the whole game, what the player who is not to move has left.
    pub other_left: Millis,
    pub over_for: Millis,
    /// How long X and O have been away.
    pub away_for: [Millis; 2],
    /// How long each one's [`Pause`](super::Pause) has been on.
    pub paused_for: [Millis; 2],
}

impl State {
    pub fn is_clock_running(&self) -> bool {
        let table = &self.table;
        let is_attending = |mark| {
            self.player(mark).is_some_and(|player| {
                let has_yet_to_join = player.readiness == Readiness::Solo && !table.has_moved(mark);
                player.away.is_none() && !has_yet_to_join
            })
        };
        // A newcomer may read the rules in peace, unless someone is waiting for their seat.
        let is_newcomer = self.player(table.turn()).is_some_and(|it| !it.has_moved);
        let is_at_leisure = !table.has_begun() || (is_newcomer && self.next_up().is_none());
        self.roster.settings.turn_limit.seconds().is_some()
            && table.pace == Pace::Live
            && !table.is_over()
            && !table.is_paused_for(table.turn())
            && (!is_at_leisure || self.is_rotating())
            && Mark::BOTH.into_iter().all(is_attending)
    }

    /// Whether staying away would cost this player a loss, and not only their seat. They must have
    /// played before, have been seen to go, and have left someone waiting in a game under way.
    pub fn would_forfeit(&self, absent: Mark) -> bool {
        let was_seen_to_go =
            |it: &Member| it.has_moved && it.away.is_some_and(|it| it.is_witnessed);
        self.player(absent).is_some_and(was_seen_to_go)
            && self
                .player(absent.other())
                .is_some_and(|it| it.away.is_none())
            && self.table.is_under_way()
            && self.table.game.iter().all(|it| {
                // An inviter's open tab may have kept whoever answered waiting.
                let is_unanswered = it.terms.opening.dealt == 1 && !it.has_moved(Mark::X);
                it.has_sat_down(absent) && !is_unanswered
            })
    }

    /// For a player who is away, how long their seat is safe in all. `None` if there is no limit.
    pub fn hold(&self, mark: Mark) -> Option<Millis> {
        let player = (self.player(mark)).filter(|_| !self.table.is_paused_for(mark))?;
        let away = player
            .away
            .filter(|_| !self.roster.is_server_lost && !self.waits_for(player))?;
        let is_wanted = self.next_up().is_some() && !self.is_left_standing();
        match is_wanted || self.roster.is_tournament {
            _ if self.roster.is_tournament && self.table.ply() == 0 => Some(SEAT_HELD_UNUSED),
            true if !player.has_moved => Some(SEAT_HELD_UNUSED),
            false if !away.is_witnessed => None,
            _ if away.is_witnessed && away.said_goodbye => Some(SEAT_HELD_AFTER_GOODBYE),
            _ => Some(SEAT_HELD),
        }
    }
}

impl Countdowns {
    pub fn is_out_of_time(&self, state: &State) -> bool {
        self.turn_left == 0 && state.is_clock_running()
    }

    /// For a player who is away, how much longer their seat is safe.
    pub fn seat_held(&self, state: &State, mark: Mark) -> Option<Millis> {
        Some(
            state
                .hold(mark)?
                .saturating_sub(self.away_for[mark as usize]),
        )
    }

    /// For a player who is moving to another device, how much longer the game waits.
    pub fn pause_left(&self, state: &State, mark: Mark) -> Option<Millis> {
        let left = HANDOVER_PAUSE.saturating_sub(self.paused_for[mark as usize]);
        state.table.is_paused_for(mark).then_some(left)
    }

    /// Whom the owner must hear from before it rules on a countdown that has run out.
    pub fn awaits(&self, state: &State) -> Option<Awaited> {
        let is_due = |mark| {
            let away = state.player(mark).and_then(|player| player.away);
            away.is_some_and(|it| !it.has_lapsed) && self.seat_held(state, mark) == Some(0)
        };
        if self.is_out_of_time(state) {
            return Some(Awaited::Peer(state.player(state.table.turn())?.id));
        }
        (Mark::BOTH.into_iter().any(is_due)).then_some(Awaited::Server)
    }

    pub fn elapse(&mut self, state: &State, ms: Millis) {
        if state.is_clock_running() {
            self.turn_left = self.turn_left.saturating_sub(ms);
        }
        if state.table.is_over() {
            self.over_for = self.over_for.saturating_add(ms);
        }
        for mark in Mark::BOTH {
            if self.seat_held(state, mark).is_some() {
                self.away_for[mark as usize] = self.away_for[mark as usize].saturating_add(ms);
            }
            if state.table.is_paused_for(mark) {
                self.paused_for[mark as usize] = self.paused_for[mark as usize].saturating_add(ms);
            }
        }
    }

    /// How long until a running countdown reaches a whole second. Every limit falls on one.
    pub fn next_second_in(&self, state: &State) -> Option<Millis> {
        let turn = state.is_clock_running().then_some(self.turn_left);
        let pause = (state.table.is_over()).then(|| PAUSE.saturating_sub(self.over_for));
        let [x, o] = Mark::BOTH.map(|mark| self.seat_held(state, mark));
        let handovers = Mark::BOTH.map(|mark| self.pause_left(state, mark));
        let running = [turn, pause, x, o].into_iter().chain(handovers).flatten();
        running
            .filter_map(|left| Some(left.checked_sub(1)? % SECOND + 1))
            .min()
    }
}
