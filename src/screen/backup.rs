//! What the page says about backups.

use noughts_core::formats::{BackupError, MAX_BACKUP_BYTES};

use super::phrase::{Phrase, fill};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BackupNews {
    Working,
    Saved,
    /// The archive could not be read.
    SavedInPart,
    Restored,
    RestoredInPart,
    /// Storage is full or blocked.
    NoRoom,
    Refused(BackupError),
}

impl BackupNews {
    pub(super) fn text(self) -> String {
        let phrase = match self {
            BackupNews::Working => Phrase("One moment…"),
            BackupNews::Saved => {
                Phrase("Backup saved. Keep the file private: whoever has it can play as you.")
            }
            BackupNews::SavedInPart => Phrase(
                "Backup saved, but this browser could not read all its finished games, so some may be missing.",
            ),
            BackupNews::Restored => {
                Phrase("Restored. This browser now has everything in that backup.")
            }
            BackupNews::RestoredInPart => {
                Phrase("Restored, except for a damaged part of the file.")
            }
            BackupNews::NoRoom => Phrase(
                "This browser could not store all of that backup. Free some space, then restore it again.",
            ),
            BackupNews::Refused(BackupError::TooLarge) => {
                Phrase("That file is too large: a backup is at most {0} MB. Nothing has changed.")
            }
            BackupNews::Refused(BackupError::NotABackup) => {
                Phrase("That file is not a Noughts backup. Nothing has changed.")
            }
            BackupNews::Refused(BackupError::Newer) => {
                Phrase("That backup is from a newer version of Noughts. Nothing has changed.")
            }
            BackupNews::Refused(BackupError::Cut) => {
                Phrase("That backup has been cut short. Nothing has changed.")
            }
        };
        fill(phrase, &[&((MAX_BACKUP_BYTES / 1_000_000) as u32)])
    }
}

/// The words at the top of the file.
pub fn backup_preface() -> String {
    Phrase("This is a Noughts backup. Keep it private: whoever has it can play as you. To use it, open Noughts and tap Restore.").into()
}
