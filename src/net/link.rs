//! The two paths to one other page. A link starts on the relay, moves to WebRTC when a channel
//! opens, and falls back whenever the channel goes quiet. The room sees none of this.

use matchbox_socket::PeerSignal;
use noughts::identity::Address;
use noughts::protocol::MAX_PACKET_BYTES;
use noughts::room::{LinkId, Millis};
use noughts::transport::{Path, Verdict};

use super::mesh::{Alias, Connection, Mesh, MeshEvent};
use super::signalling::Signalling;

const HANDSHAKE_TIMEOUT: Millis = 10_000;
const FIRST_REDIAL: Millis = 1_000;
const LONGEST_REDIAL: Millis = 30_000;
/// Several times what a browser sends. matchbox keeps for good whatever a failed handshake is sent.
const HANDSHAKE_BYTES: usize = 16 * 1024;
const SIGNAL_OVERHEAD: usize = 64;

/// The means of sending, and the time.
#[derive(Clone, Copy)]
pub struct Wires<'a> {
    pub now: Millis,
    pub signalling: &'a Signalling,
    pub mesh: &'a Mesh,
}

struct Channel {
    connection: Connection,
    /// `None` once the channel has opened.
    handshake_ends: Option<Millis>,
    signal_bytes: usize,
    path: Path,
}

pub struct Link {
    pub id: LinkId,
    pub remote: Address,
    /// Both ends still hold the addresses that they had when the link opened.
    pub has_relay: bool,
    /// The end that reached the server first makes the offers.
    makes_offers: bool,
    channel: Option<Channel>,
    /// Numbers the handshakes, so that a late signal cannot spoil the next.
    attempt: u32,
    failures: u32,
    next_handshake: Millis,
    /// A packet has come since the last handshake failed, so there is a page to talk to.
    is_awake: bool,
}

impl Link {
    pub fn new(id: LinkId, remote: Address, came_first: bool) -> Link {
        Link {
            id,
            remote,
            has_relay: true,
            makes_offers: came_first,
            channel: None,
            attempt: 0,
            failures: 0,
            next_handshake: 0,
            is_awake: false,
        }
    }

    pub fn alias(&self) -> Option<Alias> {
        Some(self.channel.as_ref()?.connection.alias)
    }

    pub fn is_direct(&self) -> bool {
        let is_working = |it: &Channel| it.handshake_ends.is_none() && !it.path.is_stalled();
        self.channel.as_ref().is_some_and(is_working)
    }

    /// No path is left.
    pub fn is_dead(&self) -> bool {
        !self.has_relay && self.channel.is_none()
    }

    /// `is_last` takes both paths, since the page will not be here to fall back.
    pub fn send(&mut self, wires: Wires, packet: &[u8], is_last: bool) {
        if is_last || !self.is_direct() {
            self.relay(wires, packet);
        }
        self.send_direct(wires, packet);
    }

    /// The room has finished with this link. It stays until its address goes, so that more packets
    /// from there cannot open a new one with a fresh allowance.
    pub fn retire(&mut self) {
        (self.channel, self.next_handshake) = (None, Millis::MAX);
    }

    pub fn on_relayed_packet(&mut self) {
        self.is_awake = true;
    }

    pub fn lose_relay(&mut self, wires: Wires) {
        self.has_relay = false;
        self.channel.take_if(|it| it.handshake_ends.is_some());
        // If the page behind an idle channel has gone, only asking will show it.
        self.send_direct(wires, &[]);
    }

    pub fn on_handshake(&mut self, wires: Wires, attempt: u32, signal: PeerSignal) {
        let (PeerSignal::Offer(text) | PeerSignal::Answer(text) | PeerSignal::IceCandidate(text)) =
            &signal;
        let bytes = text.len() + SIGNAL_OVERHEAD;
        if !matches!(signal, PeerSignal::Offer(_)) {
            let channel = self.channel.as_mut().filter(|_| attempt == self.attempt);
            if let Some(channel) = channel.filter(|it| it.signal_bytes + bytes <= HANDSHAKE_BYTES) {
                channel.signal_bytes += bytes;
                wires.mesh.signal(channel.connection.alias, signal);
            }
        } else if !self.makes_offers
            && attempt > self.attempt
            && wires.now >= self.next_handshake
            && bytes <= HANDSHAKE_BYTES
        {
            self.hang_up(wires);
            self.attempt = attempt;
            // Half of what a page waits between offers, so this holds back only something else.
            self.next_handshake = wires.now + self.back_off() / 2;
            self.start_handshake(wires, Some(signal));
        }
    }

