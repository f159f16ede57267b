//! A server that records all that it relays, and hands it out again.

use base64::prelude::*;
use noughts_core::identity::Address;

#[derive(Clone)]
pub struct Tapped {
    pub sender: Address,
    pub receiver: Address,
    pub sealed: Vec<u8>,
}

pub struct Wiretap {
    pub tape: Vec<Tapped>,
    /// Chances in a hundred that a signal is followed by one of the server's own.
    meddling: u32,
    rng: fastrand::Rng,
}

impl Wiretap {
    pub fn new(meddling: u32, rng: fastrand::Rng) -> Wiretap {
        Wiretap {
            tape: Vec::new(),
            meddling,
            rng,
        }
    }

    /// Returns an earlier signal, replayed, redirected or altered, that no page may open.
    pub fn note(&mut self, tapped: Tapped, addresses: &[Address]) -> Option<Tapped> {
        self.tape.push(tapped);
        let rng = &mut self.rng;
        (rng.u32(..100) < self.meddling).then_some(())?;
        let recent = self.tape.len().saturating_sub(rng.choice([1, 10, 1_000])?);
        let mut copy = self.tape[rng.usize(recent..self.tape.len())].clone();
        match rng.u32(..5) {
            0 => copy.receiver = *rng.choice(addresses)?,
            1 => copy.sender = *rng.choice(addresses)?,
            2 => (copy.sender, copy.receiver) = (copy.receiver, copy.sender),
            3 => *rng.choice(&mut copy.sealed)? ^= 1,
            _ => {}
        }
        Some(copy)
    }

    /// Whether the tape has these bytes, plain or in base64 at any alignment.
    pub fn holds(&self, secret: &[u8]) -> bool {
        let encoded = (0..3).map(|skip| {
            let whole = &secret[skip..][..(secret.len() - skip) / 3 * 3];
            BASE64_STANDARD.encode(whole).into_bytes()
        });
        encoded.chain([secret.to_vec()]).any(|wanted| {
            let is_in = |it: &Tapped| {
                it.sealed
                    .windows(wanted.len())
                    .any(|it| it[0] == wanted[0] && it == wanted)
            };
            self.tape.iter().any(is_in)
        })
    }
}
