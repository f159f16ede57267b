//! When a sheet opens and closes, and what it must not hide.

use super::cues::Moment;
use super::intent::Intent;
use super::model::Model;
use super::question::Asked;
use super::sheet::Sheet;

/// What the browser's Back button steps out of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bookmark {
    /// The solo table that is open.
    pub solo: Option<usize>,
    /// By a sheet, or a question.
    pub is_covered: bool,
}

impl Model {
    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            solo: self.solos.bookmark(),
            is_covered: self.sheet.is_some() || Asked::of(self).is_some(),
        }
    }

    pub(super) fn open(&mut self, sheet: Sheet) {
        (self.sheet, self.has_moved_on) = (Some(sheet), false);
    }

    pub(super) fn close(&mut self) {
        (self.sheet, self.handout, self.copied, self.refusal) = (None, None, None, None);
    }

    /// Whether the game has moved on behind the open sheet, or is waiting for this player.
    pub(super) fn is_missing_out(&self) -> bool {
        let is_due = Moment::of(self) == Moment::YourTurn && self.solo().is_none();
        self.sheet.is_some() && (self.has_moved_on || is_due)
    }

    /// Call it on a change in the room, with how things stood before.
    pub(super) fn keep_sheet_in_step(&mut self, before: Moment, was_outside: bool) {
        let now = Moment::of(self);
        self.has_moved_on |= now != before;
        let is_in_the_way = match self.sheet {
            _ if self.is_outside() && !was_outside => true,
            Some(Sheet::Handout) => self.handout.is_none(),
            // A name is not snatched away half typed, nor the rules half read.
            Some(Sheet::Name | Sheet::HowToPlay) | None => false,
            Some(_) => before == Moment::Nothing && now != before,
        };
        if is_in_the_way {
            self.close();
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
