//! Hands a position to the search that suits its game.

use super::level::{Effort, Level, Luck, Opinion};
use super::{classic, five, ultimate, vanishing};
use crate::rules::{Board, Cell, Kind};

/// The computer's move, unless the game is over. Only Hard's depends on the `effort` allowed.
pub fn choose(board: &Board, level: Level, luck: &mut Luck, effort: &mut Effort) -> Option<Cell> {
    let winning: Vec<Cell> = board.winning_moves().collect();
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

/// `None` if there are no `choices` worth a look.
pub(super) fn weigh(board: &Board, choices: &[Cell], effort: &mut Effort) -> Option<Opinion> {
    let hopeful = |best| Opinion {
        best,
        has_hope: true,
    };
    let at_once = board.winning_moves().find(|it| choices.contains(it));
    at_once.map(hopeful).or_else(|| match board.kind() {
        Kind::Ultimate => ultimate::weigh(board, choices, effort),
        Kind::Five => five::weigh(board, choices, effort),
        // Here the solver misses nothing, so judging is left to it.
        Kind::Classic | Kind::Vanishing => {
            let best = choose(board, Level::Hard, &mut Luck(1), effort);
            let best = best.filter(|it| choices.contains(it));
            best.or(choices.first().copied()).map(hopeful)
        }
    })
}
