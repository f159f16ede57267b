//! Finding out who is there: hellos, pings and goodbyes, and whether this page is cut off itself.

mod links;
mod peers;
mod pings;
mod server;
mod state;

pub use peers::{Page, Peer};
pub use state::{Errand, Presence, Watch};
