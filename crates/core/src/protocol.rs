//! The packets of Noughts: the transport's own, and the kinds that need no ruling from the owner.

use noughts_transport::packet::{self, FIRST_OWN_KIND, pack};
pub use noughts_transport::packet::{DecodeError, MAX_PACKET_BYTES, VERSION};
use serde::{Deserialize, Serialize};

use crate::formats::take;
use crate::identity::PlayerId;
use crate::room::Exchange;
use crate::table::{Change, Numbered, Reaction};

pub type Message = noughts_authority::Message<Numbered, Change>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Packet {
    Message(Box<Message>),
    History(Box<Exchange>),
    Reaction(Reaction),
    /// The sender is going to host the group of which this is the host's id.
    Invitation(PlayerId),
    Handover(Handover),
    /// A group with this host was made from this room.
    Reminder(PlayerId),
    /// From the host to a big screen.
    Slide(Option<Slide>),
    /// To the host, from someone who has been turned away.
    Knock,
}

/// What the host has put on the big screen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Slide {
    /// The game that these two are playing.
    Live([PlayerId; 2]),
    /// A finished one, as a link carries it, after this many moves.
    Review(Vec<u8>, u8),
}

/// Between a player's old device and their new one. What is sealed here is hidden from the rest of
/// the room too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Handover {
    /// From the new one, with the public half of its X25519 key.
    Ask([u8; 32], Vec<u8>),
    Answer(Vec<u8>),
    /// The link is unknown, too old, or has been used.
    Refusal,
}

const HISTORY: u8 = FIRST_OWN_KIND;
const REACTION: u8 = FIRST_OWN_KIND + 1;
const INVITATION: u8 = FIRST_OWN_KIND + 2;
const HANDOVER: u8 = FIRST_OWN_KIND + 3;
const REMINDER: u8 = FIRST_OWN_KIND + 4;
const SLIDE: u8 = FIRST_OWN_KIND + 5;
const KNOCK: u8 = FIRST_OWN_KIND + 6;

impl From<Message> for Packet {
    fn from(message: Message) -> Packet {
        Packet::Message(Box::new(message))
    }
}

pub fn encode(packet: &Packet) -> Vec<u8> {
    match packet {
        Packet::Message(message) => packet::encode(message),
        Packet::History(exchange) => pack(HISTORY, exchange),
        Packet::Reaction(reaction) => pack(REACTION, reaction),
        Packet::Invitation(host) => pack(INVITATION, host),
        Packet::Handover(step) => pack(HANDOVER, step),
        Packet::Reminder(host) => pack(REMINDER, host),
        Packet::Slide(slide) => pack(SLIDE, slide),
        Packet::Knock => pack(KNOCK, &()),
    }
}

/// Any packet, for tests that listen in. A page itself meets only its own kinds, by way of [`decode_own`].
pub fn decode(bytes: &[u8]) -> Result<Packet, DecodeError> {
    let (kind, body) = packet::unpack(bytes)?;
    match packet::decode::<Numbered, Change>(kind, body) {
        Some(Message::State(_, state)) if !state.is_whole() => Err(DecodeError::Malformed),
        Some(message) => Ok(message.into()),
        None => decode_own(kind, body),
    }
}

pub fn decode_own(kind: u8, mut body: &[u8]) -> Result<Packet, DecodeError> {
    let packet = match kind {
        HISTORY => take(&mut body).map(Packet::History),
        REACTION => take(&mut body).map(Packet::Reaction),
        INVITATION => take(&mut body).map(Packet::Invitation),
        HANDOVER => take(&mut body).map(Packet::Handover),
        REMINDER => take(&mut body).map(Packet::Reminder),
        SLIDE => take(&mut body).map(Packet::Slide),
        KNOCK => Some(Packet::Knock),
        _ => None,
    };
    packet.ok_or(DecodeError::Malformed)
}
