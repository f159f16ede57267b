//! A group: a host, up to 64 players and a table for each two of them.
//!
//! Each table is the state of an ordinary room with two people in it, and the same code rules on
//! it. A page holds only the tables that it shows, so a new owner gets the rest from their players.

mod bookkeeping;
mod clocks;
mod describe;
mod held;
mod hosting;
mod naming;
pub mod pairing;
mod playoff;
mod ranking;
mod reign;
mod replica;
mod requests;
mod ruling;
mod shared_room;
mod sharing;
mod sitting;
mod taking;

pub use held::{Group, WallClock};
