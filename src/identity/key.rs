//! A player is a key, not a connection.
//!
//! A secret token would not do, because every past owner would have seen it.

use ed25519_dalek::{Signature, Signer, SigningKey, Verifier, VerifyingKey};
use serde::{Deserialize, Serialize};

/// The id that the signalling server gave one connection. It changes at every reconnect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address(pub [u8; 16]);

/// The first half of a player's public key, which is as hard to match as the key is to break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub [u8; 16]);

impl PlayerId {
    fn of(key: &[u8; 32]) -> PlayerId {
        PlayerId(std::array::from_fn(|i| key[i]))
    }
}

/// The secret that makes a page one particular player.
#[derive(Clone)]
pub struct Identity(SigningKey);

impl Identity {
    pub fn new(secret: &[u8; 32]) -> Identity {
        Identity(SigningKey::from_bytes(secret))
    }

    pub fn id(&self) -> PlayerId {
        PlayerId::of(self.0.verifying_key().as_bytes())
    }

    /// Vouches that the connection `from` in `room` is this player.
    pub fn prove(&self, room: &str, from: Address) -> Proof {
        let signature = self.0.sign(&statement(room, from));
        Proof {
            key: self.0.verifying_key().to_bytes(),
            signature: [*signature.r_bytes(), *signature.s_bytes()],
        }
    }
}

/// A public key and its signature over a room and an address. Replaying it is useless, since
/// the server gives nobody else that address.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    key: [u8; 32],
    signature: [[u8; 32]; 2],
}

impl Proof {
    /// The player behind the connection `from`, if the proof holds.
    pub fn verify(&self, room: &str, from: Address) -> Option<PlayerId> {
        let [r, s] = self.signature;
        let key = VerifyingKey::from_bytes(&self.key).ok()?;
        key.verify(&statement(room, from), &Signature::from_components(r, s))
            .ok()?;
        Some(PlayerId::of(&self.key))
    }
}

fn statement(room: &str, from: Address) -> Vec<u8> {
    [b"noughts hello", &from.0[..], room.as_bytes()].concat()
}
