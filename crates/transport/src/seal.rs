//! What keeps a room from whoever carries its traffic.

use std::collections::BTreeMap;

use chacha20poly1305::aead::{Aead, Payload};
use chacha20poly1305::{KeyInit, XChaCha20Poly1305, XNonce};
use hkdf::Hkdf;
use noughts_authority::Address;
use sha2::Sha512;

use crate::io::Signal;
use crate::packet::is_hello;

/// Names one end of one link: a page's random bytes, and how many links it had before.
type End = [u8; 20];

/// In place of the receiver's end, until the sender has heard from it.
const UNKNOWN: End = [0; 20];

/// Encrypts the signals of one page in one room, and opens those of others. The room's name is the
/// secret, and the server is given only its [`topic`](Self::topic).
///
/// A signal opens once, between the addresses that it was sealed for. The server chooses those, so
/// a signal is also bound to random bytes of the receiver's. Only a `Hello` is sent before the
/// sender knows them, which spares a join a round trip.
///
/// ```
/// use noughts_authority::Address;
/// use noughts_transport::{Seal, Signal};
///
/// let (mut seal, here) = (Seal::new("den", [7; 16]), Address([1; 16]));
/// let sealed = seal.seal(here, here, &Signal::Echo(1)).unwrap();
/// assert_eq!(seal.open(here, here, &sealed), Some(Signal::Echo(1)));
/// assert_eq!(seal.open(here, here, &sealed), None);
/// ```
#[derive(Clone)]
pub struct Seal {
    room: String,
    cipher: XChaCha20Poly1305,
    random: [u8; 16],
    /// By this page's address and the other's. None is ever dropped, or it could be replayed.
    links: BTreeMap<[Address; 2], Link>,
}

#[derive(Clone, Copy)]
struct Link {
    near: End,
    far: Option<End>,
    sent: u32,
    seen: Window,
}

impl Seal {
    /// `random` must come from a secure source, since nonces are made of it.
    pub fn new(room: &str, random: [u8; 16]) -> Seal {
        Seal {
            room: room.to_owned(),
            cipher: XChaCha20Poly1305::new(&derive::<32>(room, "noughts key").into()),
            random,
            links: BTreeMap::new(),
        }
    }

    /// What the server knows `room` as.
    pub fn topic(room: &str) -> String {
        format!(
            "{:032x}",
            u128::from_be_bytes(derive(room, "noughts topic"))
        )
    }

    pub fn room(&self) -> &str {
        &self.room
    }

    /// `None` if it is not to be sent.
    pub fn seal(&mut self, from: Address, to: Address, signal: &Signal) -> Option<Vec<u8>> {
        let mut link = self.link(from, to);
        let is_greeting = matches!(signal, Signal::Packet(packet) if is_hello(packet));
        let far = link.far.or(is_greeting.then_some(UNKNOWN))?;
        link.sent = link.sent.checked_add(1)?;
        self.links.insert([from, to], link);
        let nonce = [&link.near[..], &link.sent.to_le_bytes()].concat();
        let payload = Payload {
            msg: &postcard::to_allocvec(signal).ok()?,
            aad: &binding(from, to, &far),
        };
        let sealed = self.cipher.encrypt(XNonce::from_slice(&nonce), payload);
        Some([nonce, sealed.ok()?].concat())
    }

    /// `None` if it is forged, altered, meant for another link or a repeat.
    pub fn open(&mut self, from: Address, to: Address, bytes: &[u8]) -> Option<Signal> {
        let (nonce, msg) = bytes.split_first_chunk::<24>()?;
        let (far, count) = (*nonce.first_chunk()?, *nonce.last_chunk()?);
        let mut link = self.link(to, from);
        let plain = [link.near, UNKNOWN].into_iter().find_map(|near| {
            let aad = &binding(from, to, &near);
            self.cipher.decrypt(nonce.into(), Payload { msg, aad }).ok()
        })?;
        if *link.far.get_or_insert(far) != far || !link.seen.admit(u32::from_le_bytes(count)) {
            return None;
        }
        self.links.insert([to, from], link);
        postcard::from_bytes(&plain).ok()
    }

    fn link(&self, local: Address, remote: Address) -> Link {
        self.links
            .get(&[local, remote])
            .copied()
            .unwrap_or_else(|| {
                let mut near = UNKNOWN;
                near[..16].copy_from_slice(&self.random);
                near[16..].copy_from_slice(&(self.links.len() as u32).to_le_bytes());
                Link {
                    near,
                    far: (local == remote).then_some(near),
                    sent: 0,
                    seen: Window::default(),
                }
            })
    }
}

