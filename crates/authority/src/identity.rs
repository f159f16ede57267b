//! A player is a key, not a connection.
//!
//! A secret token would not do, because every past owner would have seen it.

use ed25519_dalek::{Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};

/// The id that the signalling server gave one socket. It changes at every reconnect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address(pub [u8; 16]);

/// The first half of a player's public key, which is as hard to match as the key is to break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub [u8; 16]);

/// A player's whole public key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Key(pub [u8; 32]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Signature(pub [[u8; 32]; 2]);

impl Key {
    /// Stands for a player of whose key only the id is known.
    pub fn unknown(id: PlayerId) -> Key {
        let mut key = [0; 32];
        key[..16].copy_from_slice(&id.0);
        Key(key)
    }

    pub fn id(&self) -> PlayerId {
        PlayerId(std::array::from_fn(|i| self.0[i]))
    }

    /// Strictly, since with a weak key one signature would pass for any statement.
    pub fn has_signed(&self, statement: &[u8], &Signature([r, s]): &Signature) -> bool {
        let signature = ed25519_dalek::Signature::from_components(r, s);
        VerifyingKey::from_bytes(&self.0)
            .is_ok_and(|key| key.verify_strict(statement, &signature).is_ok())
    }
}

/// The secret that makes a page one particular player.
#[derive(Clone)]
pub struct Identity(SigningKey);

impl Identity {
    pub fn new(secret: &[u8; 32]) -> Identity {
        Identity(SigningKey::from_bytes(secret))
    }

    pub fn key(&self) -> Key {
        Key(self.0.verifying_key().to_bytes())
    }

    pub fn id(&self) -> PlayerId {
        self.key().id()
    }

    /// Each kind of statement must begin differently, so that none can pass for another.
    pub fn sign(&self, statement: &[u8]) -> Signature {
        let signature = self.0.sign(statement);
        Signature([*signature.r_bytes(), *signature.s_bytes()])
    }

    /// Vouches that the address `from` in `room` is this player, in `session`.
    pub fn prove(&self, room: &str, from: Address, session: u64) -> Proof {
        Proof {
            key: self.key(),
            signature: self.sign(&greeting(room, from, session)),
        }
    }
}

/// A public key and its signature over a room, an address and a session. Replaying it is useless,
/// since the server gives nobody else that address.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    pub key: Key,
    pub signature: Signature,
}

impl Proof {
    /// The player at the address `from`, if the proof holds.
    pub fn verify(&self, room: &str, from: Address, session: u64) -> Option<PlayerId> {
        let holds = self
            .key
            .has_signed(&greeting(room, from, session), &self.signature);
        holds.then(|| self.key.id())
    }
}

fn greeting(room: &str, from: Address, session: u64) -> Vec<u8> {
    [
        b"noughts hello",
        &from.0[..],
        &session.to_le_bytes(),
        room.as_bytes(),
    ]
    .concat()
}
