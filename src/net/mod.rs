//! The browser's side of a [`Session`](noughts_core::session::Session). It decides nothing.

pub mod archive;
pub mod door;
mod platform;
mod runner;
pub mod storage;

pub use noughts_transport::browser::{flush, meta, random};
pub use runner::{send, start};
