//! What peers say to each other. Any message can be lost, repeated or overtaken when a path or an
//! owner changes, so each says enough for its receiver to tell whether it still applies.

use serde::{Deserialize, Serialize};

use crate::identity::{PlayerId, Proof};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Message<Request, Change> {
    /// Opens a link. Nothing else counts until it has arrived.
    Hello(Box<Hello>),
    /// To everyone, when the sender's role changes.
    Status(Status),
    Ping {
        number: u32,
        status: Status,
    },
    /// Carries any urgent request still unconfirmed, so that a timeout cannot overtake it.
    Pong {
        number: u32,
        status: Status,
        pending: Option<Request>,
    },
    /// The page is closing. `leaving` means that its player does not mean to come back.
    Goodbye {
        leaving: bool,
    },
    /// From the owner: everything.
    State(Version, Change),
    /// From the owner: what differs from the version before.
    Change(Version, Change),
    /// From the owner, to someone for whom there is no place.
    Full {
        seq: u32,
    },
    /// To the owner.
    Request(Request),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub proof: Proof,
    /// Grows each time a page takes up this identity. The highest keeps it.
    pub session: u64,
    pub name: String,
    pub status: Status,
    /// The sender has not had the receiver's `Hello` yet.
    pub wants_reply: bool,
    pub purpose: Purpose,
}

/// What a page has come for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    #[default]
    TakePart,
    /// A member, who wants nothing for now.
    Watch,
    /// No member. It is sent the state, and never owns.
    Observer,
}

/// Which state a replica holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    /// Grows when ownership changes. It is 0 until there has been an owner.
    pub epoch: u32,
    /// Grows with each change.
    pub seq: u32,
}

/// One owner's unbroken time in charge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Term {
    pub owner: PlayerId,
    pub epoch: u32,
}

/// Where a peer stands on who owns the room. It speaks only for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    /// Grows with every status sent, so that an overtaken one can be ignored.
    pub counter: u64,
    pub role: Role,
    /// Its `seq` is 0 unless the sender owns, or has missed nothing from its owner.
    pub version: Version,
    pub summary: Summary,
    pub past_owners: PastOwners,
}

/// The owners that a page has followed and left, as one bit each. Two can share a bit, which does
/// no harm, since everyone reads the same bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastOwners(pub u64);

impl PastOwners {
    pub fn add(&mut self, owner: PlayerId) {
        self.0 |= 1 << (owner.0[0] % 64);
    }

    pub fn has(self, owner: PlayerId) -> bool {
        self.0 & (1 << (owner.0[0] % 64)) != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Hears no owner.
    Seeking,
    Following(Term),
    Owning {
        /// The receiver has followed the sender, who has not been away since.
        senior: bool,
    },
}

/// What a replica says of itself in every status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// Differs between peers that have something to exchange besides the state.
    pub digest: u32,
    /// Keeps followers' countdowns in step with the owner's, with no state sent.
    pub countdown_ms: u32,
}

impl Status {
    pub fn follows(&self) -> Option<Term> {
        match self.role {
            Role::Following(term) => Some(term),
            _ => None,
        }
    }
}