    /// Returns the packet that the event carried, if any.
    pub fn on_mesh(&mut self, wires: Wires, event: MeshEvent) -> Option<Vec<u8>> {
        let channel = self.channel.as_mut()?;
        match event {
            MeshEvent::Frame(frame) => {
                // One byte over the limit is enough for the room to refuse it.
                let packet = channel.path.unwrap(&frame)?;
                return Some(packet[..packet.len().min(MAX_PACKET_BYTES + 1)].to_vec());
            }
            MeshEvent::Opened => (channel.handshake_ends, self.failures) = (None, 0),
            MeshEvent::Closed => self.hang_up(wires),
            MeshEvent::Signal(signal) if self.has_relay => {
                wires
                    .signalling
                    .handshake(self.remote, self.attempt, &signal);
            }
            MeshEvent::Signal(_) => {}
        }
        None
    }

    /// Acknowledges, falls back, hangs up or dials, whichever is due.
    pub fn poll(&mut self, wires: Wires, wants_channel: bool) {
        let Some(channel) = &mut self.channel else {
            let may_dial = self.makes_offers && self.has_relay && self.is_awake;
            if wants_channel && may_dial && wires.now >= self.next_handshake {
                self.attempt += 1;
                self.start_handshake(wires, None);
            }
            return;
        };
        if let Some(ends) = channel.handshake_ends {
            if wires.now >= ends {
                self.hang_up(wires);
            }
            return;
        }
        if let Some(ack) = channel.path.take_ack() {
            wires.mesh.send(channel.connection.alias, ack);
        }
        match channel.path.poll(wires.now, self.has_relay) {
            Verdict::Fine => {}
            Verdict::Stalled(packets) => self.relay_all(wires, &packets),
            Verdict::Dead => self.hang_up(wires),
        }
    }

    /// Redialling needs no deadline: it waits for a packet, and one comes every second.
    pub fn deadline(&self) -> Option<Millis> {
        let channel = self.channel.as_ref()?;
        let in_use = channel.path.deadline(self.has_relay);
        channel.handshake_ends.or(in_use)
    }

    pub fn wake(&mut self, now: Millis) {
        if let Some(channel) = &mut self.channel {
            channel.path.wake(now);
        }
    }

    fn start_handshake(&mut self, wires: Wires, offer: Option<PeerSignal>) {
        self.channel = wires.mesh.connect(offer).map(|connection| Channel {
            connection,
            handshake_ends: Some(wires.now + HANDSHAKE_TIMEOUT),
            signal_bytes: 0,
            path: Path::default(),
        });
        if self.channel.is_none() {
            self.hang_up(wires);
        }
    }

    fn hang_up(&mut self, wires: Wires) {
        if let Some(mut channel) = self.channel.take() {
            self.relay_all(wires, &channel.path.stall());
        }
        if self.makes_offers {
            self.next_handshake = wires.now + self.back_off();
            self.is_awake = false;
        }
    }

    /// Doubles with each call, until a channel opens.
    fn back_off(&mut self) -> Millis {
        let wait = FIRST_REDIAL << self.failures.min(5);
        self.failures += 1;
        wait.min(LONGEST_REDIAL)
    }

    fn send_direct(&mut self, wires: Wires, packet: &[u8]) {
        if let Some(channel) = &mut self.channel
            && channel.handshake_ends.is_none()
        {
            let frame = channel.path.wrap(wires.now, packet);
            wires.mesh.send(channel.connection.alias, frame);
        }
    }

    fn relay_all(&self, wires: Wires, packets: &[Vec<u8>]) {
        for packet in packets {
            self.relay(wires, packet);
        }
    }

    fn relay(&self, wires: Wires, packet: &[u8]) {
        if self.has_relay {
            wires.signalling.relay(self.remote, packet);
        }
    }
}
