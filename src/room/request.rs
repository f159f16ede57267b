//! What can be asked of the owner, and why it may say no.

use serde::{Deserialize, Serialize};

use super::record::GameId;
use super::state::TurnLimit;
use crate::game::{Cell, IllegalMove};
use crate::identity::Name;

/// Each names the game that it was meant for, so a slow tap or a repeat cannot touch the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    Move(Move),
    /// Starts the game after this finished one.
    PlayAgain(GameId),
    /// Clears this unfinished game.
    Reset(GameId),
    Resign(GameId),
    ClaimWin(GameId),
    Rename(Name),
    Watch,
    Queue,
    WinnerStays(bool),
    TurnLimit(TurnLimit),
}

/// Names no mark: that comes from who sent it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub game: GameId,
    pub ply: u8,
    pub cell: Cell,
}

/// A request as it travels.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Numbered {
    /// Must exceed that of the sender's last granted request, unless the request is one that the
    /// game itself shows to be done.
    pub counter: u32,
    pub request: Request,
}

impl Request {
    /// Whether a repeat could be told from the first only by its counter.
    pub fn needs_counter(&self) -> bool {
        !matches!(
            self,
            Request::Move(_) | Request::PlayAgain(_) | Request::Reset(_)
        )
    }

    pub fn numbered(self, counter: u32) -> Numbered {
        Numbered {
            counter: if self.needs_counter() { counter } else { 0 },
            request: self,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NotAMember,
    NotAPlayer,
    NotYourTurn,
    Illegal(IllegalMove),
    /// A repeat, or meant for another game or turn.
    Stale,
    /// The sender may ask for this, but not as things stand.
    NotNow,
    /// A state that the rules could not produce.
    Impossible,
}

/// `Ok` if `condition` holds.
pub fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}
