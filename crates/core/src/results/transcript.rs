//! A finished game, as it is looked at again or shared. Unlike a record, it proves nothing.

use noughts_games::rules::{Board, Mark, Outcome};

use super::record::Reason;
use crate::identity::Name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    pub board: Board,
    /// `None` for a draw.
    pub winner: Option<Mark>,
    pub reason: Reason,
    /// X's, then O's.
    pub names: [Option<Name>; 2],
}

impl Transcript {
    /// Of a game that has ended on the board, with no names.
    pub fn of_board(board: &Board) -> Option<Transcript> {
        Some(Transcript {
            board: board.clone(),
            winner: match board.outcome()? {
                Outcome::Won { by, .. } => Some(by),
                Outcome::Draw => None,
            },
            reason: Reason::Line,
            names: [None, None],
        })
    }

    /// Whether its moves could have had its ending.
    pub fn is_possible(&self) -> bool {
        match (Transcript::of_board(&self.board), self.reason) {
            (Some(played), reason) => (played.winner, played.reason) == (self.winner, reason),
            (None, Reason::Line) => false,
            (None, Reason::Called | Reason::Agreed) => self.winner.is_none(),
            (None, Reason::Time | Reason::Resigned | Reason::Left) => self.winner.is_some(),
        }
    }
}
