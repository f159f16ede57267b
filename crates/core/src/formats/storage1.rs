//! Storage 1, of release 1. Frozen.
//!
//! A value is base64 of the byte 1 and a [`Saved`]. Games were unsigned, and only totals were kept.

use serde::{Deserialize, Serialize};

pub type PlayerId = [u8; 16];
pub type GameId = u64;
pub type Cell = u8;

#[derive(Serialize, Deserialize)]
pub struct Saved {
    pub player: Player,
    /// The player's latest, of which the state may lack one.
    pub moves: Vec<Move>,
    pub state: Option<State>,
}

#[derive(Serialize, Deserialize)]
pub struct Player {
    pub secret: [u8; 32],
    pub session: u64,
    pub name: String,
    pub saved_at: u64,
    pub in_use: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Move {
    pub game: GameId,
    pub ply: u8,
    pub cell: Cell,
}

#[derive(Serialize, Deserialize)]
pub struct State {
    pub epoch: u32,
    pub seq: u32,
    pub owner: PlayerId,
    pub members: Vec<Member>,
    pub game: Game,
    pub winner_stays: bool,
    pub turn_limit: TurnLimit,
    pub last: Option<GameResult>,
    pub finished: u32,
    pub started: u32,
    pub forgotten: Score,
    pub tickets: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Member {
    pub id: PlayerId,
    pub name: String,
    pub place: Place,
    pub score: Score,
    pub away: Option<Away>,
    pub granted: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Place {
    Seated { mark: Mark, ticket: u32 },
    Queued { ticket: u32 },
    Watching,
    Left,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Mark {
    X,
    O,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Away {
    pub for_ms: u32,
    pub said_goodbye: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Game {
    pub id: GameId,
    pub moves: Vec<Cell>,
    pub paired: bool,
    pub forfeit: Option<Forfeit>,
    pub clock_ms: u32,
    pub grace_used: bool,
    pub over_ms: u32,
    pub reset_by: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Forfeit {
    pub loser: Mark,
    pub reason: Reason,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Reason {
    Line,
    Time,
    Resigned,
    Left,
    /// From storage 2 on.
    Called,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum TurnLimit {
    Seconds10,
    Seconds30,
    Seconds60,
    None,
}

#[derive(Serialize, Deserialize)]
pub struct GameResult {
    pub game: GameId,
    pub x: String,
    pub o: String,
    pub winner: Option<Mark>,
    pub reason: Reason,
}
