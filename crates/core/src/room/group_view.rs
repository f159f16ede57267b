//! What a page shows of a group, beside the view of its own table.

use std::sync::Arc;

use noughts_games::rules::Board;

use crate::identity::{Name, PlayerId};
use crate::results::standings::Standing;
use crate::table::charter::{Bar, Format};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Progress {
    #[default]
    Lobby,
    Playing,
    /// Time is up, and games are still under way.
    LastGames,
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
    pub is_host: bool,
    pub is_screen: bool,
    /// Some word of the host's has reached this page.
    pub knows_host: bool,
    pub host_plays: bool,
    pub trusts_names: bool,
    pub is_locked: bool,
    pub bar: Option<Bar>,
    /// In rank order.
    pub entries: Arc<[Entry]>,
    /// Leaders first.
    pub games: Vec<LiveGame>,
}
