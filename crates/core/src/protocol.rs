//! The packets of Noughts: the transport's own, and three kinds that need no ruling from the owner.

use noughts_transport::packet::{self, FIRST_OWN_KIND, pack};
pub use noughts_transport::packet::{DecodeError, MAX_PACKET_BYTES, VERSION};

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
}

const HISTORY: u8 = FIRST_OWN_KIND;
const REACTION: u8 = FIRST_OWN_KIND + 1;
const INVITATION: u8 = FIRST_OWN_KIND + 2;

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
    }
}

/// Any packet. A page itself meets only its own kinds, by way of [`decode_own`].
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
        _ => None,
    };
    packet.ok_or(DecodeError::Malformed)
}
