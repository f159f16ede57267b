//! The bytes that pages send each other and that a browser stores.
//!
//! Decoding checks everything that can be checked without knowing the sender. Who may say what is
//! the business of the authority and the room.

mod bytes;
mod parcel;
mod piece;
mod saved;
mod v1;
mod wire;

pub use bytes::{append, take};
pub use parcel::{Pass, pack_letter, unpack_letter};
pub use piece::Piece;
pub use saved::{Player, Saved, SavedRoom};
pub use wire::{
    DecodeError, MAX_PACKET_BYTES, Message, OFFER_RELOAD, Packet, VERSION, decode, encode,
};
