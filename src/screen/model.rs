//! Everything that the page knows, and what follows from it.

use super::invitation::Invitation;
use super::solo::Solo;
use super::table::Table;
use crate::endpoint::Snapshot;
use crate::identity::LinkError;
use crate::room::GameId;
use crate::room::{Connection, Person, Stage, View};

#[derive(Default)]
pub struct Model {
    pub(super) room: Snapshot,
    pub(super) invitation: Invitation,
    /// Why the address names no room.
    pub(super) bad_link: Option<LinkError>,
    /// A game on this screen, shown in place of the room's. The page stays in the room.
    pub(super) solo: Option<Solo>,
    pub(super) question: Option<Question>,
    /// Whether the link reached the clipboard, for a moment after trying.
    pub copied: Option<bool>,
    pub muted: bool,
}

/// What waits for the player to confirm it, and the game that it is about.
#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    Reset(GameId),
    Resign(GameId),
}

/// What the page is mainly for at the moment, which decides its layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Invite,
    Game,
    Solo,
    /// There is no room to show: the link is bad, or the player is not in it.
    Outside,
}

impl Phase {
    pub fn as_str(self) -> &'static str {
        match self {
            Phase::Invite => "invite",
            Phase::Game => "game",
            Phase::Solo => "solo",
            Phase::Outside => "outside",
        }
    }
}

impl Model {
    pub(super) fn view(&self) -> &View {
        &self.room.view
    }

    pub(super) fn table(&self) -> Table {
        match &self.solo {
            Some(solo) => solo.table(),
            None if self.is_outside() => Table::default(),
            None => Table::of_room(self.view()),
        }
    }

    pub(super) fn is_outside(&self) -> bool {
        use Connection::{Displaced, Full, Left};
        self.bad_link.is_some() || matches!(self.view().connection, Full | Displaced | Left)
    }

    pub(super) fn phase(&self) -> Phase {
        // Whoever follows a link probably has a game waiting, so no invitation flashes by.
        let arriving = self.view().connection == Connection::Joining
            && !self.invitation.is_new
            && self.room.refusal.is_none();
        match self.view().stage {
            _ if self.solo.is_some() => Phase::Solo,
            _ if self.is_outside() => Phase::Outside,
            Stage::Waiting if !arriving => Phase::Invite,
            _ => Phase::Game,
        }
    }

    /// The person in the room who is there to play this player.
    pub(super) fn opponent(&self) -> Option<&Person> {
        let view = self.view();
        let opponent = view.player(view.seat?.other())?;
        (view.connection == Connection::Live && !opponent.is_away).then_some(opponent)
    }
}
