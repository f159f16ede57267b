//! The book of fair openings. `./run openings GAMES STEPS` measures Five in a row's.

use noughts_games::engine::marks_to_end;
use noughts_games::rules::{Board, Kind, Mark};

use crate::vanishing::Solver;

#[test]
fn x_is_to_move_in_every_opening_and_only_the_games_that_x_wins_have_any() {
    for kind in Kind::ALL {
        let book: Vec<Board> = Board::fair_openings(kind).collect();
        let is_needed = matches!(kind, Kind::Five | Kind::Vanishing);
        assert_eq!(book.len() > 1, is_needed, "{kind:?}");
        for board in book {
            assert_eq!((board.turn(), board.outcome()), (Mark::X, None));
        }
    }
}

#[test]
fn every_opening_of_vanishing_is_a_draw_by_both_solvers() {
    let mut solver = Solver::default();
    for board in Board::fair_openings(Kind::Vanishing) {
        assert_eq!(marks_to_end(&board), None, "{board:?}");
        assert_eq!(solver.marks_to_end(&board, 18), None, "{board:?}");
    }
}
