//! What is not needed at every moment waits in a sheet, and one is open at a time.

use super::cues::Moment;
use super::intent::Intent;
use super::model::Model;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sheet {
    Menu,
    Invitation,
    HouseRules,
    HowToPlay,
    People,
    Name,
    Computer,
    Reactions,
    Rooms,
    Backup,
    /// A link that carries a move or the player.
    Handout,
}

impl Sheet {
    /// Of its `dialog`.
    pub fn id(self) -> &'static str {
        match self {
            Sheet::Menu => "menu",
            Sheet::Invitation => "invitation",
            Sheet::HouseRules => "house-rules",
            Sheet::HowToPlay => "how-to-play",
            Sheet::People => "people",
            Sheet::Name => "name",
            Sheet::Computer => "computer",
            Sheet::Reactions => "reactions",
            Sheet::Rooms => "rooms",
            Sheet::Backup => "backup",
            Sheet::Handout => "handout",
        }
    }
}

/// What the browser's Back button steps out of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bookmark {
    /// The solo table that is open.
    pub solo: Option<usize>,
    /// By a sheet, or a question that the player raised.
    pub is_covered: bool,
}

impl Model {
    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            solo: self.solos.bookmark(),
            is_covered: self.sheet.is_some() || self.question.is_some(),
        }
    }

    pub(super) fn open(&mut self, sheet: Sheet) {
        (self.sheet, self.covered) = (Some(sheet), Moment::of(self));
    }

    pub(super) fn close(&mut self) {
        (self.sheet, self.handout, self.copied, self.refusal) = (None, None, None, None);
    }

    /// Whether the game has moved on behind the open sheet, or is waiting for this player.
    pub(super) fn is_missing_out(&self) -> bool {
        match Moment::of(self) {
            _ if self.sheet.is_none() => false,
            Moment::Nothing => false,
            Moment::YourTurn if self.solo().is_none() => true,
            moment => moment != self.covered,
        }
    }

    /// Whether what comes of `intent` is to be seen in the open sheet, rather than on the board.
    pub(super) fn stays_in_sheet(&self, intent: &Intent) -> bool {
        match intent {
            Intent::Choose(_) => self.solo().is_none(),
            Intent::Draft(_)
            | Intent::Rename(_)
            | Intent::RenameSide(..)
            | Intent::WinnerStays(_)
            | Intent::TurnLimit(_)
            | Intent::Copy
            | Intent::Share
            | Intent::CopyHandout
            | Intent::UseAnotherDevice
            | Intent::Forget(_)
            | Intent::Confirm
            | Intent::Cancel
            | Intent::ShowAllRooms
            | Intent::ToggleSound
            | Intent::Fade => true,
            _ => false,
        }
    }
}
