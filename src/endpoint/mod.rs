//! One page's whole part in a room, with no I/O: which player to be, when to dial, which path a
//! packet takes and when to save.
//!
//! The browser and the simulator both feed an [`Endpoint`] its [`Input`]s, carry out the
//! [`Effect`]s that it returns, and wake it at its deadline.

mod aside;
mod dialler;
mod handover;
mod io;
mod keeper;
mod link;
mod network;
mod page;
mod path;
mod snapshot;
mod tabs;
mod twins;
mod visit;

pub use io::{
    ChannelEvent, ChannelId, ChannelOrder, Dropped, Effect, Handshake, Input, Signal, SocketEvent,
};
pub use page::Endpoint;
pub use snapshot::{Cargo, Command, Route, Snapshot, StoredPlayer};
