//! Whether an open data channel can be trusted with packets.
//!
//! A channel can look open long after it has stopped carrying anything. So every frame on it is
//! numbered and acknowledged, and when one is not, the packets in flight take the relay instead.
//! Some then arrive twice, which the room allows for.

use noughts_authority::timing::{Millis, RoundTrip};

use crate::timing::{
    DEAD_AFTER, DEAD_AFTER_WITHOUT_RELAY, IDLE_AFTER, STALLED_AFTER, STALLED_AFTER_IDLING,
};

const DATA: u8 = 0;
const ACK: u8 = 1;

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Fine,
    /// These packets may not have arrived: send them through the relay.
    Stalled(Vec<Vec<u8>>),
    Dead,
}

pub struct Path {
    sent: u32,
    received: u32,
    acknowledged: u32,
    /// Frames not yet acknowledged: number, time sent and packet.
    in_flight: Vec<(u32, Millis, Vec<u8>)>,
    is_stalled: bool,
    last_sent: Option<Millis>,
    was_idle: bool,
    round_trip: RoundTrip,
}

impl Default for Path {
    fn default() -> Path {
        Path {
            sent: 0,
            received: 0,
            acknowledged: 0,
            in_flight: Vec::new(),
            is_stalled: false,
            last_sent: None,
            was_idle: false,
            // Sending by both paths for a while does no harm, and trusting a dead one does.
            round_trip: RoundTrip::QUICK,
        }
    }
}

impl Path {
    /// While this holds, each packet must also go through the relay.
    pub fn is_stalled(&self) -> bool {
        self.is_stalled
    }

    /// The frame that carries `packet`. An empty packet only tests the channel.
    pub fn wrap(&mut self, now: Millis, packet: &[u8]) -> Vec<u8> {
        let last_sent = self.last_sent.replace(now);
        if self.in_flight.is_empty() {
            self.was_idle = last_sent.is_some_and(|last| now >= last + IDLE_AFTER);
        }
        self.sent += 1;
        self.in_flight.push((self.sent, now, packet.to_vec()));
        frame(DATA, self.sent, packet)
    }

    /// The packet in a frame from the other end, if it has one.
    pub fn unwrap<'a>(&mut self, now: Millis, frame: &'a [u8]) -> Option<&'a [u8]> {
        let (&kind, rest) = frame.split_first()?;
        let (number, packet) = rest.split_first_chunk()?;
        let number = u32::from_le_bytes(*number);
        match kind {
            DATA => self.received = number,
            ACK => {
                if let Some((_, sent, _)) = self.in_flight.iter().find(|it| it.0 == number) {
                    self.round_trip.measure(now.saturating_sub(*sent));
                }
                self.in_flight.retain(|&(sent, ..)| sent > number);
                self.is_stalled &= !self.in_flight.is_empty();
            }
            _ => {}
        }
        (kind == DATA && !packet.is_empty()).then_some(packet)
    }

    /// The acknowledgement that is owed, if any.
    pub fn take_ack(&mut self) -> Option<Vec<u8>> {
        let last = std::mem::replace(&mut self.acknowledged, self.received);
        (last != self.received).then(|| frame(ACK, self.received, &[]))
    }

    pub fn deadline(&self, has_relay: bool) -> Option<Millis> {
        let patience = match (self.is_stalled, has_relay) {
            (false, _) if self.was_idle => STALLED_AFTER_IDLING,
            (false, _) => STALLED_AFTER,
            (true, true) => DEAD_AFTER,
            (true, false) => DEAD_AFTER_WITHOUT_RELAY,
        };
        self.in_flight
            .first()
            .map(|(_, sent, _)| sent + self.round_trip.allow(patience))
    }

    pub fn poll(&mut self, now: Millis, has_relay: bool) -> Verdict {
        if self.deadline(has_relay).is_none_or(|due| now < due) {
            Verdict::Fine
        } else if self.is_stalled {
            Verdict::Dead
        } else {
            Verdict::Stalled(self.stall())
        }
    }

    /// Stops trusting the channel, and returns the packets that have not gone through the relay.
    pub fn stall(&mut self) -> Vec<Vec<u8>> {
        let was_stalled = std::mem::replace(&mut self.is_stalled, true);
        let packets = self.in_flight.iter().map(|(.., packet)| packet);
        let owed = packets.filter(|packet| !was_stalled && !packet.is_empty());
        owed.cloned().collect()
    }

    /// Time that this page spent asleep is not the channel's fault.
    pub fn wake(&mut self, now: Millis) {
        for (_, sent, _) in &mut self.in_flight {
            *sent = now;
        }
    }
}

fn frame(kind: u8, number: u32, packet: &[u8]) -> Vec<u8> {
    [&[kind][..], &number.to_le_bytes(), packet].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn deliver(frame: &[u8], from: &mut Path, to: &mut Path) -> Option<Vec<u8>> {
        let packet = to.unwrap(0, frame).map(<[u8]>::to_vec);
        from.unwrap(0, &to.take_ack().unwrap());
        packet
    }

    #[test]
    fn the_frame_format_is_fixed() {
        let (mut near, mut far) = (Path::default(), Path::default());
        let frame = near.wrap(0, b"hi");
        assert_eq!(frame, b"\x00\x01\x00\x00\x00hi");
        far.unwrap(0, &frame);
        assert_eq!(far.take_ack().unwrap(), b"\x01\x01\x00\x00\x00");
        assert_eq!(far.take_ack(), None);
    }

    #[test]
    fn a_silent_channel_hands_over_its_packets_and_is_trusted_again_once_it_catches_up() {
        let (mut near, mut far) = (Path::default(), Path::default());
        let arrived = near.wrap(0, b"one");
        assert_eq!(deliver(&arrived, &mut near, &mut far).unwrap(), b"one");
        let stuck = near.wrap(100, b"two");
        assert_eq!(near.poll(899, true), Verdict::Fine);
        assert_eq!(near.poll(900, true), Verdict::Stalled(vec![b"two".into()]));
        assert!(near.is_stalled());
        deliver(&stuck, &mut near, &mut far);
        assert!(!near.is_stalled());
        assert_eq!(near.deadline(true), None);
    }

    #[test]
    fn a_channel_that_stays_silent_is_dead_sooner_when_there_is_a_relay() {
        let mut path = Path::default();
        path.wrap(0, b"");
        assert_eq!(path.poll(800, true), Verdict::Stalled(vec![]));
        assert_eq!(path.poll(8_000, false), Verdict::Fine);
        assert_eq!(path.poll(8_000, true), Verdict::Dead);
        assert_eq!(path.poll(25_000, false), Verdict::Dead);
    }

    #[test]
    fn a_channel_that_has_lain_idle_gets_less_patience() {
        let (mut near, mut far) = (Path::default(), Path::default());
        deliver(&near.wrap(0, b"one"), &mut near, &mut far);
        near.wrap(60_000, b"two");
        assert_eq!(near.deadline(true), Some(60_250));
    }

    #[test]
    fn junk_frames_carry_nothing() {
        let mut path = Path::default();
        for junk in [
            &b""[..],
            b"\x00\x01",
            b"\x07abcdefg",
            b"\x01\xff\xff\xff\xffx",
        ] {
            assert_eq!(path.unwrap(0, junk), None);
        }
    }
}
