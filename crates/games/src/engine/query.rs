//! What a review or a puzzle asks of the computer, as data that can be sent to a worker.

use serde::{Deserialize, Serialize};

use super::finding::{Finding, examine, hold};
use super::forcing::{Defence, defend};
use super::level::{Level, Luck, within};
use super::player::choose;
use crate::rules::{Board, Cell, Kind};

/// About a third of a second.
const MOVE_STEPS: u32 = 200_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Query {
    kind: Kind,
    moves: Vec<Cell>,
    ask: Ask,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ask {
    Examine { is_lost: bool },
    Hold,
    Defend { moves: u8 },
    Play,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    Finding(Finding),
    Defence(Defence),
    Move(Cell),
}

impl Query {
    pub fn new(board: &Board, ask: Ask) -> Query {
        let (kind, moves) = (board.kind(), board.moves().to_vec());
        Query { kind, moves, ask }
    }

    /// `None` if it wants a move, and the game is over.
    pub fn answer(&self) -> Option<Reply> {
        let board = Board::replay(self.kind, &self.moves).ok()?;
        match self.ask {
            Ask::Examine { is_lost } => Some(Reply::Finding(examine(&board, is_lost))),
            Ask::Hold => Some(Reply::Finding(hold(&board))),
            Ask::Defend { moves } => defend(&board, moves).map(Reply::Defence),
            Ask::Play => {
                let mut luck = Luck(board.ply().into());
                within(MOVE_STEPS, |it| choose(&board, Level::Hard, &mut luck, it)).map(Reply::Move)
            }
        }
    }
}
