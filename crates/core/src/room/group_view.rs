//! What a page shows of a group, beside the view of its own table.

use std::sync::Arc;

use noughts_games::rules::{Board, Cell, Mark};

use crate::identity::{JoinCode, Name, PlayerId};
use crate::results::Reason;
use crate::results::standings::Standing;
use crate::table::Named;
use crate::table::charter::{Bar, Format};
use crate::table::minutes::Playoff;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Progress {
    #[default]
    Lobby,
    Playing,
    /// Time is up, and games are still under way.
    LastGames,
    Playoff,
    Over,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub standing: Standing,
    /// As this page may show it.
    pub name: Name,
    /// On the host's page and their own: what they typed, while it waits for approval.
    pub unapproved: Option<Name>,
    pub is_you: bool,
    pub is_host: bool,
    pub is_away: bool,
    pub is_paused: bool,
}

/// A finished round, or the one under way. Everyone in it goes by their first key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoundView {
    pub number: u32,
    /// In milliseconds since 1970, or 0 if that is not known.
    pub began_at: u64,
    pub format: Format,
    pub is_left_out: bool,
    /// This page has all its games.
    pub is_whole: bool,
    /// How many of the first entries the play-off has placed.
    pub placed: usize,
    /// In rank order.
    pub entries: Arc<[Entry]>,
    /// Newest first. Only the host's page lists them.
    pub games: Vec<PastGame>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastGame {
    pub players: [PlayerId; 2],
    pub moves: Vec<Cell>,
    pub winner: Option<Mark>,
    pub reason: Reason,
    pub is_playoff: bool,
}

/// The finished rounds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Term {
    /// Oldest first.
    pub rounds: Vec<RoundView>,
    /// Over those that are not left out.
    pub entries: Arc<[Entry]>,
}

/// Someone else's game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiveGame {
    pub players: [PlayerId; 2],
    pub board: Board,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GroupView {
    pub progress: Progress,
    /// Of the round, and then of its last minute.
    pub seconds_left: u32,
    /// Of the round being played, or else the next.
    pub format: Format,
    /// Added to the latest round.
    pub extra_minutes: u8,
    pub is_host: bool,
    pub is_screen: bool,
    /// Some word of the host's has reached this page.
    pub knows_host: bool,
    pub host_plays: bool,
    pub trusts_names: bool,
    pub is_locked: bool,
    pub bar: Option<Bar>,
    pub name: Option<Name>,
    /// While it lets people in.
    pub code: Option<JoinCode>,
    /// This page is to answer that code.
    pub keeps_door: bool,
    pub is_paused: bool,
    /// The next round has a play-off.
    pub has_playoff: bool,
    pub playoff: Option<Playoff>,
    /// Whose page this is, by their first key.
    pub you: Option<PlayerId>,
    /// The same, for X and O at this page's table.
    pub seated: [Option<PlayerId>; 2],
    /// The standings of the latest round, or in the lobby those who are here.
    pub entries: Arc<[Entry]>,
    pub round: Arc<RoundView>,
    pub term: Arc<Term>,
    /// Everyone who is known here, by today's names and with no points.
    pub roll: Arc<[Entry]>,
    /// These two are for the host: who has been removed, and who says that they are someone else.
    pub removed: Vec<Named>,
    pub claims: Vec<[Named; 2]>,
    /// Leaders first.
    pub games: Vec<LiveGame>,
}
