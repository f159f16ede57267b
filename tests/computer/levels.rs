//! What each level is for, at every game.

use std::collections::HashSet;

use fastrand::Rng;
use noughts_games::engine::Level;
use noughts_games::rules::{Board, Cell, Kind};

use crate::people::{adult, child};
use crate::play::{answer, at_random, computer, play_on, score, winner};

fn assert_each_level_beats_the_last(kind: Kind) {
    for pair in Level::ALL.windows(2) {
        let score = score(kind, [&computer(pair[1]), &computer(pair[0])], 100);
        println!(
            "{kind:?}: {:?} scores {score}% against {:?}",
            pair[1], pair[0]
        );
        assert!(score >= 70);
    }
}

#[test]
fn each_level_beats_the_last_at_classic() {
    assert_each_level_beats_the_last(Kind::Classic);
}

#[test]
fn each_level_beats_the_last_at_ultimate() {
    assert_each_level_beats_the_last(Kind::Ultimate);
}

#[test]
fn each_level_beats_the_last_at_five() {
    assert_each_level_beats_the_last(Kind::Five);
}

#[test]
fn each_level_beats_the_last_at_vanishing() {
    assert_each_level_beats_the_last(Kind::Vanishing);
}

#[test]
fn easy_loses_to_a_child_who_looks_for_lines() {
    for kind in Kind::ALL {
        let score = score(kind, [&computer(Level::Easy), &child], 100);
        println!("{kind:?}: Easy scores {score}% against the child");
        assert!(score <= 30);
    }
}

#[test]
fn medium_is_a_fair_game_for_an_adult() {
    for kind in Kind::ALL {
        let score = score(kind, [&computer(Level::Medium), &adult], 100);
        println!("{kind:?}: Medium scores {score}% against the adult");
        assert!((25..=75).contains(&score));
    }
}

#[test]
fn every_level_takes_a_win_that_it_is_given() {
    for kind in Kind::ALL {
        let game = |seed| play_on(Board::new(kind), [&at_random; 2], &mut Rng::with_seed(seed));
        for end in (0..).map(game).filter(|it| winner(it).is_some()).take(20) {
            let before = Board::replay(kind, end.moves().split_last().unwrap().1).unwrap();
            for level in Level::ALL {
                let after = before.play(answer(&before, level, 0, 0).unwrap()).unwrap();
                assert_eq!(winner(&after), winner(&end), "{level:?} in {end:?}");
                assert_eq!(answer(&end, level, 0, 0), None);
            }
        }
    }
}

#[test]
fn every_level_varies_its_opening_and_its_reply() {
    for (kind, level) in Kind::ALL
        .into_iter()
        .flat_map(|it| Level::ALL.map(|level| (it, level)))
    {
        let empty = Board::new(kind);
        let centre = empty.cells().nth(empty.side().pow(2) / 2).unwrap();
        for board in [empty.play(centre).unwrap(), empty] {
            let cells: HashSet<_> = (0..12)
                .map(|seed| answer(&board, level, seed, 1_500))
                .collect();
            assert!(
                cells.len() >= 3,
                "{level:?} at {kind:?} plays only {cells:?}"
            );
        }
    }
}

#[test]
fn every_level_has_a_move_however_crowded_the_board() {
    for kind in Kind::ALL {
        let game = |seed| {
            play_on(
                Board::new(kind),
                [&avoiding_wins; 2],
                &mut Rng::with_seed(seed),
            )
        };
        for end in (0..3).map(game) {
            for ply in (0..end.moves().len()).rev().step_by(3).take(10) {
                let board = Board::replay(kind, &end.moves()[..ply]).unwrap();
                for level in Level::ALL {
                    assert_eq!(board.check(answer(&board, level, 0, 500).unwrap()), Ok(()));
                }
            }
        }
    }
}

fn avoiding_wins(board: &Board, rng: &mut Rng) -> Cell {
    let tries = std::iter::repeat_with(|| at_random(board, rng)).take(20);
    let goes_on = |&cell: &Cell| winner(&board.play(cell).unwrap()).is_none();
    { tries }
        .find(goes_on)
        .or(board.legal_moves().next())
        .unwrap()
}
