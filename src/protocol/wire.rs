//! A packet: a version byte, a kind, then the message in postcard.
//!
//! Kinds 0 to 9 are release 1's, which ignores other kinds and any bytes after a message. So what
//! later releases have to add to the first four goes after them, and the rest has kinds from 10.

use super::v1;
use crate::authority::{self, PastOwners, Stance, Version};
use crate::formats::{append, take};
use crate::identity::PlayerId;
use crate::room::{Change, Exchange, Numbered, Reaction};

pub type Message = authority::Message<Numbered, Change>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Packet {
    Message(Box<Message>),
    History(Box<Exchange>),
    Reaction(Reaction),
    /// The sender is going to host the group of which this is the host's id.
    Invitation(PlayerId),
}

/// What this page speaks, as it says after its `Hello`.
const SPEAKS: u8 = 2;

const STATE: u8 = 10;
const CHANGE: u8 = 11;
const REQUEST: u8 = 12;
const HISTORY: u8 = 13;
const REACTION: u8 = 14;
const INVITATION: u8 = 15;

/// The first byte of every packet.
pub const VERSION: u8 = 1;

/// Makes a page of release 1 offer Reload.
pub const OFFER_RELOAD: &[u8] = &[VERSION + 1];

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

/// `None` if it is `for_release_1`, which has no words for it.
pub fn encode(packet: &Packet, for_release_1: bool) -> Option<Vec<u8>> {
    let kind = |kind| vec![VERSION, kind];
    let message = match packet {
        Packet::Message(message) => &**message,
        _ if for_release_1 => return None,
        Packet::History(exchange) => return Some(append(kind(HISTORY), exchange)),
        Packet::Reaction(reaction) => return Some(append(kind(REACTION), reaction)),
        Packet::Invitation(host) => return Some(append(kind(INVITATION), host)),
    };
    let released = || Some(append(vec![VERSION], &v1::Message::of(message)?));
    let more = |stance: &Stance| (stance.summary.digest, stance.past_owners.0);
    Some(match message {
        _ if for_release_1 && !matches!(message, Message::Hello(_)) => released()?,
        Message::Hello(hello) if hello.is_legacy => released()?,
        Message::Hello(hello) => append(released()?, &(SPEAKS, more(&hello.stance), hello.purpose)),
        Message::Stance(stance) | Message::Ping { stance, .. } => {
            append(released()?, &more(stance))
        }
        Message::Pong {
            stance, pending, ..
        } => append(released()?, &(more(stance), pending)),
        Message::Goodbye { .. } | Message::Full { .. } => released()?,
        Message::State(Version { epoch, seq }, state) => append(kind(STATE), &(epoch, seq, state)),
        Message::Change(Version { epoch, seq }, change) => {
            append(kind(CHANGE), &(epoch, seq, change))
        }
        Message::Request(asked) => append(kind(REQUEST), asked),
    })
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
        _ => read_released(packet)?,
    };
    Some(message.into())
}

fn read_released(mut packet: &[u8]) -> Option<Message> {
    let rest = &mut packet;
    let mut message = take::<v1::Message>(rest)?.convert()?;
    let read_more = |stance: &mut Stance, rest: &mut &[u8]| {
        let (digest, past_owners) = take(rest).unwrap_or_default();
        (stance.summary.digest, stance.past_owners) = (digest, PastOwners(past_owners));
    };
    match &mut message {
        Message::Hello(hello) => {
            hello.is_legacy = take(rest).is_none_or(|speaks: u8| speaks < SPEAKS);
            if !hello.is_legacy {
                read_more(&mut hello.stance, rest);
                hello.purpose = take(rest).unwrap_or_default();
            }
        }
        Message::Stance(stance) | Message::Ping { stance, .. } => read_more(stance, rest),
        Message::Pong {
            stance, pending, ..
        } => {
            read_more(stance, rest);
            *pending = take(rest).unwrap_or(pending.take());
        }
        _ => {}
    }
    Some(message)
}
