//! Checks a proof by the rules alone, against every legal reply.

use noughts_games::engine::{Proof, prove};
use noughts_games::rules::{Board, Cell, Kind};

use crate::play::winner;

pub fn accepts(board: &Board, proof: &Proof, moves: u8) -> bool {
    let Some(next) = board.play(proof.cell).ok().filter(|_| moves > 0) else {
        return false;
    };
    if next.outcome().is_some() {
        return winner(&next) == Some(board.turn());
    }
    next.legal_moves().all(|reply| {
        let listed = proof.replies.iter().find(|it| it.0 == reply);
        let answer = listed.map(|it| &it.1).or(proof.otherwise.as_deref());
        answer.is_some_and(|it| accepts(&next.play(reply).unwrap(), it, moves - 1))
    })
}

pub fn is_proved(board: &Board, moves: u8) -> bool {
    prove(board, moves).is_some_and(|proof| accepts(board, &proof, moves))
}

#[test]
fn a_proof_that_is_too_long_has_a_gap_or_ignores_a_counter_attack_is_refused() {
    let five = |cells: &[u8]| {
        Board::replay(
            Kind::Five,
            &Vec::from_iter(cells.iter().map(|&it| Cell(it))),
        )
        .unwrap()
    };
    let open_three = five(&[111, 0, 112, 30, 113, 224]);
    let proof = prove(&open_three, 2).unwrap();
    assert!(accepts(&open_three, &proof, 2));
    assert!(!accepts(&open_three, &proof, 1));
    let (mut no_block, mut no_rest) = (proof.clone(), proof);
    no_block.replies.clear();
    no_rest.otherwise = None;
    assert!(!accepts(&open_three, &no_block, 2) && !accepts(&open_three, &no_rest, 2));

    let proof = prove(&open_three, 2).unwrap();
    let facing_a_four = five(&[111, 0, 112, 1, 113, 2, 200, 3]);
    assert!(!accepts(&facing_a_four, &proof, 2));
}
