//! Every format that outlives a page: what a browser stores, what a link carries, and backup files.
//!
//! Each has types of its own, which never change once released, so the live types are free to. A
//! new format reuses the types that it keeps, and has a function from the one before. Nothing
//! outside this folder knows that an older one exists.
//!
//! ```text
//! storage1 ──► storage2 ──► storage3 ◄──► Item and the other live types
//!                              └── backup1, a file of such values
//! ```

mod backup1;
mod bytes;
mod freeze;
mod item;
mod link;
mod live;
mod migrate;
mod older;
mod review1;
mod salvage;
mod storage1;
mod storage2;
mod storage3;
mod value;

pub use backup1::{BackupError, MAX_BACKUP_BYTES, read_backup, write_backup};
pub use bytes::{append, take};
pub use item::{Filed, Item, Player, Reversals, Saved, SavedRoom, SoloGame, SoloResult, Unread};
pub use link::{DeviceLink, pack_invitation, pack_letter, unpack_invitation, unpack_letter};
pub use older::{OLDER_SOLOS, Older, Upgrade, Upgraded, is_from_another_format};
pub use review1::{pack_transcript, unpack_transcript};
pub use value::{Namespace, decode, encode, is_sound, key_of, peek, peek_secret, rank_of};
