//! Storage 3, and the values in backup 1. Frozen once released.
//!
//! A value is base64 of the byte 3, an [`Item`] and a checksum.

use serde::{Deserialize, Serialize};

pub use super::storage2::{
    Approval, Attestation, Cell, Countdowns, Entrant, GameId, GameResult, Key, Kind, Ledger, Mark,
    PlayerId, Reason, Roster, Score, Settings, Signature, SignedCharter, Version,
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
    pub is_elsewhere: bool,
    pub name: String,
}

#[derive(Serialize, Deserialize)]
pub struct Memory {
    pub own_game: Option<Offer>,
    pub interrupted: Vec<Terms>,
    pub ledger: Ledger,
    pub is_carried_over: bool,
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
pub struct State {
    pub roster: Roster,
    pub table: Table,
}

#[derive(Serialize, Deserialize)]
pub struct Table {
    pub game: Option<Record>,
    pub round: u32,
    pub grace_used: bool,
    pub last: Option<GameResult>,
    pub undo: Option<Undo>,
    pub is_put_back: bool,
    pub attestation: Vec<Attestation>,
}

#[derive(Serialize, Deserialize)]
pub struct Undo {
    pub game: Record,
    pub by: PlayerId,
}

#[derive(Serialize, Deserialize)]
pub struct Offer {
    pub game: Record,
    pub round: u32,
    pub names: [String; 2],
    pub settings: Settings,
}

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub terms: Terms,
    pub moves: Vec<Cell>,
    pub signatures: Option<[Option<Signature>; 2]>,
    pub forfeit: Option<Forfeit>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Terms {
    pub version: TermsVersion,
    pub id: GameId,
    pub number: u32,
    pub kind: Kind,
    pub players: [Key; 2],
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum TermsVersion {
    First,
    Second,
}

#[derive(Serialize, Deserialize)]
pub struct Forfeit {
    pub loser: Mark,
    pub reason: Reason,
    pub backing: Backing,
}

#[derive(Serialize, Deserialize)]
pub enum Backing {
    Bare,
    Admitted(Signature),
    Claimed(Signature),
    Ruled(Box<Ruling>),
}

#[derive(Serialize, Deserialize)]
pub struct Ruling {
    pub owner: Key,
    pub signature: Signature,
    pub warrant: Signature,
}

#[derive(Serialize, Deserialize)]
pub struct SavedHall {
    pub hall: Hall,
    pub approvals: Vec<Approval>,
}

#[derive(Serialize, Deserialize)]
pub struct Hall {
    pub whole_from: Option<PlayerId>,
    pub charter: Option<SignedCharter>,
    pub elapsed: u64,
    pub finished: Option<u32>,
    pub entrants: Vec<Entrant>,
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
