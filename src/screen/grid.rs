//! The board, cell by cell.

use super::phrase::fill;
use super::table::Table;
use crate::game::{Board, Cell, Line, Mark, Outcome};

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// Row by row.
    pub squares: Vec<Square>,
    /// The mark that a tap would place, or that is on its way.
    pub next: Option<Mark>,
    pub line: Option<Line>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Square {
    pub mark: Option<Mark>,
    /// How it stands out: `won`, `idle`, `last` or `sent`.
    pub note: &'static str,
    pub label: String,
}

impl Grid {
    pub(super) fn of(table: &Table) -> Grid {
        let board = table.board;
        let line = match board.outcome() {
            Some(Outcome::Won { line, .. }) => Some(line),
            _ => None,
        };
        let square = |cell| Square {
            mark: board.mark(cell),
            note: match line {
                Some(line) if line.contains(&cell) => "won",
                Some(_) => "idle",
                None if board.moves().last() == Some(&cell) => "last",
                None if table.sent == Some(cell) => "sent",
                None => "",
            },
            label: label(board, cell),
        };
        Grid {
            squares: Cell::all().map(square).collect(),
            next: (table.can.play || table.sent.is_some()).then(|| board.turn()),
            line,
        }
    }
}

pub fn label(board: Board, cell: Cell) -> String {
    let (row, column) = (cell.row() as u32 + 1, cell.column() as u32 + 1);
    match board.mark(cell) {
        Some(mark) => fill("Row {0}, column {1}: {2}", &[&row, &column, &mark.as_str()]),
        None => fill("Row {0}, column {1}: empty", &[&row, &column]),
    }
}
