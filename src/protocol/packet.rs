//! A packet: a version byte, a kind, then the message in postcard.

use super::stance::{join, split};
use crate::authority::{self, Hello, Version};
use crate::formats::{append, take};
use crate::identity::PlayerId;
use crate::room::{Change, Exchange, Move, Numbered, Reaction};

pub type Message = authority::Message<Numbered, Change>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Packet {
    Message(Box<Message>),
    History(Box<Exchange>),
    Reaction(Reaction),
    /// The sender is going to host the group of which this is the host's id.
    Invitation(PlayerId),
}

/// What this page speaks, as it says in its `Hello`.
const SPEAKS: u8 = 2;

const HELLO: u8 = 0;
const STANCE: u8 = 1;
const PING: u8 = 2;
const PONG: u8 = 3;
const GOODBYE: u8 = 4;
const FULL: u8 = 6;
const STATE: u8 = 10;
const CHANGE: u8 = 11;
const REQUEST: u8 = 12;
const HISTORY: u8 = 13;
const REACTION: u8 = 14;
const INVITATION: u8 = 15;

/// The first byte of every packet.
pub const VERSION: u8 = 1;

/// Above a screen's state of 32 full boards and 65 of the longest names. In base64 it is still
/// under the server's limit.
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

impl From<Message> for Packet {
    fn from(message: Message) -> Packet {
        Packet::Message(Box::new(message))
    }
}

pub fn encode(packet: &Packet) -> Vec<u8> {
    let kind = |kind| vec![VERSION, kind];
    let message = match packet {
        Packet::Message(message) => &**message,
        Packet::History(exchange) => return append(kind(HISTORY), exchange),
        Packet::Reaction(reaction) => return append(kind(REACTION), reaction),
        Packet::Invitation(host) => return append(kind(INVITATION), host),
    };
    match message {
        Message::Hello(hello) => {
            let Hello {
                proof,
                session,
                name,
                stance,
                wants_reply,
                purpose,
            } = &**hello;
            let (front, back) = split(stance);
            append(
                kind(HELLO),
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
        Message::Stance(stance) => append(kind(STANCE), &split(stance)),
        Message::Ping { number, stance } => append(kind(PING), &(number, split(stance))),
        Message::Pong {
            number,
            stance,
            pending,
        } => {
            let ((front, back), reserved) = (split(stance), None::<Move>);
            append(kind(PONG), &(number, front, reserved, back, pending))
        }
        Message::Goodbye { leaving } => append(kind(GOODBYE), leaving),
        Message::Full { seq } => append(kind(FULL), seq),
        Message::State(Version { epoch, seq }, state) => append(kind(STATE), &(epoch, seq, state)),
        Message::Change(Version { epoch, seq }, change) => {
            append(kind(CHANGE), &(epoch, seq, change))
        }
        Message::Request(asked) => append(kind(REQUEST), asked),
    }
}

/// Bytes after the message are ignored, which lets a later release append fields.
///
/// # Errors
/// If the packet is anything but a well-formed message of this version.
pub fn decode(packet: &[u8]) -> Result<Packet, DecodeError> {
    match packet {
        [] => Err(DecodeError::Empty),
        _ if packet.len() > MAX_PACKET_BYTES => Err(DecodeError::Oversized),
        [VERSION, body @ ..] => read(body).ok_or(DecodeError::Malformed),
        [version, ..] if *version > VERSION => Err(DecodeError::NewerVersion),
        _ => Err(DecodeError::Malformed),
    }
}

fn read(packet: &[u8]) -> Option<Packet> {
    let (&kind, mut body) = packet.split_first()?;
    let body = &mut body;
    let message = match kind {
        HISTORY => return take(body).map(Packet::History),
        REACTION => return take(body).map(Packet::Reaction),
        INVITATION => return take(body).map(Packet::Invitation),
        REQUEST => Message::Request(take(body)?),
        STATE | CHANGE => {
            let (epoch, seq) = take(body)?;
            let (version, change): (_, Change) = (Version { epoch, seq }, take(body)?);
            match kind {
                CHANGE => Message::Change(version, change),
                _ if !change.is_whole() => return None,
                _ => Message::State(version, change),
            }
        }
        HELLO => {
            let (proof, session, name, front, wants_reply) = take(body)?;
            let (_speaks, back, purpose): (u8, _, _) = take(body)?;
            let stance = join(front, back);
            Message::Hello(Box::new(Hello {
                proof,
                session,
                name,
                stance,
                wants_reply,
                purpose,
            }))
        }
        STANCE => Message::Stance(join(take(body)?, take(body)?)),
        PING => Message::Ping {
            number: take(body)?,
            stance: join(take(body)?, take(body)?),
        },
        PONG => {
            let (number, front, _reserved): (_, _, Option<Move>) = take(body)?;
            Message::Pong {
                number,
                stance: join(front, take(body)?),
                pending: take(body)?,
            }
        }
        GOODBYE => Message::Goodbye {
            leaving: take(body)?,
        },
        FULL => Message::Full { seq: take(body)? },
        _ => return None,
    };
    Some(message.into())
}
