//! The messages. Any of them can be lost, repeated or overtaken when a path or an owner changes,
//! so each says enough for its receiver to tell whether it still applies.

use serde::{Deserialize, Serialize};

use super::{GameId, State, TurnLimit};
use crate::game::Cell;
use crate::identity::{Name, PlayerId, Proof};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Message {
    /// Opens a link. Nothing else counts until it has arrived.
    Hello(Hello),
    /// To everyone, when the sender's role changes.
    Stance(Stance),
    Ping {
        number: u32,
        stance: Stance,
    },
    /// Carries any move still unconfirmed, so that a timeout cannot overtake it.
    Pong {
        number: u32,
        stance: Stance,
        pending: Option<Move>,
    },
    /// The page is closing. `leaving` means that its player tapped Leave.
    Goodbye {
        leaving: bool,
    },
    /// From the owner.
    State(State),
    /// From the owner, to someone for whom there is no room.
    Full {
        seq: u32,
    },
    /// To the owner.
    Move(Move),
    /// To the owner.
    Reset(Reset),
    /// To the owner.
    Request(Request),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub proof: Proof,
    /// Grows each time a page takes up this identity. The highest keeps it.
    pub session: u64,
    pub name: Name,
    pub stance: Stance,
    /// The sender has not had the receiver's `Hello` yet.
    pub wants_reply: bool,
}

/// Where a peer stands on who owns the room. It speaks only for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stance {
    /// Grows with every stance sent, so that an overtaken one can be ignored.
    pub counter: u64,
    pub role: Role,
    /// Of the state that the sender holds.
    pub rank: Rank,
    /// Of the state that the sender holds.
    pub seq: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Hears no owner.
    Seeking,
    /// Hears this owner, in this epoch.
    Following { owner: PlayerId, epoch: u32 },
    Owning {
        /// The receiver has followed the sender, who has not been away since.
        senior: bool,
        /// Time left for this turn, to keep countdowns in step without sending `State`.
        clock_ms: u32,
    },
}

/// How much would be lost with a state. Fields compare in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Rank {
    pub finished: u32,
    /// Before the epoch, so that taking over with an old copy cannot undo a rematch.
    pub started: u32,
    pub epoch: u32,
    pub ply: u8,
}

/// Names no mark: that comes from who sent it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub game: GameId,
    pub ply: u8,
    pub cell: Cell,
}

/// Play again if the sender saw the game `finished`, and otherwise clear the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reset {
    pub game: GameId,
    pub finished: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    /// Must exceed that of the sender's last granted request.
    pub counter: u32,
    pub wish: Wish,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wish {
    Rename(Name),
    Watch,
    Queue,
    WinnerStays(bool),
    TurnLimit(TurnLimit),
    Resign(GameId),
    ClaimWin(GameId),
}
