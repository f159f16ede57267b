//! What a browser keeps of one player in one room: a version byte, then postcard.

use serde::{Deserialize, Serialize};

use super::bytes::{append, take};
use super::v1;
use crate::authority::Version;
use crate::identity::{Identity, Name, PlayerId};
use crate::room::group::hall::SavedHall;
use crate::room::{Countdowns, Memory, Score, State};
use crate::timing::PLAYER_KEPT;

pub const STORAGE_VERSION: u8 = 2;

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
    /// Kept here so that a list of players or rooms need read no results.
    pub score: Score,
    pub room: Option<SavedRoom>,
}

/// The room as last seen. Its results are stored apart, in pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedRoom {
    pub version: Version,
    pub state: State,
    pub clocks: Countdowns,
    pub memory: Memory,
    /// In a group, of which `state` is this player's table.
    pub hall: Option<SavedHall>,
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
            score: Score::default(),
            room: None,
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        let bytes = append(vec![STORAGE_VERSION], &(&self.player, self.score));
        let Some(SavedRoom {
            version,
            state,
            clocks,
            memory,
            hall,
        }) = &self.room
        else {
            return bytes;
        };
        append(
            bytes,
            &(
                version.epoch,
                version.seq,
                &state.roster,
                &state.table,
                clocks,
                memory,
                hall,
            ),
        )
    }

    /// Salvages what it can: the identity is worth keeping even if the rest is damaged, because
    /// the room will send the state again.
    pub fn decode(bytes: &[u8]) -> Option<Saved> {
        let (&version, mut body) = bytes.split_first()?;
        let player: Player =
            take(&mut body).filter(|_| (1..=STORAGE_VERSION).contains(&version))?;
        let (score, room) = if version == 1 {
            let id = player.id();
            let room = v1::read_room(body, id);
            let room = room.map(|(version, state, clocks, memory)| SavedRoom {
                version,
                state,
                clocks,
                memory,
                hall: None,
            });
            let score = room.as_ref().map(|it| it.memory.ledger.score(id));
            (score.unwrap_or_default(), room)
        } else {
            (take(&mut body).unwrap_or_default(), SavedRoom::decode(body))
        };
        let room = room.filter(|room| room.state.is_valid());
        Some(Saved {
            player,
            score,
            room,
        })
    }
}

impl SavedRoom {
    fn decode(mut bytes: &[u8]) -> Option<SavedRoom> {
        let (epoch, seq) = take(&mut bytes)?;
        let (roster, table) = (take(&mut bytes)?, take(&mut bytes)?);
        Some(SavedRoom {
            version: Version { epoch, seq },
            state: State { roster, table },
            clocks: take(&mut bytes)?,
            memory: take(&mut bytes).unwrap_or_default(),
            hall: take(&mut bytes).unwrap_or_default(),
        })
    }
}
