//! Release 1's formats, and their conversion both ways.
//!
//! Variants and fields are identified by position, here and in the small types that these share
//! with the room, so never reorder them. The fixtures would tell.

mod message;
mod state;

pub use message::Message;
