//! Nine small boards in a grid. The cell played picks the small board for the reply.

use super::position::{Cell, Mark, Outcome, Position};
use super::variant::Rules;

/// The lines of a grid of nine, with a bit for each cell, row by row.
pub const LINES: [u16; 8] = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

pub struct Ultimate;

/// How a small board stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Small {
    Open,
    Won(Mark),
    /// It counts for nobody.
    Full,
}

/// The small board that a cell is in, and its place there. Both go row by row from 0.
pub fn split(cell: Cell) -> [u8; 2] {
    let (row, column) = (cell.0 / 9, cell.0 % 9);
    [row / 3 * 3 + column / 3, row % 3 * 3 + column % 3]
}

pub fn join(board: u8, place: u8) -> Cell {
    Cell(board / 3 * 27 + board % 3 * 3 + place / 3 * 9 + place % 3)
}

pub fn small(position: &Position, board: u8) -> Small {
    let mut held = [0; 2];
    for place in 0..9 {
        if let Some(mark) = position.mark(join(board, place)) {
            held[mark as usize] |= 1 << place;
        }
    }
    match held {
        [x, _] if line_in(x).is_some() => Small::Won(Mark::X),
        [_, o] if line_in(o).is_some() => Small::Won(Mark::O),
        [x, o] if x | o == 0o777 => Small::Full,
        _ => Small::Open,
    }
}

/// The small board that must be played in, unless any open one will do.
pub fn sent_to(position: &Position) -> Option<u8> {
    let [_, place] = split(*position.moves().last()?);
    (small(position, place) == Small::Open).then_some(place)
}

fn line_in(held: u16) -> Option<u16> {
    LINES.into_iter().find(|line| line & !held == 0)
}

impl Rules for Ultimate {
    fn side(&self) -> usize {
        9
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        let [last, _] = split(*position.moves().last()?);
        if small(position, last) == Small::Open {
            return None;
        }
        let by = position.turn().other();
        let (mut won, mut is_any_open) = (0, false);
        for board in 0..9 {
            let small = small(position, board);
            won |= u16::from(small == Small::Won(by)) << board;
            is_any_open |= small == Small::Open;
        }
        let Some(line) = line_in(won) else {
            return (!is_any_open).then_some(Outcome::Draw);
        };
        let line = [line.trailing_zeros(), line.ilog2()].map(|board| join(board as u8, 4));
        Some(Outcome::Won { by, line })
    }

    fn allows(&self, position: &Position, cell: Cell) -> bool {
        let [board, _] = split(cell);
        match sent_to(position) {
            Some(sent_to) => board == sent_to,
            None => small(position, board) == Small::Open,
        }
    }
}
