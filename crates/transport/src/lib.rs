//! A room by link for any game: an owner, a new one when that goes, reconnection, a relay through
//! the server and WebRTC. The server can read none of it.
//!
//! Most games need only [`Game`] and [`browser::Room`]. Under those, [`Endpoint`] carries any
//! [`Replicated`](noughts_authority::Replicated) state with no I/O, and [`browser::run`] drives any
//! program that is built on it, putting a [`Seal`] on its signals. The server is `noughts`, or a stock `matchbox_server`.

pub mod browser;
mod candidates;
mod dialler;
mod endpoint;
mod io;
mod link;
mod network;
pub mod packet;
mod path;
mod seal;
pub mod timing;

pub use endpoint::{Dropped, Endpoint, Received, Route};
pub use io::{
    ChannelEvent, ChannelId, ChannelOrder, Effect, Handshake, Input, Outbox, Signal, SocketEvent,
};
pub use noughts_authority::{Connection, Context, Game, MAX_PLAYERS, Player};
pub use seal::Seal;
