//! The parts of Noughts that do no I/O: the rules, the wire format and the room.
//!
//! The page and the tests share these modules. They are not a public API.

#[doc(hidden)]
pub mod endpoint;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod identity;
#[doc(hidden)]
pub mod protocol;
#[doc(hidden)]
pub mod room;
#[doc(hidden)]
pub mod screen;
#[doc(hidden)]
pub mod transport;
