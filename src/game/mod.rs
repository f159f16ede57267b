//! The rules of tic-tac-toe. No other module knows the size of the board.

mod board;

pub use board::{Board, Cell, IllegalMove, Line, Mark, Outcome};
