//! Storage 3, and the values in backup 1. Frozen once released.
//!
//! A value is base64 of the byte 3, an [`Item`] and a checksum.

use serde::{Deserialize, Serialize};

pub use super::storage2::{
    Cell, Countdowns, Kind, Ledger, Mark, Offer, PlayerId, Record, SavedHall, Score, State, Terms,
    Version,
};

#[derive(Serialize, Deserialize)]
pub enum Item {
    Player(Box<Saved>),
    Game(Box<Filed>),
    SoloTable(SoloGame),
    SoloGame(SoloGame),
    Setting { name: String, value: String },
    Unread(Unread),
}

#[derive(Serialize, Deserialize)]
pub struct Saved {
    pub player: Player,
    pub room: String,
    pub score: Score,
    pub memory: Memory,
    pub last_seen: Option<SavedRoom>,
}

#[derive(Serialize, Deserialize)]
pub struct Player {
    pub secret: [u8; 32],
    pub id: PlayerId,
    pub session: u64,
    pub revision: u64,
    pub saved_at: u64,
    pub in_use: bool,
    pub has_played: bool,
    pub has_had_company: bool,
    pub name: String,
}

#[derive(Serialize, Deserialize)]
pub struct Memory {
    pub own_game: Option<Offer>,
    pub interrupted: Vec<Terms>,
    pub ledger: Ledger,
    pub seen: Vec<PlayerId>,
    pub break_ms: u64,
    pub is_move_unseen: bool,
}

#[derive(Serialize, Deserialize)]
pub struct SavedRoom {
    pub version: Version,
    pub state: State,
    pub clocks: Countdowns,
    pub hall: Option<SavedHall>,
}

#[derive(Serialize, Deserialize)]
pub struct Filed {
    pub room: String,
    pub record: Record,
    pub reversals: u32,
}

#[derive(Serialize, Deserialize)]
pub struct SoloGame {
    pub id: u64,
    pub number: u32,
    pub revision: u32,
    pub computer: Option<Level>,
    pub left: Mark,
    pub board: Board,
    pub bare_result: Option<SoloResult>,
}

#[derive(Serialize, Deserialize)]
pub struct Board {
    pub kind: Kind,
    pub moves: Vec<Cell>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Level {
    Easy,
    Medium,
    Hard,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum SoloResult {
    LeftWon,
    RightWon,
    Draw,
}

#[derive(Serialize, Deserialize)]
pub struct Unread {
    pub room: String,
    pub key: String,
    pub text: String,
}
