//! One page's whole part in a room, with no I/O: which player to be, what to ask for and when to save.
//!
//! The browser and the simulator both feed a [`Session`] its [`Input`]s, carry out its effects and
//! [`Errand`]s, and wake it at its deadline.

pub mod door;
mod grouping;
mod handover;
mod io;
mod knocking;
mod notices;
mod page;
mod saver;
mod side_channel;
mod snapshot;
mod tabs;
mod twins;
mod visit;

pub use io::{Dropped, Errand, Input, Local};
pub use page::Session;
pub use snapshot::{Arriving, Command, Departing, LinkPayload, Snapshot, StoredPlayer, Welcome};
