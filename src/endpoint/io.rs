//! What goes into an [`Endpoint`](super::Endpoint), and what comes out.

use serde::{Deserialize, Serialize};

use super::snapshot::Command;
use crate::identity::Address;
use crate::protocol::DecodeError;
use crate::room::group::hall::SavedHall;
use crate::room::{Limits, Room, Venue};
use crate::storage::{Answer, Job, Store, Ticket};
use crate::timing::{Millis, RoundTrip};
use crate::{authority, room};

#[derive(Clone, Debug)]
pub enum Input {
    Command(Command),
    /// From the socket dialled last, unless it has been hung up.
    Socket(SocketEvent),
    Channel(ChannelId, ChannelEvent),
    /// A message from another tab.
    Tab(String),
    Archive(Ticket, Answer),
    /// The page is visible again, or the network has changed.
    Woke,
    /// The page is closing, or going into the back-forward cache.
    Hidden,
    /// The page is showing, perhaps out of that cache.
    Shown,
    /// The deadline has come.
    Tick,
}

#[derive(Clone, Debug)]
pub enum Effect {
    /// Opens a socket to this room on the server, in place of any other.
    Dial(String),
    /// Asks over plain HTTP whether the server is up.
    Probe(String),
    HangUp,
    Signal(Address, Signal),
    Channel(ChannelId, ChannelOrder),
    TellTabs(String),
    /// To be answered with [`Input::Archive`].
    Archive(Ticket, Job),
    /// A packet changed nothing. Needs no action.
    Dropped(Dropped),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dropped {
    Undecodable(DecodeError),
    Refused(authority::Refusal<room::Refusal>),
}

#[derive(Clone, Debug)]
pub enum SocketEvent {
    /// The answer to a probe: whether the server is up.
    Probed(bool),
    /// Who is in the room already, in order of arrival. A stock matchbox server does not say.
    Present(Vec<Address>),
    /// The server has given this page its address.
    Assigned(Address),
    /// Sent only to those who were there before the newcomer.
    Arrived(Address),
    Departed(Address),
    Signal(Address, Signal),
    /// With the server's reason, if it gave one that is meant for the player.
    Closed(Option<String>),
}

/// What pages pass each other through the server.
#[derive(Clone, Debug)]
pub enum Signal {
    Packet(Vec<u8>),
    /// Part of the handshake with this number.
    Handshake(u32, Handshake),
    /// To oneself, to test the socket.
    Echo(u32),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Handshake {
    Offer(String),
    Answer(String),
    IceCandidate(String),
}

/// Names one WebRTC handshake and the data channel that comes of it. Never reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChannelId(pub u32);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ChannelOrder {
    /// Starts a WebRTC handshake, by answering this offer or else by making one.
    Open(Option<Handshake>),
    Handshake(Handshake),
    Frame(Vec<u8>),
    Close,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ChannelEvent {
    /// To be passed to the other end.
    Handshake(Handshake),
    Opened,
    /// Or it could not be made at all.
    Closed,
    Frame(Vec<u8>),
}

/// The time, and the effects so far of the input being handled.
pub struct Outbox {
    pub now: Millis,
    pub store: Store,
    pub limits: Limits,
    pub effects: Vec<Effect>,
    pub last_channel: ChannelId,
    /// To the server and back, as last measured.
    pub round_trip: RoundTrip,
    pub open_group: Option<OpenGroup>,
}

/// See [`Group::new`](room::group::Group::new).
type OpenGroup = fn(Room, u64, Option<SavedHall>, Millis) -> Box<dyn Venue>;
