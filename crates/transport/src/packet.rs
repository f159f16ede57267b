//! A packet: a version byte, a kind, then the message in postcard.

use noughts_authority::Message;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The first byte of every packet.
pub const VERSION: u8 = 2;

/// The kind of every [`Message`].
const MESSAGE: u8 = 0;
/// Kinds from this one on are a program's own, for whatever needs no ruling from the owner.
pub const FIRST_OWN_KIND: u8 = 1;

/// Sealed and in base64, this is still under the server's limit. A state that does not fit cannot be sent.
pub const MAX_PACKET_BYTES: usize = 44 * 1024;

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

/// A packet of this kind, with `body` in postcard.
pub fn pack(kind: u8, body: &impl Serialize) -> Vec<u8> {
    // Only a sequence of unknown length can fail, and then the receiver drops an empty packet.
    postcard::to_extend(body, vec![VERSION, kind]).unwrap_or_default()
}

/// A packet's kind and body.
///
/// # Errors
/// If it is not a packet of this version.
pub fn unpack(packet: &[u8]) -> Result<(u8, &[u8]), DecodeError> {
    match packet {
        [] => Err(DecodeError::Empty),
        _ if packet.len() > MAX_PACKET_BYTES => Err(DecodeError::Oversized),
        [VERSION, kind, body @ ..] => Ok((*kind, body)),
        [version, ..] if *version > VERSION => Err(DecodeError::NewerVersion),
        _ => Err(DecodeError::Malformed),
    }
}

pub fn encode<Request: Serialize, Change: Serialize>(
    message: &Message<Request, Change>,
) -> Vec<u8> {
    pack(MESSAGE, message)
}

/// The message in an [`unpack`]ed packet. Bytes after it are ignored, so a release can append fields.
pub fn decode<Request: DeserializeOwned, Change: DeserializeOwned>(
    kind: u8,
    body: &[u8],
) -> Option<Message<Request, Change>> {
    postcard::from_bytes(body).ok().filter(|_| kind == MESSAGE)
}

pub(crate) fn is_hello(packet: &[u8]) -> bool {
    // It is the first variant.
    packet.starts_with(&[VERSION, MESSAGE, 0])
}
