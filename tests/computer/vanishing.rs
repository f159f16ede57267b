//! Vanishing's solution, against one that is found forwards and through the real rules.

use std::collections::HashMap;

use fastrand::Rng;
use noughts_games::engine::{Level, marks_to_end};
use noughts_games::rules::{Board, Cell, Kind, Mark};

use crate::people::adult;
use crate::play::{at_random, computer, play_on, winner};

/// By the marks on the board, oldest first, and the moves allowed.
#[derive(Default)]
pub struct Solver(HashMap<(Vec<Cell>, u8), bool>);

impl Solver {
    /// Whether the game can be forced to end within this many marks, by the side that would make
    /// the last of them.
    fn ends_within(&mut self, board: &Board, marks: u8) -> bool {
        if winner(board).is_some() || marks == 0 {
            return winner(board).is_some() && marks.is_multiple_of(2);
        }
        let moves = board.moves();
        let key = (moves[moves.len().saturating_sub(6)..].to_vec(), marks);
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let mut replies = board.legal_moves();
        let ends = |cell| self.ends_within(&board.play(cell).unwrap(), marks - 1);
        let ends = if marks % 2 == 1 {
            replies.any(ends)
        } else {
            replies.all(ends)
        };
        self.0.insert(key, ends);
        ends
    }

    pub fn marks_to_end(&mut self, board: &Board, most: u8) -> Option<u8> {
        (0..=most).find(|&marks| self.ends_within(board, marks))
    }
}

#[test]
fn x_wins_in_13_marks_and_only_from_an_edge() {
    let (mut solver, empty) = (Solver::default(), Board::new(Kind::Vanishing));
    assert_eq!(solver.marks_to_end(&empty, 13), Some(13));
    assert_eq!(marks_to_end(&empty), Some(13));
    for cell in empty.cells() {
        let (opened, left) = (empty.play(cell).unwrap(), (cell.0 % 2 == 1).then_some(12));
        assert_eq!(solver.marks_to_end(&opened, 18), left, "{cell:?}");
        assert_eq!(marks_to_end(&opened), left, "{cell:?}");
    }
}

#[test]
fn the_two_solvers_agree_throughout_random_games() {
    let mut solver = Solver::default();
    for seed in 0..30 {
        let end = play_on(
            Board::new(Kind::Vanishing),
            [&at_random; 2],
            &mut Rng::with_seed(seed),
        );
        for ply in 0..=end.moves().len().min(30) {
            let board = Board::replay(Kind::Vanishing, &end.moves()[..ply]).unwrap();
            let expected = marks_to_end(&board).filter(|&marks| marks <= 9);
            assert_eq!(solver.marks_to_end(&board, 9), expected, "{board:?}");
        }
    }
}

#[test]
fn hard_wins_as_x_within_13_marks() {
    let hard = computer(Level::Hard);
    for seed in 0..20 {
        for players in [[&hard as _, &hard as _], [&hard as _, &adult as _]] {
            let end = play_on(
                Board::new(Kind::Vanishing),
                players,
                &mut Rng::with_seed(seed),
            );
            assert!(winner(&end) == Some(Mark::X) && end.ply() <= 13, "{end:?}");
        }
    }
}
