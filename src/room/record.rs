//! One game between two players.

use serde::{Deserialize, Serialize};

use crate::game::{Board, Mark, Outcome};
use crate::identity::PlayerId;

/// Random, so that two owners never pick the same one.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct GameId(pub u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub id: GameId,
    /// X, then O.
    pub players: [PlayerId; 2],
    pub board: Board,
    pub forfeit: Option<Forfeit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    pub loser: Mark,
    pub reason: Reason,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// Three in a row, or a full board.
    Line,
    Time,
    Resigned,
    Left,
}

impl Record {
    /// The winner, if any, and why, once the game is over.
    pub fn ending(&self) -> Option<(Option<Mark>, Reason)> {
        match (self.forfeit, self.board.outcome()) {
            (Some(Forfeit { loser, reason }), _) => Some((Some(loser.other()), reason)),
            (None, Some(Outcome::Won { by, .. })) => Some((Some(by), Reason::Line)),
            (None, Some(Outcome::Draw)) => Some((None, Reason::Line)),
            (None, None) => None,
        }
    }
}
