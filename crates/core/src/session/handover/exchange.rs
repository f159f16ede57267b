//! What the two devices say, under a key that only they have.

use chacha20poly1305::aead::{Aead, Payload};
use chacha20poly1305::{KeyInit, XChaCha20Poly1305};
use hkdf::Hkdf;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::Sha512;
use x25519_dalek::{X25519_BASEPOINT_BYTES, x25519};

use crate::formats::{append, take};
use crate::identity::Name;
use crate::results::{Tally, Terms};
use crate::storage::Store;
use crate::table::FirstMove;

/// All that it takes to be a player.
#[derive(Clone, Serialize, Deserialize)]
pub struct Pass {
    pub secret: [u8; 32],
    pub session: u64,
    pub name: Name,
    pub is_carried_over: bool,
    pub first_moves: Vec<FirstMove>,
    pub interrupted: Vec<Terms>,
    pub told: Option<Tally>,
}

/// From the new device.
#[derive(Serialize, Deserialize)]
pub struct Ask {
    pub has_tapped: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    /// Nobody has tapped yet.
    Open,
    /// The link is now this device's alone, and the old one shows the code.
    Agreed,
    Pass(Pass),
}

/// Keeps a message from being sent back as the other kind.
pub trait Message: Serialize + DeserializeOwned {
    const KIND: &[u8];
}

impl Message for Ask {
    const KIND: &[u8] = b"ask";
}

impl Message for Answer {
    const KIND: &[u8] = b"answer";
}

pub struct Exchange {
    cipher: XChaCha20Poly1305,
    /// Four digits. Only one device ever gets one for a link, so a thief has one try.
    pub code: u16,
}

pub fn public(secret: [u8; 32]) -> [u8; 32] {
    x25519(secret, X25519_BASEPOINT_BYTES)
}

impl Exchange {
    /// The key depends on the link's public half, so only someone who has the link can make it.
    pub fn new(secret: [u8; 32], theirs: [u8; 32], link: [u8; 32]) -> Exchange {
        let mut bytes = [0; 34];
        Hkdf::<Sha512>::new(Some(&link), &x25519(secret, theirs))
            .expand(b"noughts handover", &mut bytes)
            .expect("it is far shorter than HKDF's limit");
        let [low, high, key @ ..] = bytes;
        Exchange {
            cipher: XChaCha20Poly1305::new(&key.into()),
            code: 1_000 + u16::from_le_bytes([low, high]) % 9_000,
        }
    }

    pub fn seal<M: Message>(&self, store: &Store, message: &M) -> Vec<u8> {
        let (nonce, msg) = (store.device().random::<24>(), &append(Vec::new(), message));
        let sealed = self
            .cipher
            .encrypt(&nonce.into(), Payload { msg, aad: M::KIND });
        [&nonce[..], &sealed.unwrap_or_default()].concat()
    }

    pub fn open<M: Message>(&self, sealed: &[u8]) -> Option<M> {
        let (nonce, msg) = sealed.split_first_chunk::<24>()?;
        let plain = self
            .cipher
            .decrypt(nonce.into(), Payload { msg, aad: M::KIND });
        take(&mut &plain.ok()?[..])
    }
}
