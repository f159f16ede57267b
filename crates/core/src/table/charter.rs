//! The host's word. Every page checks the host's signature, so an owner can only pass it on.

use noughts_authority::timing::Millis;
use noughts_games::rules::Kind;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha512};

use super::book::Book;
pub use super::format::{Format, Length, Round};
use super::minutes::Minutes;
use super::settings::TurnLimit;
use crate::identity::{Identity, Key, Name, PlayerId, Signature, is_hosted_by};
use crate::results::Signer;

/// Everything that the host has decided. Each command signs a new one, and the latest stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Charter {
    pub serial: u32,
    /// Of the next round.
    pub format: Format,
    /// `None` until the first Start.
    pub round: Option<Round>,
    pub host_plays: bool,
    /// Typed names are shown without approval.
    pub trusts_names: bool,
    /// While the room is locked, its members.
    pub locked_to: Option<Vec<PlayerId>>,
    pub removed: Vec<PlayerId>,
    pub book: Book,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SignedCharter {
    pub charter: Charter,
    pub host: Key,
    pub signature: Signature,
}

/// The host's signature on one player's typed name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Approval {
    pub id: PlayerId,
    pub name: Name,
    pub signature: Signature,
}

/// Why someone may not come in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bar {
    Removed,
    Locked,
    /// Removed, but someone else may join in their browser.
    Vacated,
}

/// What a host can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decree {
    Kind(Kind),
    TurnLimit(TurnLimit),
    Length(Length),
    Start,
    End,
    Play(bool),
    TrustNames(bool),
    Lock(bool),
    Remove(PlayerId),
    /// Undoes a removal, or lets someone into a locked room.
    Admit(PlayerId),
    Vacate(PlayerId),
    Pause(bool),
    AddTime,
    Playoff(bool),
    /// Whether the round with this number is left out of the standings over all rounds.
    LeaveOut(u32, bool),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GroupRequest {
    /// Never granted. The host's page signs it into a charter, which travels instead.
    Decree(Decree),
    /// The same, for these names exactly as the host saw them.
    ApproveNames(Vec<(PlayerId, Name)>),
    /// The same, for the group's name or a player's.
    Name(Option<PlayerId>, Name),
    /// The same: the second of these is the first, who has played here before.
    Join(PlayerId, PlayerId),
    /// Whole ones, for an owner who missed the end of the round.
    Minutes(Minutes),
    /// A later charter than the owner's, and how long its round has been running.
    Charter(SignedCharter, Millis),
    Approvals(Vec<Approval>),
}

impl Charter {
    /// Differs whenever the round's clock has been started, stopped or started again.
    pub fn clock(&self) -> (Option<u32>, u32) {
        (self.round.map(|it| it.number), self.book.pauses)
    }
}

impl SignedCharter {
    pub fn by(host: &Signer, charter: Charter) -> SignedCharter {
        let signature = host.identity.sign(&charter_statement(&charter));
        SignedCharter {
            charter,
            host: host.identity.key(),
            signature,
        }
    }

    /// The room's name comes from the host's key, so that key signs for no other room.
    pub fn is_genuine(&self, room: &str) -> bool {
        is_host(self.host.id(), room)
            && self
                .host
                .has_signed(&charter_statement(&self.charter), &self.signature)
    }

    /// Two pages of one host may have signed the same serial, and everyone must pick the same.
    pub fn is_later_than(&self, other: Option<&SignedCharter>) -> bool {
        other.is_none_or(|it| {
            (self.charter.serial, self.signature) > (it.charter.serial, it.signature)
        })
    }

    pub fn bar(&self, id: PlayerId) -> Option<Bar> {
        match &self.charter.locked_to {
            _ if id == self.host.id() => None,
            _ if self.charter.book.vacated.contains(&id) => Some(Bar::Vacated),
            _ if self.charter.removed.contains(&id) => Some(Bar::Removed),
            Some(members) if !members.contains(&id) => Some(Bar::Locked),
            _ => None,
        }
    }
}

impl Approval {
    pub fn by(host: &Signer, id: PlayerId, name: Name) -> Approval {
        let signature = host.identity.sign(&name_statement(id, &name));
        Approval {
            id,
            name,
            signature,
        }
    }

    pub fn is_by(&self, host: Key) -> bool {
        host.has_signed(&name_statement(self.id, &self.name), &self.signature)
    }
}

pub fn is_host(id: PlayerId, room: &str) -> bool {
    is_hosted_by(room, id)
}

/// The secret of the big screen that the host opens, which only their browser can work out.
pub fn screen_secret(host: &Identity) -> [u8; 32] {
    let digest = Sha512::digest(host.sign(b"noughts screen").0.as_flattened());
    std::array::from_fn(|index| digest[index])
}

/// An empty book is left off the end, so that a charter from before there were books still verifies.
fn charter_statement(charter: &Charter) -> Vec<u8> {
    let mut statement =
        postcard::to_extend(charter, b"noughts charter".to_vec()).unwrap_or_default();
    if charter.book == Book::default() {
        let empty = postcard::to_allocvec(&charter.book).unwrap_or_default();
        statement.truncate(statement.len() - empty.len());
    }
    statement
}

fn name_statement(id: PlayerId, name: &Name) -> Vec<u8> {
    [b"noughts name", &id.0[..], name.as_str().as_bytes()].concat()
}
