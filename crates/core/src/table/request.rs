//! What can be asked of the owner, and why it may say no.

use noughts_games::rules::{Cell, IllegalMove, Kind};
use serde::{Deserialize, Serialize};

use super::play::Pace;
use super::settings::{FirstMove, MatchRule, Settings, TurnLimit};
use super::state::Readiness;
use crate::identity::{Name, PlayerId, Signature};
use crate::results::{Claim, GameId, Ledger, Proposal, Record};
use crate::table::charter::GroupRequest;

/// Each names the game that it was meant for, so a slow tap or a repeat cannot touch the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// Travels like this only in an unsigned game. Otherwise it is signed, and goes as `Game`.
    Move(Move),
    /// Starts the game after this finished one.
    PlayAgain(GameId),
    /// Clears this unfinished game.
    Reset(GameId),
    /// Brings back the game that was cleared for this one.
    PutBack(GameId),
    /// Like `Move`, it goes as `Game` if there is a signed game to lose.
    Resign(GameId),
    ClaimWin(GameId),
    Rename(Name),
    Watch,
    Queue,
    WinnerStays(bool),
    TurnLimit(TurnLimit),
    /// Chooses the game.
    Kind(Kind),
    Match(MatchRule),
    /// Turns down the proposal that was made after this many moves.
    Decline(GameId, u8),
    /// Says that this member is not who they claim to be. They may say so themselves.
    Doubt(PlayerId),
    // A page makes the rest by itself.
    /// The sender's copy of the game at the table, which has something that the table's lacks.
    Game(Box<Record>),
    /// The game that the sender was playing, in place of the one at the table.
    Resume(Box<Offer>),
    Ledger(Ledger),
    /// Lets the owner declare a forfeit in the sender's favour.
    Warrant(GameId, Signature),
    /// Begins or ends the sender's [`Pause`](super::Pause).
    Pause(GameId, bool),
    Ready(Readiness),
    FirstMove(Option<FirstMove>),
    /// Either player may bring it, since its signature speaks for it.
    Propose(GameId, Box<Proposal>),
    /// A move in this game has gone by link.
    ByLink(GameId),
    Claim(Box<Claim>),
    /// The name in a link from the sender's opponent, who is away.
    Relabel(PlayerId, Name),
    /// The house rules in such a link, for the game after this finished one.
    Adopt(GameId, Settings),
    Group(Box<GroupRequest>),
}

/// A game, with what it takes to set it up again at any table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub game: Record,
    /// Of the table, when the game was last on it.
    pub round: u32,
    pub names: [Name; 2],
    pub settings: Settings,
    pub pace: Pace,
    /// The latest that this player has made, or been sent in a link.
    pub proposal: Option<Proposal>,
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
    /// Must be later than that of the sender's last granted request, unless the request is one that the
    /// game itself shows to be done.
    pub counter: u32,
    pub request: Request,
}

impl Request {
    /// Whether a repeat could be told from the first only by its counter.
    pub fn needs_counter(&self) -> bool {
        use Request::{ClaimWin, Queue, Ready, Rename, Resign, TurnLimit, Watch, WinnerStays};
        matches!(
            self,
            Resign(_)
                | ClaimWin(_)
                | Rename(_)
                | Watch
                | Queue
                | WinnerStays(_)
                | TurnLimit(_)
                | Request::Kind(_)
                | Ready(_)
                | Request::Match(_)
                | Request::Doubt(_)
                | Request::FirstMove(_)
                | Request::Claim(_)
                | Request::Relabel(..)
                | Request::Adopt(..)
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
    /// A record that its players did not sign, for this room.
    Forged,
    /// A forfeit by someone whom the owner saw present and in time.
    Contradicted,
}

/// `Ok` if `condition` holds.
pub fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}
