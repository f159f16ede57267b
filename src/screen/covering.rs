//! When a sheet opens and closes, and what it must not hide.

use noughts_core::session::Command;

use super::cues::Moment;
use super::effect::Effect;
use super::intent::Intent;
use super::model::{Model, Studying};
use super::question::Asked;
use super::sheet::Sheet;

/// What the browser's Back button steps out of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bookmark {
    /// The solo table that is open.
    pub solo: Option<usize>,
    /// How many things lie over it: a sheet or a question, or else the study's pages.
    pub covers: u8,
}

impl Model {
    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            solo: self.solos.bookmark(),
            covers: match self.studying {
                // A shared game has nothing beneath it.
                Studying::Open(depth) => depth - u8::from(self.shared.is_some()),
                _ => (self.sheet.is_some() || Asked::of(self).is_some()).into(),
            },
        }
    }

    pub(super) fn open(&mut self, sheet: Sheet) {
        (self.sheet, self.has_moved_on) = (Some(sheet), false);
    }

    pub(super) fn close(&mut self) {
        (self.sheet, self.handout, self.copied, self.refusal) = (None, None, None, None);
        (self.introducing, self.is_notifying_refused) = (None, false);
        (self.whisper, self.code, self.is_asked_name) = (None, None, false);
        self.code_news.clear();
    }

    /// Whether the game has moved on behind the open sheet or the study, or is waiting for this player.
    pub(super) fn is_missing_out(&self) -> bool {
        let is_due = Moment::of(self) == Moment::YourTurn && self.solo().is_none();
        let is_asked = self.view().can.answer || self.view().claimant.is_some();
        (self.sheet.is_some() || self.is_studying()) && (self.has_moved_on || is_due || is_asked)
    }

    /// Call it on a change in the room, with how things stood before.
    pub(super) fn keep_sheet_in_step(&mut self, before: Moment, was_outside: bool) {
        let now = Moment::of(self);
        self.has_moved_on |= now != before;
        let is_in_the_way = match self.sheet {
            _ if self.is_outside() && !was_outside => true,
            Some(Sheet::Handout) => self.handout.is_none(),
            Some(Sheet::Claim) => self.view().claimable.is_empty(),
            Some(Sheet::Offer) => !self.view().can.resign,
            Some(Sheet::Name)
                if (self.introducing.is_some() || self.is_asked_name) && self.draft == 0 =>
            {
                now != before
            }
            // A name is not snatched away half typed, nor the rules half read.
            Some(Sheet::Name | Sheet::HowToPlay) | None => false,
            Some(_) => before == Moment::Nothing && now != before,
        };
        if is_in_the_way {
            self.close();
        }
    }

    /// Someone who is choosing whom they have played as must not be given that person's seat meanwhile.
    pub(super) fn hesitation(&mut self) -> Option<Effect> {
        let is_on = self.sheet == Some(Sheet::Claim);
        (std::mem::replace(&mut self.is_hesitating, is_on) != is_on)
            .then_some(Effect::Send(Command::Hesitate(is_on)))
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
            | Intent::Match(_)
            | Intent::SendAgain
            | Intent::JoinByCode(_)
            | Intent::ToggleNotifications
            | Intent::Copy
            | Intent::Share
            | Intent::CopyHandout
            | Intent::UseAnotherDevice
            | Intent::Confirm
            | Intent::Cancel
            | Intent::ToggleSound
            | Intent::Fade => true,
            _ => false,
        }
    }
}
