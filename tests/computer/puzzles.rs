//! Every puzzle, and the answer that the page is given to every first move.

use std::collections::BTreeSet;

use noughts_games::engine::{Ask, Defence, Query, Reply};
use noughts_games::puzzles::{Grade, Puzzle};
use noughts_games::rules::{Board, Kind, Mark};

use crate::checker::is_proved;
use crate::{minimax, windows};

#[allow(dead_code)]
#[path = "../../crates/games/examples/symmetry/mod.rs"]
mod symmetry;

fn wins_within(board: &Board, moves: u8) -> bool {
    match board.kind() {
        Kind::Five => windows::wins_within(board, moves),
        _ => minimax::wins_within(board, moves),
    }
}

#[test]
fn a_year_of_days_has_no_two_alike_and_each_game_has_its_grades() {
    let year: Vec<Puzzle> = (20_000..20_366).map(Puzzle::of_day).collect();
    let shapes =
        BTreeSet::from_iter(Puzzle::all().map(|it| (it.board.kind(), symmetry::shape(&it.board))));
    assert_eq!(shapes.len(), Puzzle::all().count());
    assert_eq!(
        BTreeSet::from_iter(year.iter().map(|it| it.index)).len(),
        366
    );
    assert!(
        year.iter()
            .filter(|it| it.board.kind() == Kind::Classic)
            .count()
            < 12
    );
    for (kind, grade) in Kind::ALL
        .into_iter()
        .flat_map(|kind| Grade::ALL.map(|it| (kind, it)))
    {
        let found = Puzzle::after(0, kind, grade).map(|it| (it.board.kind(), it.grade()));
        let exists = (kind, grade) != (Kind::Classic, Grade::Hard);
        assert_eq!(found, exists.then_some((kind, grade)));
    }
}

#[test]
fn each_has_a_proof_and_no_quicker_win() {
    for Puzzle {
        index,
        board,
        moves,
    } in Puzzle::all()
    {
        assert!(
            board.turn() == Mark::X && is_proved(&board, moves),
            "puzzle {index}"
        );
        assert!(
            wins_within(&board, moves) && !wins_within(&board, moves - 1),
            "puzzle {index}"
        );
    }
}

/// Tries every move. One puzzle in five is also followed to its end.
fn check_answers(index: usize, board: &Board, moves: u8) {
    let mut accepted = Vec::new();
    for next in board.legal_moves().map(|cell| board.play(cell).unwrap()) {
        let Some(Reply::Defence(Defence { cell, loses_in })) =
            Query::new(&next, Ask::Defend { moves: moves - 1 }).answer()
        else {
            assert!(next.outcome().is_some());
            continue;
        };
        let answered = next.play(cell).unwrap();
        if let Some(left) = loses_in {
            let is_lost = |reply| is_proved(&next.play(reply).unwrap(), left);
            assert!(
                left == moves - 1 && next.legal_moves().all(is_lost),
                "puzzle {index}: {next:?}"
            );
            accepted.push(answered);
        } else {
            assert!(
                !wins_within(&answered, moves - 1),
                "puzzle {index}: {answered:?}"
            );
        }
    }
    let last = accepted
        .pop()
        .unwrap_or_else(|| panic!("puzzle {index}: {board:?}"));
    if moves > 2 && index.is_multiple_of(5) {
        check_answers(index, &last, moves - 1);
    }
}

fn check_all(is_wanted: fn(Kind) -> bool) {
    for it in Puzzle::all().filter(|it| is_wanted(it.board.kind())) {
        check_answers(it.index, &it.board, it.moves);
    }
}

#[test]
fn every_move_that_wins_as_quickly_is_accepted_and_every_other_refuted() {
    check_all(|kind| kind != Kind::Five);
}

#[test]
fn every_move_at_five_in_a_row_is_judged_likewise() {
    check_all(|kind| kind == Kind::Five);
}
