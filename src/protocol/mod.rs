//! The bytes that pages send each other.
//!
//! Decoding checks everything that can be checked without knowing the sender. Who may say what is
//! the business of the authority and the room.

mod packet;
mod stance;

pub use packet::{DecodeError, MAX_PACKET_BYTES, Message, Packet, VERSION, decode, encode};
