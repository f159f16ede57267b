//! Marks on a square grid, with no rules yet.

use serde::{Deserialize, Serialize};

/// A side. X moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Mark {
    X,
    O,
}

impl Mark {
    pub const BOTH: [Mark; 2] = [Mark::X, Mark::O];

    pub fn other(self) -> Mark {
        match self {
            Mark::X => Mark::O,
            Mark::O => Mark::X,
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Mark::X => "X",
            Mark::O => "O",
        }
    }

    /// Who makes the move at this position in a game, counting from 0.
    pub fn of_ply(ply: usize) -> Mark {
        Mark::BOTH[ply % 2]
    }
}

/// Numbered row by row across the whole board, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell(pub u8);

impl Cell {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The two ends of the line that won a game.
pub type Line = [Cell; 2];

/// How a game ended on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Won { by: Mark, line: Line },
    Draw,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    side: usize,
    moves: Vec<Cell>,
    marks: Vec<Option<Mark>>,
}

impl Position {
    pub(super) fn empty(side: usize) -> Position {
        let (moves, marks) = (Vec::new(), vec![None; side * side]);
        Position { side, moves, marks }
    }

    /// Cells in each row and column.
    pub fn side(&self) -> usize {
        self.side
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.marks.len() as u8).map(Cell)
    }

    /// The row and the column, from 0.
    pub fn place(&self, cell: Cell) -> [usize; 2] {
        [cell.index() / self.side, cell.index() % self.side]
    }

    pub fn mark(&self, cell: Cell) -> Option<Mark> {
        *self.marks.get(cell.index())?
    }

    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// How many moves have been made, which is also the number of the next one.
    pub fn ply(&self) -> u8 {
        self.moves.len() as u8
    }

    /// Who moves next, if the game goes on.
    pub fn turn(&self) -> Mark {
        Mark::of_ply(self.moves.len())
    }

    /// A win, if the last move has made a line of at least `length`.
    pub(super) fn win(&self, length: usize) -> Option<Outcome> {
        let (last, by) = (*self.moves.last()?, self.turn().other());
        for [down, across] in [[0, 1], [1, 0], [1, 1], [1, -1]] {
            let (from, before) = self.run(last, -down, -across);
            let (to, after) = self.run(last, down, across);
            if before + 1 + after >= length {
                let line = [from, to];
                return Some(Outcome::Won { by, line });
            }
        }
        None
    }

    pub(super) fn draw_after(&self, moves: usize) -> Option<Outcome> {
        (self.moves.len() == moves).then_some(Outcome::Draw)
    }

    pub(super) fn put(&mut self, cell: Cell, vanishing: Option<Cell>) {
        self.marks[cell.index()] = Some(self.turn());
        self.moves.push(cell);
        if let Some(gone) = vanishing {
            self.marks[gone.index()] = None;
        }
    }

    /// The last of the like marks that follow `start` in one direction, and how many they are.
    fn run(&self, start: Cell, down: isize, across: isize) -> (Cell, usize) {
        let [mut row, mut column] = self.place(start);
        let (mut end, mut count) = (start, 0);
        loop {
            row = row.wrapping_add_signed(down);
            column = column.wrapping_add_signed(across);
            let is_inside = row < self.side && column < self.side;
            match is_inside.then(|| Cell((row * self.side + column) as u8)) {
                Some(next) if self.mark(next) == self.mark(start) => {
                    (end, count) = (next, count + 1)
                }
                _ => return (end, count),
            }
        }
    }
}