/// What a signal is good for, besides its room. `end` is the receiver's.
fn binding(from: Address, to: Address, end: &End) -> Vec<u8> {
    [&from.0[..], &to.0, end].concat()
}

fn derive<const N: usize>(room: &str, purpose: &str) -> [u8; N] {
    let mut bytes = [0; N];
    Hkdf::<Sha512>::new(None, room.as_bytes())
        .expand(purpose.as_bytes(), &mut bytes)
        .expect("it is far shorter than HKDF's limit");
    bytes
}

/// Which of the last 128 counts have come, as in IPsec.
#[derive(Clone, Copy, Default)]
struct Window {
    highest: u32,
    bits: u128,
}

impl Window {
    /// Returns whether `count` is new.
    fn admit(&mut self, count: u32) -> bool {
        let advance = count.saturating_sub(self.highest);
        self.highest += advance;
        self.bits = self.bits.unbounded_shl(advance);
        let bit = 1_u128.unbounded_shl(self.highest - count);
        let is_new = bit & !self.bits != 0;
        self.bits |= bit;
        is_new
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::packet::VERSION;

    const ANN: Address = Address([1; 16]);
    const BOB: Address = Address([2; 16]);
    const CAT: Address = Address([3; 16]);

    fn hello() -> Signal {
        Signal::Packet(vec![VERSION, 0, 0])
    }

    fn word() -> Signal {
        Signal::Packet(b"a word".to_vec())
    }

    /// Ann and Bob, who have greeted each other, and Ann's greeting.
    fn pair() -> (Seal, Seal, Vec<u8>) {
        let [mut ann, mut bob] = [1, 2].map(|n| Seal::new("den", [n; 16]));
        let greeting = ann.seal(ANN, BOB, &hello()).unwrap();
        assert_eq!(bob.open(ANN, BOB, &greeting), Some(hello()));
        let answer = bob.seal(BOB, ANN, &hello()).unwrap();
        assert_eq!(ann.open(BOB, ANN, &answer), Some(hello()));
        (ann, bob, greeting)
    }

    #[test]
    fn a_signal_opens_only_unaltered_in_its_room_and_between_its_addresses() {
        let (mut ann, mut bob, greeting) = pair();
        let sealed = ann.seal(ANN, BOB, &word()).unwrap();
        for at in 0..sealed.len() {
            let mut altered = sealed.clone();
            altered[at] ^= 1;
            assert_eq!(bob.open(ANN, BOB, &altered), None);
            assert_eq!(bob.open(ANN, BOB, &sealed[..at]), None);
        }
        assert_eq!(ann.open(BOB, ANN, &sealed), None);
        assert_eq!(bob.open(ANN, BOB, &sealed), Some(word()));
        let newcomer = |room| Seal::new(room, [3; 16]);
        assert_eq!(newcomer("dens").open(ANN, BOB, &greeting), None);
        assert_eq!(newcomer("den").open(ANN, CAT, &greeting), None);
        assert_eq!(newcomer("den").open(CAT, BOB, &greeting), None);
    }

    #[test]
    fn a_page_that_is_given_an_earlier_ones_address_opens_nothing_of_its_but_the_greeting() {
        let (mut ann, _, greeting) = pair();
        let mut later = Seal::new("den", [3; 16]);
        assert_eq!(later.open(ANN, BOB, &greeting), Some(hello()));
        assert_eq!(later.open(ANN, BOB, &greeting), None);
        let sealed = ann.seal(ANN, BOB, &word()).unwrap();
        assert_eq!(later.open(ANN, BOB, &sealed), None);
        assert_eq!(ann.seal(ANN, CAT, &word()), None);
    }

    #[test]
    fn signals_may_overtake_each_other_but_none_opens_twice() {
        let (mut ann, mut bob, _) = pair();
        let all: Vec<_> = (0..200)
            .filter_map(|_| ann.seal(ANN, BOB, &word()))
            .collect();
        let opens = [5, 3, 3, 5, 199, 72, 71, 72, 4].map(|n| bob.open(ANN, BOB, &all[n]).is_some());
        assert_eq!(opens.map(u8::from), [1, 1, 0, 0, 1, 1, 0, 0, 0]);
    }

    #[test]
    fn no_two_signals_share_a_nonce() {
        let (mut ann, _, greeting) = pair();
        let others = [BOB, CAT, CAT, ANN].map(|to| ann.seal(ANN, to, &hello()).unwrap());
        let all = others.iter().chain([&greeting]);
        let nonces: std::collections::BTreeSet<_> = all.map(|it| &it[..24]).collect();
        assert_eq!(nonces.len(), 5);
    }
}
