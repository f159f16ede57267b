//! Classic, against every sequence of moves and with every choice it might make.

use std::collections::HashSet;

use noughts_games::engine::Level;
use noughts_games::engine::classic::best_moves;
use noughts_games::rules::{Board, Cell, Mark, Outcome};

use crate::play::answer;

#[derive(Debug, Default)]
struct Record {
    wins: u32,
    draws: u32,
    losses: u32,
}

fn record(level: Level, computer: Mark) -> Record {
    let mut record = Record::default();
    let mut open = vec![Board::default()];
    while let Some(board) = open.pop() {
        match board.outcome() {
            Some(Outcome::Won { by, .. }) if by == computer => record.wins += 1,
            Some(Outcome::Won { .. }) => record.losses += 1,
            Some(Outcome::Draw) => record.draws += 1,
            None if board.turn() == computer => {
                let moves = best_moves(&board, level);
                assert!(!moves.is_empty(), "no move after {:?}", board.moves());
                open.extend(moves.iter().map(|&cell| board.play(cell).unwrap()));
            }
            None => open.extend(board.legal_moves().map(|cell| board.play(cell).unwrap())),
        }
    }
    record
}

fn after(moves: &[u8]) -> Board {
    let play = |board: Board, &index| board.play(Cell(index)).unwrap();
    moves.iter().fold(Board::default(), play)
}

fn best(level: Level, moves: &[u8]) -> Vec<usize> {
    let cells = best_moves(&after(moves), level);
    cells.into_iter().map(Cell::index).collect()
}

#[test]
fn unbeatable_loses_no_game_as_either_mark() {
    for mark in Mark::BOTH {
        let record = record(Level::Hard, mark);
        assert_eq!(record.losses, 0, "as {mark:?}");
        assert!(record.wins > 0 && record.draws > 0, "{record:?}");
    }
}

#[test]
fn the_other_levels_can_be_beaten_as_either_mark() {
    for mark in Mark::BOTH {
        assert!(record(Level::Easy, mark).losses > 0);
        assert!(record(Level::Medium, mark).losses > 0);
    }
}

#[test]
fn every_level_wins_at_once_rather_than_block() {
    for level in Level::ALL {
        assert_eq!(best(level, &[0, 3, 1, 4]), [2], "{level:?}");
    }
}

#[test]
fn medium_blocks_where_easy_may_not() {
    assert_eq!(best(Level::Medium, &[0, 4, 1]), [2]);
    assert_eq!(best(Level::Easy, &[0, 4, 1]), [2, 3, 5, 6, 7, 8]);
}

#[test]
fn only_unbeatable_sees_a_fork_coming() {
    assert_eq!(best(Level::Hard, &[0, 4, 8]), [1, 3, 5, 7]);
    assert_eq!(best(Level::Medium, &[0, 4, 8]), [1, 2, 3, 5, 6, 7]);
}

#[test]
fn luck_varies_the_opening_and_a_finished_game_has_no_move() {
    let opening = |seed| answer(&Board::default(), Level::Hard, seed, 0).unwrap();
    assert_eq!((0..100).map(opening).collect::<HashSet<_>>().len(), 9);
    for level in Level::ALL {
        assert_eq!(answer(&after(&[0, 3, 1, 4, 2]), level, 7, 0), None);
    }
}
