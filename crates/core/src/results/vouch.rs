//! Someone's word that two keys are one person. It changes only whose name results are shown under.

use serde::{Deserialize, Serialize};

use super::signing::Signer;
use crate::identity::{Key, PlayerId, Signature, is_hosted_by};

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

    /// A group's host needs no claim, and may know only the ids.
    pub fn by_host(host: &Signer, old: PlayerId, new: PlayerId) -> Vouch {
        let (new, signature) = (Key::unknown(new), Signature([[0; 32]; 2]));
        Vouch::sign(
            host,
            Claim {
                old,
                new,
                signature,
            },
        )
    }

    pub fn is_genuine(&self, room: &str) -> bool {
        let statement = statement("vouch", room, self.claim.old, self.claim.new);
        let is_claimed = || self.voucher != self.claim.new && self.claim.is_genuine(room);
        (is_hosted_by(room, self.voucher.id()) || is_claimed())
            && self.voucher.has_signed(&statement, &self.signature)
    }
}

fn statement(subject: &str, room: &str, old: PlayerId, new: Key) -> Vec<u8> {
    let prefix = format!("noughts {subject}").into_bytes();
    postcard::to_extend(&(room, old, new), prefix).unwrap_or_default()
}
