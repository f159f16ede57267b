//! What peers say to each other: a version byte, then one [`Message`] in postcard.
//!
//! Decoding checks everything that can be checked without knowing the sender. Who may say what
//! is the room's business. Variants and fields are identified by position, so never reorder them.

mod message;
mod state;

pub use message::{Hello, Message, Move, Rank, Request, Reset, Role, Stance, Wish};
pub use state::{
    Away, Forfeit, Game, GameId, GameResult, MAX_MEMBERS, Member, Place, Reason, Score, Settings,
    State, TurnLimit,
};

/// The first byte of every packet.
pub const VERSION: u8 = 1;

/// Comfortably above a [`State`] of 32 people with the longest names.
pub const MAX_PACKET_BYTES: usize = 8 * 1024;

/// Why a packet is not a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecodeError {
    Empty,
    Oversized,
    /// The sender runs a later release than this page.
    NewerVersion,
    /// Cut short, of an unknown kind, or holding a value that the rules could not produce.
    Malformed,
}

impl Message {
    pub fn encode(&self) -> Vec<u8> {
        versioned(VERSION, self)
    }

    /// Bytes after the message are ignored, which lets a later release append fields.
    ///
    /// # Errors
    /// If the packet is anything but a well-formed message of this version.
    pub fn decode(packet: &[u8]) -> Result<Message, DecodeError> {
        match packet {
            [] => Err(DecodeError::Empty),
            _ if packet.len() > MAX_PACKET_BYTES => Err(DecodeError::Oversized),
            [VERSION, body @ ..] => match postcard::from_bytes(body) {
                Ok(Message::State(state)) if !state.is_valid() => Err(DecodeError::Malformed),
                decoded => decoded.map_err(|_| DecodeError::Malformed),
            },
            [version, ..] if *version > VERSION => Err(DecodeError::NewerVersion),
            _ => Err(DecodeError::Malformed),
        }
    }
}

/// A version byte followed by `value` in postcard.
pub(crate) fn versioned(version: u8, value: &impl serde::Serialize) -> Vec<u8> {
    // Only a sequence of unknown length can fail, and our types have none.
    postcard::to_extend(value, vec![version]).unwrap_or_default()
}
