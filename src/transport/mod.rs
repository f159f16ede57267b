//! The timing decisions below the room, kept free of I/O so that they can be tested on a virtual
//! clock: when to redial the server, and which path a packet takes.

mod dialler;
mod path;

pub use dialler::{Dial, Dialler};
pub use path::{Path, Verdict};
