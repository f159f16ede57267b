//! Which openings a page signs for its player without asking.

use noughts_games::rules::{Board, Mark};

use super::memory::Memory;
use crate::results::{Record, Results};
use crate::table::FirstMove;

/// A take-back is not among them, since both players sign that before it reaches a table.
pub fn is_given(game: &Record, mark: Mark, memory: &Memory, results: &Results) -> bool {
    let kind = game.terms.kind;
    match (game.terms.opening.follows, game.opening()) {
        (Some(earlier), _) => {
            let copies = || results.with_id(earlier);
            // Their own last move may have crossed with the change of key, and they can make it again.
            let is_ahead = |it: &Record| it.plies_through(mark.other()) > game.terms.opening.moves;
            let carries_on = |it: &Record| {
                let board = it.board.rewound(game.terms.opening.moves);
                results.persons().carry_on(
                    &Record {
                        board,
                        ..it.clone()
                    },
                    game,
                )
            };
            // Under a new key they have only the voucher's word for what the old one did.
            let is_known = |it: &Record| {
                it.has_sat_down(mark) || it.terms.player(mark) != game.terms.player(mark)
            };
            copies().any(|it| is_known(it) && carries_on(it))
                && !copies().any(|it| it.is_over() || is_ahead(it))
        }
        (None, []) => true,
        (None, &[cell]) => {
            mark == Mark::O || memory.first_moves.contains(&FirstMove { kind, cell })
        }
        (None, moves) => Board::fair_openings(kind).any(|it| it.moves() == moves),
    }
}
