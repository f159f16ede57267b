//! What the study shows besides a [`Screen`](crate::screen::Screen).

use noughts_games::rules::Mark;

use crate::screen::intent::Intent;
use crate::screen::recent::RecentRow;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parts {
    pub is_open: bool,
    /// Above a puzzle or a position that is being tried.
    pub caption: String,
    /// The cells played to reach the puzzle, with commas between.
    pub puzzle: String,

    /// X, then O. A name that is not known is empty.
    pub players: [String; 2],
    pub moves: Vec<MoveChip>,
    /// How many of them are on the board.
    pub ply: u8,
    pub link: String,
    /// The final board, as an SVG.
    pub picture: String,

    pub waiting: Vec<RoomRow>,
    pub solos: Vec<SoloRow>,
    pub rooms: Vec<RoomRow>,
    pub games: Vec<GameRow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MoveChip {
    /// From 1.
    pub ply: u8,
    pub mark: Mark,
    pub cell: String,
    /// `lost`, `probably`, `late` or nothing.
    pub verdict: &'static str,
    /// What screen readers add: whose it is, or that it lost.
    pub label: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RoomRow {
    pub room: String,
    pub recent: RecentRow,
    /// In milliseconds since 1970.
    pub at: u64,
    /// Each game's name and score, once asked for.
    pub split: Option<Vec<[String; 2]>>,
    pub can_forget: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SoloRow {
    pub resume: Intent,
    pub game: GameRow,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GameRow {
    /// As `data-game` has it.
    pub key: &'static str,
    pub svg: String,
    pub title: String,
    pub detail: String,
    /// In milliseconds since 1970, or 0 if that is not known.
    pub at: u64,
}
