//! What comes from the network, and what is asked of it.

use noughts_authority::Address;
use noughts_authority::timing::{Millis, RoundTrip};
use serde::{Deserialize, Serialize};

use crate::timing::LINGER;

/// Something that has happened to a page. `Local` is whatever else its program hears of.
#[derive(Clone, Debug)]
pub enum Input<Local> {
    /// From the socket dialled last, unless it has been hung up.
    Socket(SocketEvent),
    Channel(ChannelId, ChannelEvent),
    /// The page is visible again, or the network has changed.
    Woke,
    /// The page is closing, or going into the back-forward cache.
    Hidden,
    /// The page is showing, perhaps out of that cache.
    Shown,
    /// The deadline has come.
    Tick,
    Local(Local),
}

/// Something for the network to do.
#[derive(Clone, Debug)]
pub enum Effect {
    /// Opens a socket to this room's [topic](crate::Seal::topic) on the server, in place of any other.
    Dial(String),
    /// Asks over plain HTTP whether the server is up.
    Probe(String),
    HangUp,
    Signal(Address, Signal),
    Channel(ChannelId, ChannelOrder),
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

/// What pages pass each other through the server, under a [`Seal`](crate::Seal).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Signal {
    Packet(Vec<u8>),
    /// Part of the handshake with this number.
    Handshake(u32, Handshake),
    /// To oneself, to test the socket.
    Echo(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

/// The time, and the effects so far. A page has one, which outlives each room that it visits.
pub struct Outbox {
    pub(crate) now: Millis,
    pub(crate) effects: Vec<Effect>,
    pub(crate) last_channel: ChannelId,
    /// To the server and back, as last measured.
    pub(crate) round_trip: RoundTrip,
    pub(crate) jitter: fastrand::Rng,
    /// Channels of rooms that the page has left, and when to close them.
    lingering: Vec<(ChannelId, Millis)>,
}

impl Outbox {
    /// `seed` must be random, so that pages do not all redial at once.
    pub fn new(seed: u64) -> Outbox {
        Outbox {
            now: 0,
            effects: Vec::new(),
            last_channel: ChannelId::default(),
            round_trip: RoundTrip::default(),
            jitter: fastrand::Rng::with_seed(seed),
            lingering: Vec::new(),
        }
    }

    /// Call this first for each input.
    pub fn set_time(&mut self, now: Millis) {
        self.now = now;
    }

    pub fn now(&self) -> Millis {
        self.now
    }

    /// Call this last, and carry them out in order.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        let due = self
            .lingering
            .extract_if(.., |&mut (_, until)| self.now >= until);
        self.effects
            .extend(due.map(|(id, _)| Effect::Channel(id, ChannelOrder::Close)));
        std::mem::take(&mut self.effects)
    }

    /// When it will next have an effect of its own.
    pub fn deadline(&self) -> Option<Millis> {
        self.lingering.first().map(|&(_, until)| until)
    }

    pub(crate) fn close_later(&mut self, id: ChannelId) {
        self.lingering.push((id, self.now + LINGER));
    }
}
