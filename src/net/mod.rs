//! The browser's side of an [`Endpoint`](noughts::endpoint::Endpoint): sockets, WebRTC, storage and
//! timers. It decides nothing.
//!
//! Everything that happens becomes an event on one queue, which `driver` works through in order.

pub mod archive;
mod browser;
mod driver;
mod mesh;
mod queue;
mod socket;
pub mod storage;

pub use browser::{fold, from_base64, meta, random, to_base64};
pub use driver::start;
pub use mesh::flush;
pub use queue::send;
