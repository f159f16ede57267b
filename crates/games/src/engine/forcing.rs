//! Wins by force, and the best defence against one. A length counts the winner's moves.

use serde::{Deserialize, Serialize};

use super::five::Threats;
use super::level::{Effort, Level, Luck, within};
use super::player::choose;
use super::small::Small;
use super::solver::{Proof, Solver, Tree};
use super::ultimate::Ending;
use crate::rules::{Board, Cell, Kind};

/// Enough to make a defence look natural, among those that last equally long.
const GLANCE_STEPS: u32 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Defence {
    pub cell: Cell,
    /// How quickly the attacker then wins, or `None` if not in time.
    pub loses_in: Option<u8>,
}

/// The ways to search a position, the cheapest first.
fn trees(board: &Board) -> Vec<Box<dyn Tree>> {
    match board.kind() {
        _ if board.outcome().is_some() => Vec::new(),
        Kind::Classic | Kind::Vanishing => vec![Box::new(Small::of(board))],
        Kind::Ultimate => vec![Box::new(Ending::of(board))],
        Kind::Five => vec![
            Box::new(Threats::of(board, false)),
            Box::new(Threats::of(board, true)),
        ],
    }
}

/// In how few moves, up to `most`, the side to move is sure to win. Given the effort it misses
/// nothing, except at Five in a row a win of four moves or more that needs a quiet one.
pub fn quickest_win(board: &Board, most: u8, effort: &mut Effort) -> Option<u8> {
    trees(board).into_iter().fold(None, |found, tree| {
        let most = found.map_or(most, |moves| moves - 1);
        Solver::new(tree, effort).quickest_win(most).or(found)
    })
}

/// The whole of a win that [`quickest_win`] has found.
pub fn prove(board: &Board, moves: u8) -> Option<Proof> {
    let prove = |tree| within(u32::MAX, |effort| Solver::new(tree, effort).prove(moves));
    trees(board).into_iter().find_map(prove)
}

/// For the side to move, against an attacker who has this many moves left: one that escapes, or
/// else one that holds out longest. `None` once the game is over.
pub fn defend(board: &Board, moves: u8) -> Option<Defence> {
    let natural = within(GLANCE_STEPS, |it| {
        choose(board, Level::Hard, &mut Luck(1), it)
    })?;
    let mut longest: Option<Defence> = None;
    for cell in [natural].into_iter().chain(board.legal_moves()) {
        let next = board.play(cell).ok()?;
        let loses_in = within(u32::MAX, |effort| quickest_win(&next, moves, effort));
        let defence = Some(Defence { cell, loses_in });
        if loses_in.is_none() {
            return defence;
        } else if longest.is_none_or(|it| it.loses_in < loses_in) {
            longest = defence;
        }
    }
    longest
}
