//! A packet: a version byte, then one message in postcard.

use super::bytes::append;
use super::v1;
use crate::authority;
use crate::room::{Change, Numbered};

pub type Message = authority::Message<Numbered, Change>;

/// The first byte of every packet.
pub const VERSION: u8 = 1;

/// Comfortably above a state of 32 people with the longest names.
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

pub fn encode(message: &Message) -> Vec<u8> {
    append(vec![VERSION], &v1::Message::of(message))
}

/// Bytes after the message are ignored, which lets a later release append fields.
///
/// # Errors
/// If the packet is anything but a well-formed message of this version.
pub fn decode(packet: &[u8]) -> Result<Message, DecodeError> {
    match packet {
        [] => Err(DecodeError::Empty),
        _ if packet.len() > MAX_PACKET_BYTES => Err(DecodeError::Oversized),
        [VERSION, body @ ..] => {
            let message = postcard::from_bytes(body).map(v1::Message::convert);
            message.map_err(|_| DecodeError::Malformed)
        }
        [version, ..] if *version > VERSION => Err(DecodeError::NewerVersion),
        _ => Err(DecodeError::Malformed),
    }
}
