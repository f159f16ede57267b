//! Turning and reflecting a board.

use noughts_games::rules::{Board, Cell, Mark};

/// All eight, the board itself first.
pub fn images(board: &Board) -> impl Iterator<Item = Board> {
    let side = board.side();
    let flip = move |n: usize, is_flipped: bool| if is_flipped { side - 1 - n } else { n };
    (0..8).filter_map(move |symmetry: usize| {
        let image = |&cell: &Cell| {
            let [row, column] = board.place(cell);
            let mut place = [
                flip(row, symmetry & 1 != 0),
                flip(column, symmetry & 2 != 0),
            ];
            place.swap(0, symmetry / 4);
            Cell((place[0] * side + place[1]) as u8)
        };
        let moves: Vec<Cell> = board.moves().iter().map(image).collect();
        Board::replay(board.kind(), &moves).ok()
    })
}

/// The same for positions whose marks are images of each other.
pub fn shape(board: &Board) -> Option<Vec<Option<Mark>>> {
    let marks = |image: Board| image.cells().map(|cell| image.mark(cell)).collect();
    images(board).map(marks).min()
}
