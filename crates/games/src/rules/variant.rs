//! All that tells one game from another.

use super::position::{Cell, Outcome, Position};

/// Two sides take turns to mark an empty cell of a square grid.
pub trait Rules {
    /// Cells in each row and column: at most 15, so that a move is one byte.
    fn side(&self) -> usize;

    /// How the last move ended the game, if it did. It must end within 225 moves.
    fn outcome(&self, position: &Position) -> Option<Outcome>;

    /// Whether the side to move may take this empty cell.
    fn allows(&self, _position: &Position, _cell: Cell) -> bool {
        true
    }

    /// The mark that the next move takes off the board.
    fn vanishing(&self, _position: &Position) -> Option<Cell> {
        None
    }

    /// Balanced positions to start from, for a game that X would otherwise win by force.
    fn fair_openings(&self) -> &'static [&'static [u8]] {
        &[]
    }
}
