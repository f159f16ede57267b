//! Hands a position to the search that suits its game.

use super::level::{Effort, Level, Luck};
use super::{classic, five, ultimate, vanishing};
use crate::rules::{Board, Cell, Kind, Outcome};

/// The computer's move, unless the game is over. Only Hard's depends on the `effort` allowed.
pub fn choose(board: &Board, level: Level, luck: &mut Luck, effort: &mut Effort) -> Option<Cell> {
    let is_won = |next: Board| matches!(next.outcome(), Some(Outcome::Won { .. }));
    let wins = |cell: &Cell| board.play(*cell).is_ok_and(is_won);
    let winning: Vec<Cell> = board.legal_moves().filter(wins).collect();
    if board.outcome().is_some() || !winning.is_empty() {
        return luck.pick(&winning);
    }
    match board.kind() {
        Kind::Classic => luck.pick(&classic::best_moves(board, level)),
        Kind::Ultimate => ultimate::choose(board, level, luck, effort),
        Kind::Five => five::choose(board, level, luck, effort),
        Kind::Vanishing => luck.pick(&vanishing::best_moves(board, level)),
    }
}
