//! The board, cell by cell.

use super::phrase::fill;
use super::table::Table;
use crate::game::{Board, Cell, Line, Mark, Outcome};
use crate::room::Stage;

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
    pub is_legal: bool,
    pub label: String,
}

impl Grid {
    pub(super) fn of(table: &Table) -> Grid {
        let board = &table.board;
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
            is_legal: table.can.play && board.play(cell).is_ok(),
            label: label(board, cell),
        };
        Grid {
            squares: board.cells().map(square).collect(),
            next: (table.can.play || table.sent.is_some()).then(|| board.turn()),
            line,
        }
    }
}

pub fn label(board: &Board, cell: Cell) -> String {
    let (row, column) = board.place(cell).map(|n| n as u32 + 1).into();
    match board.mark(cell) {
        Some(mark) => fill("Row {0}, column {1}: {2}", &[&row, &column, &mark.as_str()]),
        None => fill("Row {0}, column {1}: empty", &[&row, &column]),
    }
}

/// Why `cell` cannot be played, unless it can.
pub fn refusal(table: &Table, cell: Cell) -> Option<String> {
    let phrase = match table.stage {
        Stage::Waiting => "The game hasn't started.",
        Stage::Over { .. } => "The game is over.",
        _ if table.board.mark(cell).is_some() => "Row {0}, column {1} is taken.",
        _ if table.can.play => return None,
        _ if table.seat.is_none() => "You're watching this game.",
        _ => "It isn't your turn.",
    };
    Some(fill(
        phrase,
        &[
            &(table.board.place(cell)[0] as u32 + 1),
            &(table.board.place(cell)[1] as u32 + 1),
        ],
    ))
}
