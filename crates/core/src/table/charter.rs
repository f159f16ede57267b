//! The host's word. Every page checks the host's signature, so an owner can only pass it on.

use noughts_authority::timing::{Millis, SECOND};
use noughts_games::rules::Kind;
use serde::{Deserialize, Serialize};

use super::settings::TurnLimit;
use crate::identity::{Key, Name, PlayerId, Signature, is_hosted_by};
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
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Format {
    pub kind: Kind,
    pub turn_limit: TurnLimit,
    pub length: Length,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Length {
    Minutes5,
    #[default]
    Minutes10,
    Minutes20,
}

/// One tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// From 1.
    pub number: u32,
    pub format: Format,
    /// By End now.
    pub is_cut_short: bool,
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
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GroupRequest {
    /// Never granted. The host's page signs it into a charter, which travels instead.
    Decree(Decree),
    /// The same, for these names exactly as the host saw them.
    ApproveNames(Vec<(PlayerId, Name)>),
    /// A later charter than the owner's, and how long its round has been running.
    Charter(SignedCharter, Millis),
    Approvals(Vec<Approval>),
}

impl Length {
    pub const ALL: [Length; 3] = [Length::Minutes5, Length::Minutes10, Length::Minutes20];

    pub fn minutes(self) -> u32 {
        5 << self as u32
    }

    pub fn millis(self) -> Millis {
        Millis::from(self.minutes()) * 60 * SECOND
    }
}

impl Round {
    /// More seconds than a round has.
    const NUMBERS: u32 = 10_000;

    /// What its players sign as a game's number, which ties the game to this round.
    pub fn game_number(self, elapsed: Millis) -> u32 {
        (self.number.saturating_mul(Round::NUMBERS)).saturating_add((elapsed / SECOND) as u32)
    }

    pub fn has_game(self, number: u32) -> bool {
        number / Round::NUMBERS == self.number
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

fn charter_statement(charter: &Charter) -> Vec<u8> {
    postcard::to_extend(charter, b"noughts charter".to_vec()).unwrap_or_default()
}

fn name_statement(id: PlayerId, name: &Name) -> Vec<u8> {
    [b"noughts name", &id.0[..], name.as_str().as_bytes()].concat()
}
