//! The bytes that pages send each other.
//!
//! Decoding checks everything that can be checked without knowing the sender. Who may say what is
//! the business of the authority and the room.

mod v1;
mod wire;

pub use wire::{
    DecodeError, MAX_PACKET_BYTES, Message, OFFER_RELOAD, Packet, VERSION, decode, encode,
};
