//! What goes into an [`Endpoint`](super::Endpoint), and what comes out.

use serde::{Deserialize, Serialize};

use super::snapshot::Command;
use crate::identity::Address;
use crate::protocol::DecodeError;
use crate::room::group::hall::SavedHall;
use crate::room::{Room, Venue};
use crate::timing::{Millis, RoundTrip};
use crate::{authority, room};

/// What an endpoint can ask of its browser and have answered at once.
pub trait Device {
    /// Milliseconds since 1970. Never compared with another device's.
    fn wall_clock(&self) -> u64;
    fn randomise(&self, bytes: &mut [u8]);
    /// For [`RoomName::parse`](crate::identity::RoomName::parse).
    fn fold(&self) -> fn(&str) -> String {
        str::to_lowercase
    }
    /// The keys of everything stored, whoever stored it.
    fn keys(&self) -> Vec<String>;
    fn read(&self, key: &str) -> Option<Vec<u8>>;
    /// Returns whether it will outlast this tab.
    fn write(&self, key: &str, bytes: &[u8]) -> bool;
    fn remove(&self, key: &str);
    fn read_text(&self, key: &str) -> Option<String>;
    fn write_text(&self, key: &str, text: &str);
    /// What this tab alone remembers, through reloads.
    fn read_for_tab(&self, key: &str) -> Option<String>;
    fn write_for_tab(&self, key: &str, text: &str);
}

impl dyn Device {
    pub fn random<const N: usize>(&self) -> [u8; N] {
        let mut bytes = [0; N];
        self.randomise(&mut bytes);
        bytes
    }
}

#[derive(Clone, Debug)]
pub enum Input {
    Command(Command),
    /// From the socket dialled last, unless it has been hung up.
    Socket(SocketEvent),
    Channel(ChannelId, ChannelEvent),
    /// A message from another tab.
    Tab(String),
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
    pub device: Box<dyn Device>,
    pub effects: Vec<Effect>,
    pub last_channel: ChannelId,
    /// To the server and back, as last measured.
    pub round_trip: RoundTrip,
    pub open_group: Option<OpenGroup>,
}

/// See [`Group::new`](room::group::Group::new).
type OpenGroup = fn(Room, u64, Option<SavedHall>, Millis) -> Box<dyn Venue>;
