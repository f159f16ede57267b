//! Everything that the page knows, and what follows from it.

use noughts::game::{Board, Mark};
use noughts::identity::LinkError;
use noughts::room::{Action, Connection, Countdown, Person, Stage, View};

use super::address::Invitation;
use super::solo::Solo;
use crate::net::storage;
use noughts::endpoint::Snapshot;

const SOUND_KEY: &str = "noughts:sound";

#[derive(Default)]
pub struct Model {
    pub room: Snapshot,
    pub invitation: Invitation,
    /// Why the address names no room.
    pub bad_link: Option<LinkError>,
    /// A game on this screen, shown in place of the room's. The page stays in the room.
    pub solo: Option<Solo>,
    /// An action that waits for the player to confirm it.
    pub question: Option<Action>,
    /// Whether the link reached the clipboard, for a moment after trying.
    pub copied: Option<bool>,
    pub muted: bool,
}

/// What the page is mainly for at the moment, which decides its layout.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Invite,
    Game,
    /// There is no room to show: the link is bad, or the player is not in it.
    Outside,
}

impl Model {
    pub fn new() -> Model {
        Model {
            muted: storage::get(SOUND_KEY).as_deref() == Some("off"),
            ..Model::default()
        }
    }

    pub fn toggle_sound(&mut self) {
        self.muted = !self.muted;
        storage::set(SOUND_KEY, if self.muted { "off" } else { "on" });
    }

    pub fn view(&self) -> &View {
        &self.room.view
    }

    pub fn is_outside(&self) -> bool {
        use Connection::{Displaced, Full, Left};
        self.bad_link.is_some() || matches!(self.view().connection, Full | Displaced | Left)
    }

    pub fn phase(&self) -> Phase {
        // Whoever follows a link probably has a game waiting, so no invitation flashes by.
        let arriving = self.view().connection == Connection::Joining
            && !self.invitation.is_new
            && self.room.refusal.is_none();
        match self.view().stage {
            _ if self.solo.is_some() => Phase::Game,
            _ if self.is_outside() => Phase::Outside,
            Stage::Waiting if !arriving => Phase::Invite,
            _ => Phase::Game,
        }
    }

    /// The room, when its game is the one on the board.
    pub fn shown_room(&self) -> Option<&View> {
        (self.solo.is_none() && !self.is_outside()).then(|| self.view())
    }

    pub fn board(&self) -> Board {
        match (&self.solo, self.shown_room()) {
            (Some(solo), _) => solo.board,
            (_, room) => room.map(|view| view.board).unwrap_or_default(),
        }
    }

    pub fn stage(&self) -> Stage {
        match (&self.solo, self.shown_room()) {
            (Some(solo), _) => solo.stage(),
            (_, room) => room.map(|view| view.stage).unwrap_or_default(),
        }
    }

    /// The player's mark on the board. Two people on one screen have none.
    pub fn seat(&self) -> Option<Mark> {
        match &self.solo {
            Some(solo) => solo.computer.map(|_| solo.first_player),
            None => self.shown_room()?.seat,
        }
    }

    pub fn can_play(&self) -> bool {
        match &self.solo {
            Some(solo) => solo.awaits_person(),
            None => self.shown_room().is_some_and(|view| view.can.play),
        }
    }

    pub fn player(&self, mark: Mark) -> Option<&Person> {
        self.shown_room()?.player(mark)
    }

    pub fn clock(&self) -> Option<Countdown> {
        self.shown_room()?.clock
    }

    pub fn is_paired(&self) -> bool {
        let seated = |mark| self.view().player(mark).is_some();
        !self.is_outside() && seated(Mark::X) && seated(Mark::O)
    }

    /// Whenever the room has no game to play or watch.
    pub fn offers_solo(&self) -> bool {
        self.solo.is_some() || !self.is_paired() || self.view().connection == Connection::Offline
    }

    /// The person in the room who is there to play this player.
    pub fn opponent(&self) -> Option<&Person> {
        let view = self.view();
        let opponent = view.player(view.seat?.other())?;
        (view.connection == Connection::Live && !opponent.is_away).then_some(opponent)
    }

    /// Withdraws a question about a game that has since ended.
    pub fn drop_stale_question(&mut self) {
        let View { can, game, .. } = self.room.view;
        self.question.take_if(|action| match *action {
            Action::Reset(asked) => !can.reset || asked != game,
            Action::Resign(asked) => !can.resign || asked != game,
            _ => true,
        });
    }
}
