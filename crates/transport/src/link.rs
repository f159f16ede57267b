//! The two paths to one other page. A link starts on the relay, moves to WebRTC when a channel
//! opens, and falls back whenever the channel goes quiet. The node sees none of this.

use crate::packet::MAX_PACKET_BYTES;
use noughts_authority::timing::Millis;
use noughts_authority::{Address, LinkId};

use super::io::{ChannelEvent, ChannelId, ChannelOrder, Effect, Handshake, Outbox, Signal};
use super::path::{Path, Verdict};
use crate::timing::{
    FIRST_HANDSHAKE_BACKOFF, FIRST_OFFER_AFTER, HANDSHAKE_TIMEOUT, LONGEST_HANDSHAKE_BACKOFF,
};

/// Several times what a browser sends. matchbox keeps for good whatever a failed handshake is sent.
const HANDSHAKE_BYTES: usize = 16 * 1024;
const SIGNAL_OVERHEAD: usize = 64;

struct Channel {
    id: ChannelId,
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
    /// Wakes the page for the first offer, once: in a crowd the offer may have to wait its turn.
    alarm: Option<Millis>,
    /// A packet has come since the last handshake failed, so there is a page to talk to.
    is_awake: bool,
    /// The other end may learn this page's public address.
    is_trusted: bool,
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
            alarm: None,
            is_awake: false,
            is_trusted: false,
        }
    }

    pub fn channel(&self) -> Option<ChannelId> {
        Some(self.channel.as_ref()?.id)
    }

    pub fn is_direct(&self) -> bool {
        let is_working = |it: &Channel| it.handshake_ends.is_none() && !it.path.is_stalled();
        self.channel.as_ref().is_some_and(is_working)
    }

    pub fn is_shaking_hands(&self) -> bool {
        (self.channel.as_ref()).is_some_and(|it| it.handshake_ends.is_some())
    }

    /// No path is left.
    pub fn is_dead(&self) -> bool {
        !self.has_relay && self.channel.is_none()
    }

    /// `is_last` takes both paths, since the page will not be here to fall back.
    pub fn send(&mut self, out: &mut Outbox, packet: &[u8], is_last: bool) {
        if is_last || !self.is_direct() {
            self.relay(out, packet);
        }
        self.send_direct(out, packet);
    }

    /// The node has finished with this link. It stays until its address goes, so that more packets
    /// from there cannot open a new one with a fresh allowance.
    pub fn retire(&mut self, out: &mut Outbox) {
        self.close_channel(out);
        self.next_handshake = Millis::MAX;
    }

    pub fn on_relayed_packet(&mut self, now: Millis) {
        if self.makes_offers && self.next_handshake == 0 {
            self.next_handshake = now + FIRST_OFFER_AFTER;
            self.alarm = Some(self.next_handshake);
        }
        self.is_awake = true;
    }

    /// Starts again with every candidate, unless the local ones were enough.
    pub fn trust(&mut self, out: &mut Outbox) {
        let is_open = self.channel.is_some() && !self.is_shaking_hands();
        let is_retired = self.next_handshake == Millis::MAX;
        if std::mem::replace(&mut self.is_trusted, true) || is_open || is_retired {
            return;
        }
        (self.failures, self.next_handshake) = (0, 0);
        if self.makes_offers {
            self.close_channel(out);
            self.on_relayed_packet(out.now);
        }
    }

    pub fn lose_relay(&mut self, out: &mut Outbox) {
        self.has_relay = false;
        if self.is_shaking_hands() {
            self.close_channel(out);
        }
        // If the page behind an idle channel has gone, only asking will show it.
        self.send_direct(out, &[]);
    }

    pub fn on_handshake(&mut self, out: &mut Outbox, attempt: u32, signal: Handshake) {
        let Some(signal) = self.screen(signal) else {
            return;
        };
        let (Handshake::Offer(text) | Handshake::Answer(text) | Handshake::IceCandidate(text)) =
            &signal;
        let bytes = text.len() + SIGNAL_OVERHEAD;
        if !matches!(signal, Handshake::Offer(_)) {
            let channel = self.channel.as_mut().filter(|_| attempt == self.attempt);
            if let Some(channel) = channel.filter(|it| it.signal_bytes + bytes <= HANDSHAKE_BYTES) {
                channel.signal_bytes += bytes;
                out.effects
                    .push(Effect::Channel(channel.id, ChannelOrder::Handshake(signal)));
            }
        } else if !self.makes_offers
            && attempt > self.attempt
            && out.now >= self.next_handshake
            && bytes <= HANDSHAKE_BYTES
        {
            self.hang_up(out);
            self.attempt = attempt;
            // Half of what a page waits between offers, so this holds back only something else.
            self.next_handshake = out.now + self.back_off() / 2;
            self.start_handshake(out, Some(signal));
        }
    }

    /// Returns the packet that the event carried, if any.
    pub fn on_channel(&mut self, out: &mut Outbox, event: ChannelEvent) -> Option<Vec<u8>> {
        let channel = self.channel.as_mut()?;
        match event {
            ChannelEvent::Frame(frame) => {
                // One byte over the limit is enough for it to be refused.
                let packet = channel.path.unwrap(out.now, &frame)?;
                return Some(packet[..packet.len().min(MAX_PACKET_BYTES + 1)].to_vec());
            }
            ChannelEvent::Opened => (channel.handshake_ends, self.failures) = (None, 0),
            ChannelEvent::Closed => self.hang_up(out),
            ChannelEvent::Handshake(step) => {
                let step = self.screen(step).filter(|_| self.has_relay)?;
                let signal = Signal::Handshake(self.attempt, step);
                out.effects.push(Effect::Signal(self.remote, signal));
            }
        }
        None
    }

    /// Offers a channel if one is due, unless `most_failures` have come in a row. Returns whether it did.
    pub fn dial(&mut self, out: &mut Outbox, most_failures: u32) -> bool {
        let may_dial =
            self.makes_offers && self.has_relay && self.is_awake && self.channel.is_none();
        let is_due = may_dial && out.now >= self.next_handshake && self.failures < most_failures;
        if is_due {
            self.attempt += 1;
            self.start_handshake(out, None);
        }
        is_due
    }

    /// Acknowledges, falls back or hangs up, whichever is due.
    pub fn poll(&mut self, out: &mut Outbox) {
        self.alarm.take_if(|due| out.now >= *due);
        let Some(channel) = &mut self.channel else {
            return;
        };
        if let Some(ends) = channel.handshake_ends {
            if out.now >= ends {
                self.hang_up(out);
            }
            return;
        }
        if let Some(ack) = channel.path.take_ack() {
            out.effects
                .push(Effect::Channel(channel.id, ChannelOrder::Frame(ack)));
        }
        match channel.path.poll(out.now, self.has_relay) {
            Verdict::Fine => {}
            Verdict::Stalled(packets) => self.relay_all(out, &packets),
            Verdict::Dead => self.hang_up(out),
        }
    }

    /// Redialling needs no deadline: it waits for a packet, and one comes every second.
    pub fn deadline(&self) -> Option<Millis> {
        let Some(channel) = &self.channel else {
            return self.alarm;
        };
        let in_use = channel.path.deadline(self.has_relay);
        channel.handshake_ends.or(in_use)
    }

    pub fn wake(&mut self, now: Millis) {
        if let Some(channel) = &mut self.channel {
            channel.path.wake(now);
        }
    }

    /// For each step of a handshake, coming or going.
    fn screen(&self, step: Handshake) -> Option<Handshake> {
        match self.is_trusted {
            true => Some(step),
            false => step.local_only(),
        }
    }

    fn start_handshake(&mut self, out: &mut Outbox, offer: Option<Handshake>) {
        out.last_channel.0 += 1;
        out.effects
            .push(Effect::Channel(out.last_channel, ChannelOrder::Open(offer)));
        self.channel = Some(Channel {
            id: out.last_channel,
            handshake_ends: Some(out.now + out.round_trip.allow(HANDSHAKE_TIMEOUT)),
            signal_bytes: 0,
            path: Path::default(),
        });
    }

    fn close_channel(&mut self, out: &mut Outbox) -> Option<Channel> {
        let channel = self.channel.take()?;
        out.effects
            .push(Effect::Channel(channel.id, ChannelOrder::Close));
        Some(channel)
    }

    fn hang_up(&mut self, out: &mut Outbox) {
        if let Some(mut channel) = self.close_channel(out) {
            self.relay_all(out, &channel.path.stall());
        }
        if self.makes_offers {
            self.next_handshake = out.now + self.back_off();
            self.is_awake = false;
        }
    }

    /// Doubles with each call, until a channel opens.
    fn back_off(&mut self) -> Millis {
        let wait = FIRST_HANDSHAKE_BACKOFF << self.failures.min(5);
        self.failures += 1;
        wait.min(LONGEST_HANDSHAKE_BACKOFF)
    }

    fn send_direct(&mut self, out: &mut Outbox, packet: &[u8]) {
        if let Some(channel) = &mut self.channel
            && channel.handshake_ends.is_none()
        {
            let frame = channel.path.wrap(out.now, packet);
            out.effects
                .push(Effect::Channel(channel.id, ChannelOrder::Frame(frame)));
        }
    }

    fn relay_all(&self, out: &mut Outbox, packets: &[Vec<u8>]) {
        for packet in packets {
            self.relay(out, packet);
        }
    }

    fn relay(&self, out: &mut Outbox, packet: &[u8]) {
        if self.has_relay {
            out.effects
                .push(Effect::Signal(self.remote, Signal::Packet(packet.to_vec())));
        }
    }
}
