//! A packet: a version byte, a kind, then the message in postcard.

use noughts_authority::{Hello, Message, Version};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::status::{join, split};

/// Kinds from this one on are a program's own, for whatever needs no ruling from the owner.
pub const FIRST_OWN_KIND: u8 = 13;

/// A slot in a pong that is sent empty.
type Reserved = Option<(u64, u8, u8)>;

/// What this page speaks, as it says in its `Hello`.
const SPEAKS: u8 = 2;

const HELLO: u8 = 0;
const STATUS: u8 = 1;
const PING: u8 = 2;
const PONG: u8 = 3;
const GOODBYE: u8 = 4;
const FULL: u8 = 6;
const STATE: u8 = 10;
const CHANGE: u8 = 11;
const REQUEST: u8 = 12;

/// The first byte of every packet.
pub const VERSION: u8 = 1;

/// In base64 this is still under the server's limit. A state that does not fit cannot be sent.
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
    match message {
        Message::Hello(hello) => {
            let Hello {
                proof,
                session,
                name,
                status,
                wants_reply,
                purpose,
            } = &**hello;
            let (front, back) = split(status);
            pack(
                HELLO,
                &(
                    proof,
                    session,
                    name,
                    front,
                    wants_reply,
                    SPEAKS,
                    back,
                    purpose,
                ),
            )
        }
        Message::Status(status) => pack(STATUS, &split(status)),
        Message::Ping { number, status } => pack(PING, &(number, split(status))),
        Message::Pong {
            number,
            status,
            pending,
        } => {
            let ((front, back), reserved) = (split(status), Reserved::None);
            pack(PONG, &(number, front, reserved, back, pending))
        }
        Message::Goodbye { leaving } => pack(GOODBYE, leaving),
        Message::Full { seq } => pack(FULL, seq),
        Message::State(Version { epoch, seq }, state) => pack(STATE, &(epoch, seq, state)),
        Message::Change(Version { epoch, seq }, change) => pack(CHANGE, &(epoch, seq, change)),
        Message::Request(asked) => pack(REQUEST, asked),
    }
}

/// The message in an [`unpack`]ed packet. Bytes after it are ignored, so a release can append fields.
pub fn decode<Request: DeserializeOwned, Change: DeserializeOwned>(
    kind: u8,
    mut body: &[u8],
) -> Option<Message<Request, Change>> {
    let body = &mut body;
    Some(match kind {
        REQUEST => Message::Request(take(body)?),
        STATE | CHANGE => {
            let (epoch, seq) = take(body)?;
            let (version, change): (_, Change) = (Version { epoch, seq }, take(body)?);
            match kind {
                CHANGE => Message::Change(version, change),
                _ => Message::State(version, change),
            }
        }
        HELLO => {
            let (proof, session, name, front, wants_reply) = take(body)?;
            let (_speaks, back, purpose): (u8, _, _) = take(body)?;
            let status = join(front, back);
            Message::Hello(Box::new(Hello {
                proof,
                session,
                name,
                status,
                wants_reply,
                purpose,
            }))
        }
        STATUS => Message::Status(join(take(body)?, take(body)?)),
        PING => Message::Ping {
            number: take(body)?,
            status: join(take(body)?, take(body)?),
        },
        PONG => {
            let (number, front, _reserved): (_, _, Reserved) = take(body)?;
            Message::Pong {
                number,
                status: join(front, take(body)?),
                pending: take(body)?,
            }
        }
        GOODBYE => Message::Goodbye {
            leaving: take(body)?,
        },
        FULL => Message::Full { seq: take(body)? },
        _ => return None,
    })
}

fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(value)
}
