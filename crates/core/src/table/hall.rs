//! A group's shared state, as it travels and is stored.

use noughts_authority::timing::Millis;
use serde::{Deserialize, Serialize};

use super::charter::{Approval, SignedCharter};
use super::clock::Countdowns;
use super::minutes::Minutes;
use super::play::{Attestation, Pause, Talks, Warrant};
use super::state::Away;
use crate::identity::{Name, PlayerId, Signature};
use crate::results::Record;

/// Besides the host.
pub const MAX_PLAYERS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    pub id: PlayerId,
    /// What they typed. Until it is approved, only they and the host are sent it.
    pub name: Option<Name>,
    pub approval: Option<Signature>,
    pub is_away: bool,
    /// They let a game time out without moving, and have not tapped since.
    pub is_paused: bool,
    /// Whom they say that they have played here as, until the host answers.
    pub claims: Option<PlayerId>,
}

/// One table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Match {
    pub game: Record,
    pub away: [Option<Away>; 2],
    pub clocks: Countdowns,
    pub grace_used: bool,
    pub is_server_lost: bool,
    pub attestation: Option<Attestation>,
    pub warrants: [Option<Warrant>; 2],
    pub pauses: [Pause; 2],
    pub talks: Talks,
    /// The game is over or has been dropped, and its players are free.
    pub is_closed: bool,
}

/// Whatever differs. Each follower is sent only the tables and the waiting that concern it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HallChange {
    /// The owner, if this replaces every entrant, table and place in the queue.
    pub whole_from: Option<PlayerId>,
    pub charter: Option<SignedCharter>,
    /// Since the round began, by the owner's clock.
    pub elapsed: Millis,
    /// The last round of which no game is left.
    pub finished: Option<u32>,
    pub minutes: Option<Minutes>,
    pub entrants: Vec<Entrant>,
    pub gone: Vec<PlayerId>,
    /// Who has joined the queue, or left it.
    pub waiting: Vec<(PlayerId, bool)>,
    pub tables: Vec<Match>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedHall {
    /// With no tables and no queue.
    pub hall: HallChange,
    /// Those that this page has signed as the host.
    pub approvals: Vec<Approval>,
}

impl Entrant {
    pub fn new(id: PlayerId, is_away: bool) -> Entrant {
        Entrant {
            id,
            name: None,
            approval: None,
            is_away,
            is_paused: false,
            claims: None,
        }
    }

    pub fn approval(&self) -> Option<Approval> {
        let (name, signature) = self.name.clone().zip(self.approval)?;
        Some(Approval {
            id: self.id,
            name,
            signature,
        })
    }
}

impl HallChange {
    pub fn is_empty(&self) -> bool {
        let elapsed = self.elapsed;
        *self
            == HallChange {
                elapsed,
                ..HallChange::default()
            }
    }
}
