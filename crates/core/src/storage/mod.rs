//! What a browser keeps, and how none of it is lost.
//!
//! Players live in `localStorage`, which can be written as a page closes and read before it joins.
//! Finished games are first written there too, and then moved to the *archive*, which is IndexedDB:
//! far larger, but asynchronous. Nothing here does I/O beyond calling a [`Device`]. Work for the
//! archive goes out as [`Job`]s, and comes back as [`Answer`]s.
//!
//! Migrating from an older format and restoring a backup are the same thing: [`import`].

mod archive;
pub mod backup;
mod device;
pub mod finished;
mod import;
mod log;
pub mod migration;
mod mover;
pub mod players;
pub mod rooms;
mod shelf;
pub mod solos;
mod store;
pub mod tab;

pub use archive::{Answer, Entry, Job, Ticket};
pub use device::{Area, Device};
pub use log::ResultLog;
pub use store::{Health, Setting, Store};
