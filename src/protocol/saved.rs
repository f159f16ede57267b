//! What a browser keeps of one player in one room: a version byte, then postcard.

use serde::{Deserialize, Serialize};

use super::bytes::append;
use super::v1;
use crate::authority::Version;
use crate::identity::{Identity, Name, PlayerId};
use crate::room::Change;
use crate::timing::PLAYER_KEPT;

const STORAGE_VERSION: u8 = 1;

/// Who a player is. Times are the device's wall clock, in milliseconds since 1970.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub secret: [u8; 32],
    /// Grows each time a page takes up this identity.
    pub session: u64,
    pub name: Name,
    pub saved_at: u64,
    /// A page holds this identity, or crashed while holding it.
    pub in_use: bool,
}

impl Player {
    pub fn id(&self) -> PlayerId {
        Identity::new(&self.secret).id()
    }

    pub fn has_expired(&self, wall_clock: u64) -> bool {
        wall_clock.saturating_sub(self.saved_at) > PLAYER_KEPT
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    pub player: Player,
    /// The player's own recent moves.
    pub moves: Vec<v1::Move>,
    /// The room as last seen.
    pub room: Option<(Version, Change)>,
}

impl Saved {
    pub fn new(secret: [u8; 32], name: Name) -> Saved {
        let player = Player {
            secret,
            session: 0,
            name,
            saved_at: 0,
            in_use: false,
        };
        Saved {
            player,
            moves: Vec::new(),
            room: None,
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        let state = self
            .room
            .as_ref()
            .map(|(version, it)| v1::State::of(*version, it));
        append(vec![STORAGE_VERSION], &(&self.player, &self.moves, state))
    }

    /// Salvages what it can: the identity is worth keeping even if the rest is damaged, because
    /// the room will send the state again.
    pub fn decode(bytes: &[u8]) -> Option<Saved> {
        let body = bytes.strip_prefix(&[STORAGE_VERSION])?;
        let (player, rest) = postcard::take_from_bytes(body).ok()?;
        let (moves, rest) = postcard::take_from_bytes(rest).unwrap_or_default();
        let state: Option<v1::State> = postcard::from_bytes(rest).unwrap_or_default();
        let room = state.map(v1::State::convert);
        Some(Saved {
            player,
            moves,
            room: room.filter(|(_, change)| change.state.is_valid()),
        })
    }
}
