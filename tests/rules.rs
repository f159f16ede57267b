//! The whole game tree, walked through the real rules.

use std::collections::HashSet;

use noughts::game::{Board, Cell, IllegalMove, Mark, Outcome};

#[derive(Default)]
struct Tally {
    x_wins: u32,
    o_wins: u32,
    draws: u32,
    positions: HashSet<Vec<Option<Mark>>>,
}

fn walk(board: Board, tally: &mut Tally) {
    let marks = Cell::all().map(|cell| board.mark(cell)).collect();
    tally.positions.insert(marks);
    match board.outcome() {
        Some(Outcome::Won { by: Mark::X, .. }) => tally.x_wins += 1,
        Some(Outcome::Won { by: Mark::O, .. }) => tally.o_wins += 1,
        Some(Outcome::Draw) => tally.draws += 1,
        None => {}
    }
    for next in Cell::all().filter_map(|cell| board.play(cell).ok()) {
        walk(next, tally);
    }
}

#[test]
fn the_game_tree_has_the_known_size() {
    let mut tally = Tally::default();
    walk(Board::default(), &mut tally);
    assert_eq!(tally.x_wins, 131_184);
    assert_eq!(tally.o_wins, 77_904);
    assert_eq!(tally.draws, 46_080);
    assert_eq!(tally.x_wins + tally.o_wins + tally.draws, 255_168);
    assert_eq!(tally.positions.len(), 5_478);
}

#[test]
fn a_cell_off_the_board_cannot_be_made() {
    assert_eq!(Cell::try_from(9), Err(IllegalMove::OutOfRange));
}

#[test]
fn only_legal_games_decode() {
    let decode = |bytes: &[u8]| postcard::from_bytes::<Board>(bytes).ok();
    assert_eq!(decode(&[2, 4, 0]).map(|board| board.ply()), Some(2));
    assert_eq!(decode(&[2, 4, 4]), None, "one cell twice");
    assert_eq!(decode(&[1, 200]), None, "a cell off the board");
    assert_eq!(decode(&[6, 0, 3, 1, 4, 2, 5]), None, "a move after a win");
}
