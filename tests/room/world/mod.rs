//! Browsers, a server and the network between them, on one virtual clock.
//!
//! Each page is a real `Session`. This stands in for `src/net` and everything beyond it.

mod arbiter;
mod auditor;
mod browser;
mod class;
mod consents;
mod faults;
pub mod ice;
mod network;
mod referee;
mod scorebook;
mod scorekeeper;
mod state;
mod story;
mod wiretap;

pub use browser::{ARCHIVE, Archive, Values};
pub use faults::DAY;
pub use scorekeeper::{FORGED, Reached};
pub use state::{Fault, ROOM, Weather, Who, World};
pub use story::{A, AFTER_A_CRASH, B, C, D, DRAW, E, O_WINS, X_WINS, cell, encode};
pub use wiretap::Wiretap;
