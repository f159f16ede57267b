//! Wins, draws and losses.

use noughts_games::rules::Mark;
use serde::{Deserialize, Serialize};

use super::record::{GameId, Reason};
use crate::identity::Name;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

/// How a game ended, with the names that its players had then.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameResult {
    pub game: GameId,
    pub x: Name,
    pub o: Name,
    /// `None` for a draw.
    pub winner: Option<Mark>,
    pub reason: Reason,
}

impl Score {
    /// What one game is worth to the player of `mark`.
    pub fn of_game(winner: Option<Mark>, mark: Mark) -> Score {
        Score {
            wins: u32::from(winner == Some(mark)),
            draws: u32::from(winner.is_none()),
            losses: u32::from(winner == Some(mark.other())),
        }
    }

    pub fn games(self) -> u64 {
        u64::from(self.wins) + u64::from(self.draws) + u64::from(self.losses)
    }

    /// The opponent's, if it is all against one.
    #[must_use]
    pub fn reversed(self) -> Score {
        Score {
            wins: self.losses,
            losses: self.wins,
            ..self
        }
    }

    pub fn is_blank(self) -> bool {
        self == Score::default()
    }

    #[must_use]
    pub fn plus(self, other: Score) -> Score {
        self.with(other, u32::saturating_add)
    }

    #[must_use]
    pub fn minus(self, other: Score) -> Score {
        self.with(other, u32::saturating_sub)
    }

    fn with(self, other: Score, combine: fn(u32, u32) -> u32) -> Score {
        Score {
            wins: combine(self.wins, other.wins),
            draws: combine(self.draws, other.draws),
            losses: combine(self.losses, other.losses),
        }
    }
}
