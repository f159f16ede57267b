//! Works out the [`View`] of a room.

use super::clock::{PAUSE, PLAY_AGAIN_AFTER, SECOND};
use super::outbox::Ask;
use super::ownership::Status;
use super::presence::Server;
use super::{Allowed, Connection, Countdown, Person, Room, Stage, Standing, View};
use crate::game::Mark;
use crate::protocol::{Member, Place, Reset, Settings, Wish};

impl Room {
    pub fn view(&self) -> View {
        let state = &self.table.state;
        let connection = self.connection();
        let outside = View {
            connection,
            outdated: self.peers.links.iter().any(|l| l.speaks_newer_version),
            name: self.player.name.as_str().to_owned(),
            settings: self.expected_settings(),
            ..View::default()
        };
        if state.epoch == 0 || self.is_gone() || connection == Connection::Full {
            return outside;
        }
        let game = &state.game;
        let stage = match game.ending() {
            Some((winner, reason)) => Stage::Over { winner, reason },
            None if state.is_paired() => Stage::Turn(game.board.turn()),
            None => Stage::Waiting,
        };
        let limit = state.settings.turn_limit.seconds();
        let countdown = |limit| Countdown {
            seconds: game.clock_ms.div_ceil(SECOND),
            limit,
            running: state.is_clock_running() && connection == Connection::Live,
        };
        let pause = PAUSE.saturating_sub(game.over_ms).div_ceil(SECOND);
        View {
            is_owner: self.is_owner(),
            seat: state.member(self.me).and_then(Member::mark),
            game: game.id,
            board: game.board,
            stage,
            sent: self.pending_move().map(|step| step.cell),
            clock: limit
                .filter(|_| matches!(stage, Stage::Turn(_)))
                .map(countdown),
            next_game_in: (game.is_over() && state.is_rotating()).then_some(pause),
            reset_by: game.reset_by.clone().filter(|_| state.is_paired()),
            people: self.people(),
            last: state.last.clone(),
            can: self.allowed(),
            ..outside
        }
    }

    /// Whether a click now would make a move. It may be made offline, and is sent on returning.
    pub(super) fn can_play(&self) -> bool {
        let state = &self.table.state;
        state.check_turn(self.me).is_ok()
            && !state.is_out_of_time()
            && self.pending_move().is_none()
    }

    fn connection(&self) -> Connection {
        match &self.status {
            Status::Gone(how) => *how,
            Status::Following(allegiance) if allegiance.is_full => Connection::Full,
            _ if self.is_live() => Connection::Live,
            _ if self.is_offline() && self.server != Server::Connecting => Connection::Offline,
            _ if self.has_joined => Connection::Reconnecting,
            _ => Connection::Joining,
        }
    }

    fn allowed(&self) -> Allowed {
        let state = &self.table.state;
        let game = state.game.id;
        let may = |wish| state.check_wish(self.me, &wish).is_ok();
        let may_reset = |finished| state.check_reset(self.me, Reset { game, finished }).is_ok();
        let is_seated = state.member(self.me).and_then(Member::mark).is_some();
        Allowed {
            play: self.can_play(),
            play_again: is_seated && may_reset(true) && state.game.over_ms >= PLAY_AGAIN_AFTER,
            reset: may_reset(false),
            resign: may(Wish::Resign(game)),
            claim_win: may(Wish::ClaimWin(game)),
            watch: may(Wish::Watch),
            queue: may(Wish::Queue),
            change_settings: may(Wish::WinnerStays(true)),
        }
    }

    /// Keeps a checkbox from jumping back while its request is on the way.
    fn expected_settings(&self) -> Settings {
        let mut settings = self.table.state.settings;
        for ask in &self.outbox.asks {
            match *ask {
                Ask::Wish(Wish::WinnerStays(on)) => settings.winner_stays = on,
                Ask::Wish(Wish::TurnLimit(limit)) => settings.turn_limit = limit,
                _ => {}
            }
        }
        settings
    }

    fn people(&self) -> Vec<Person> {
        let state = &self.table.state;
        let order = |member: &Member| match member.place {
            Place::Seated { mark, .. } => (0, u32::from(mark == Mark::O)),
            Place::Queued { ticket } => (1, ticket),
            Place::Watching | Place::Left => (2, 0),
        };
        // An insertion sort, since the standard one would add kilobytes to the page.
        let mut listed: Vec<&Member> = Vec::new();
        for member in state.members.iter().filter(|m| m.place != Place::Left) {
            let index = listed.partition_point(|other| order(other) <= order(member));
            listed.insert(index, member);
        }
        let next_up = state.next_up();
        let mut place = 0;
        let describe = |member: &Member| Person {
            id: member.id,
            name: member.name.clone(),
            standing: match member.place {
                Place::Seated { mark, .. } => Standing::Playing(mark),
                Place::Queued { .. } => {
                    place += 1;
                    let next = next_up == Some(member.id);
                    Standing::Queued { place, next }
                }
                Place::Watching | Place::Left => Standing::Watching,
            },
            score: member.score,
            is_you: member.id == self.me,
            is_owner: member.id == state.owner,
            is_away: member.away.is_some(),
            seat_held: member.seat_held_ms().map(|ms| ms.div_ceil(SECOND)),
        };
        listed.into_iter().map(describe).collect()
    }
}
