//! A player's move to another device.
//!
//! The old page makes a link, and holds it as a [`Departure`]. The page that opens it is an
//! [`Arrival`], and asks again and again how things stand. The first to tap gets the link to itself.
//! Both then show a code, and a tap on the old page sends the key.

mod arrival;
mod departure;
mod exchange;
mod takeover;

pub use arrival::Arrival;
pub use departure::Departure;
pub use exchange::{Exchange, Message, Pass, public};
