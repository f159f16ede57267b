//! The board, cell by cell.

use noughts_core::room::Stage;
use noughts_games::rules::{Board, Cell, Kind, Line, Mark, Outcome};

use super::drawing::pen::{self, UNIT};
use super::drawing::{Note, Square, drawing};
use super::phrase::{Phrase, fill};
use super::table::Table;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid {
    pub kind: Kind,
    /// Row by row.
    pub squares: Vec<Square>,
    /// The mark that a tap would place, or that is on its way.
    pub next: Option<Mark>,
    pub is_won: bool,
    /// SVGs, beneath the marks and above them.
    pub underlay: String,
    pub overlay: String,
    /// The top left of the three by three cells that the keys 1 to 9 take.
    pub keypad: Option<Cell>,
}

impl Grid {
    pub(super) fn of(table: &Table, aim: Option<Cell>, refused: Option<Cell>) -> Grid {
        let (board, drawing) = (&table.board, drawing(table.board.kind()));
        let mut under = match table.stage {
            Stage::Turn(_) => drawing.underlay(board),
            _ => String::new(),
        };
        under.extend(aim.map(|cell| crosshairs(board, cell)));
        let svg = |markup: &str| pen::svg("lines", board.side() * UNIT, markup);
        let mut squares: Vec<_> = board.cells().map(|cell| square(table, aim, cell)).collect();
        if let Some(square) = refused.and_then(|cell| squares.get_mut(cell.index())) {
            square.note = Note::Refused;
        }
        Grid {
            kind: board.kind(),
            squares,
            next: (table.can.play || table.sent.or(table.hint).is_some()).then(|| board.turn()),
            is_won: winning_line(board).is_some(),
            underlay: svg(&under),
            overlay: svg(&overlay(board)),
            keypad: drawing.keypad(board),
        }
    }

    /// With the computer's suggestion for one side, if it has one.
    pub(super) fn advising(mut self, advice: Option<(Cell, Mark)>) -> Grid {
        if let Some((cell, mark)) = advice
            && let Some(square) = self.squares.get_mut(cell.index())
        {
            (square.note, self.next) = (Note::Advised, Some(mark));
        }
        self
    }

    /// Cells in each row and column.
    pub fn side(&self) -> usize {
        self.kind.rules().side()
    }

    /// What a screen reader calls the cell at `index`.
    pub fn label(&self, index: usize) -> String {
        label(
            self.squares[index],
            [index / self.side(), index % self.side()],
        )
    }
}

fn square(table: &Table, aim: Option<Cell>, cell: Cell) -> Square {
    let board = &table.board;
    let mark = board.mark(cell);
    let mut square = Square {
        mark,
        note: match winning_line(board) {
            Some(line) if is_in(board, line, cell) => Note::Won,
            Some(_) if mark.is_some() => Note::Idle,
            _ if board.moves().last() == Some(&cell) => Note::Last,
            _ if table.sent == Some(cell) => Note::Sent,
            _ if table.hint == Some(cell) => Note::Hint,
            _ if aim == Some(cell) => Note::Aimed,
            _ => Note::Plain,
        },
        is_legal: table.can.play && board.check(cell).is_ok(),
        label: Square::LABEL,
    };
    drawing(board.kind()).dress(board, cell, &mut square);
    square
}

/// Markup above the marks.
pub fn overlay(board: &Board) -> String {
    let strike = winning_line(board).map(|line| strike(board, line));
    drawing(board.kind()).overlay(board) + &strike.unwrap_or_default()
}

/// Such as `c3`.
pub fn coordinate(board: &Board, cell: Cell) -> String {
    pen::coordinate(board.place(cell))
}

/// What a cell that has been touched once needs.
pub fn aiming(board: &Board, cell: Cell) -> String {
    fill(
        Phrase("Tap {0} again to play."),
        &[&coordinate(board, cell).as_str()],
    )
}

fn winning_line(board: &Board) -> Option<Line> {
    match board.outcome()? {
        Outcome::Won { line, .. } => Some(line),
        Outcome::Draw => None,
    }
}

/// The cells of a line are evenly spaced by their numbers.
fn is_in(board: &Board, line: Line, cell: Cell) -> bool {
    let [[top, left], [bottom, right]] = line.map(|end| board.place(end));
    let steps = top.abs_diff(bottom).max(left.abs_diff(right));
    let [first, last] = line.map(Cell::index);
    (0..=steps).any(|step| first * (steps - step) + last * step == cell.index() * steps)
}

/// Through the winning line, and a little beyond the centres of its ends.
fn strike(board: &Board, line: Line) -> String {
    let overshoot = drawing(board.kind()).overshoot();
    let end = |here: usize, there: usize| {
        here * UNIT + UNIT / 2 + overshoot * usize::from(here > there)
            - overshoot * usize::from(here < there)
    };
    let [[top, left], [bottom, right]] = line.map(|end| board.place(end));
    let ends = [
        end(left, right),
        end(top, bottom),
        end(right, left),
        end(bottom, top),
    ];
    let [x1, y1, x2, y2] = ends;
    format!(r#"<path class="strike" pathLength="1" d="M{x1} {y1}L{x2} {y2}"/>"#)
}

/// The row and the column of a cell that a finger would hide.
fn crosshairs(board: &Board, cell: Cell) -> String {
    let [y, x] = board.place(cell).map(|n| n * UNIT + UNIT / 2);
    let size = board.side() * UNIT;
    pen::path("aim", &format!("M0 {y}h{size}M{x} 0v{size}"))
}

fn label(square: Square, [row, column]: [usize; 2]) -> String {
    let content = match square.mark {
        Some(mark) => mark.as_str().into(),
        None if square.note == Note::Hint => Phrase("your first move").text(),
        None if square.note == Note::Advised => Phrase("the computer's choice").text(),
        None => Phrase("empty").text(),
    };
    fill(
        square.label,
        &[&(row as u32 + 1), &(column as u32 + 1), &content.as_str()],
    )
}

/// The last move, and where that leaves this player to go, for screen readers.
pub fn spoken(table: &Table) -> String {
    let board = &table.board;
    let Some(&last) = board.moves().last() else {
        return String::new();
    };
    let last = label(square(table, None, last), board.place(last));
    let direction = drawing(board.kind()).direction(board);
    match table.can.play && !direction.is_empty() {
        true => fill(Phrase("{0}. {1}"), &[&last.as_str(), &direction.as_str()]),
        false => last,
    }
}

/// Why `cell` cannot be played, unless it can.
pub fn refusal(table: &Table, cell: Cell) -> Option<Phrase> {
    let board = &table.board;
    Some(match table.stage {
        Stage::Waiting => Phrase("The game starts once you have someone to play."),
        Stage::Over { .. } => Phrase("The game is over."),
        _ if board.mark(cell).is_some() => Phrase("That square is taken."),
        _ if table.can.play => {
            board.check(cell).err()?;
            drawing(board.kind()).hint(board).unwrap_or_default()
        }
        _ if table.seat.is_none() => Phrase("You're watching this game."),
        _ => Phrase("It isn't your turn."),
    })
}
