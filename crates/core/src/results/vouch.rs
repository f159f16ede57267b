//! Someone's word that two keys are one person. It changes only whose name results are shown under.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::record::Record;
use super::signing::Signer;
use crate::identity::{Key, PlayerId, Signature};

/// "I have played here, as `old`." Without it, anyone could be given another's losses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Claim {
    pub old: PlayerId,
    pub new: Key,
    pub signature: Signature,
}

/// "Yes, it's them." It counts only beside a game between the voucher and the old key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Vouch {
    pub claim: Claim,
    pub voucher: Key,
    pub signature: Signature,
}

/// Which keys are one person. Each person is known by their first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Persons(BTreeMap<PlayerId, PlayerId>);

impl Claim {
    pub fn sign(signer: &Signer, old: PlayerId) -> Claim {
        let new = signer.identity.key();
        let signature = (signer.identity).sign(&statement("claim", &signer.room, old, new));
        Claim {
            old,
            new,
            signature,
        }
    }

    pub fn is_genuine(&self, room: &str) -> bool {
        let statement = statement("claim", room, self.old, self.new);
        self.old != self.new.id() && self.new.has_signed(&statement, &self.signature)
    }
}

impl Vouch {
    pub fn sign(signer: &Signer, claim: Claim) -> Vouch {
        let statement = statement("vouch", &signer.room, claim.old, claim.new);
        Vouch {
            claim,
            voucher: signer.identity.key(),
            signature: signer.identity.sign(&statement),
        }
    }

    pub fn is_genuine(&self, room: &str) -> bool {
        let statement = statement("vouch", room, self.claim.old, self.claim.new);
        self.voucher != self.claim.new
            && self.claim.is_genuine(room)
            && self.voucher.has_signed(&statement, &self.signature)
    }
}

impl Persons {
    pub fn of(&self, id: PlayerId) -> PlayerId {
        self.0.get(&id).copied().unwrap_or(id)
    }

    pub fn are_one(&self, a: PlayerId, b: PlayerId) -> bool {
        self.of(a) == self.of(b)
    }

    /// Whether `sequel` is `game` as it stands, between the same two people.
    pub fn carry_on(&self, game: &Record, sequel: &Record) -> bool {
        let persons = |it: &Record| it.terms.ids().map(|id| self.of(id));
        let expected = game.sequel(game.board.ply(), sequel.terms.players);
        persons(game) == persons(sequel) && expected.is_same_game(sequel) && !game.is_over()
    }

    /// All of this person's.
    pub fn keys(&self, id: PlayerId) -> impl Iterator<Item = PlayerId> {
        let first = self.of(id);
        let later = self.0.iter().filter(move |(_, of)| **of == first);
        [first].into_iter().chain(later.map(|(&key, _)| key))
    }

    /// A key that is someone already stays them, so no claim can make two people one.
    pub(super) fn join(&mut self, claim: &Claim) {
        let (first, new) = (self.of(claim.old), claim.new.id());
        if first != new && !self.0.contains_key(&new) {
            let theirs = self.0.values_mut().filter(|of| **of == new);
            theirs.for_each(|of| *of = first);
            self.0.insert(new, first);
        }
    }
}

fn statement(subject: &str, room: &str, old: PlayerId, new: Key) -> Vec<u8> {
    let prefix = format!("noughts {subject}").into_bytes();
    postcard::to_extend(&(room, old, new), prefix).unwrap_or_default()
}
