//! Marks, cells and the board, as types that cannot hold an illegal game.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

const CELLS: usize = Board::SIDE * Board::SIDE;
const LINES: [[u8; 3]; 8] = [
    [0, 1, 2],
    [3, 4, 5],
    [6, 7, 8],
    [0, 3, 6],
    [1, 4, 7],
    [2, 5, 8],
    [0, 4, 8],
    [2, 4, 6],
];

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

/// A square of the board, numbered row by row from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Cell(u8);

impl Cell {
    pub fn all() -> impl Iterator<Item = Cell> {
        (0..CELLS as u8).map(Cell)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn row(self) -> usize {
        self.index() / Board::SIDE
    }

    pub fn column(self) -> usize {
        self.index() % Board::SIDE
    }
}

impl TryFrom<u8> for Cell {
    type Error = IllegalMove;

    fn try_from(index: u8) -> Result<Cell, IllegalMove> {
        if usize::from(index) < CELLS {
            Ok(Cell(index))
        } else {
            Err(IllegalMove::OutOfRange)
        }
    }
}

/// The cells that won a game, from one end to the other.
pub type Line = [Cell; 3];

/// How a game ended on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won { by: Mark, line: Line },
    Draw,
}

/// Why the rules refuse a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    OutOfRange,
    Taken,
    GameOver,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            IllegalMove::OutOfRange => "no such cell",
            IllegalMove::Taken => "the cell is taken",
            IllegalMove::GameOver => "the game is over",
        })
    }
}

/// A legal game, kept as its moves in order. Marks, turn and outcome are worked out from them,
/// and decoding replays them, so no peer can send a board that the rules could not reach.
///
/// ```
/// use noughts::game::{Board, Cell, IllegalMove, Mark};
///
/// let centre = Cell::try_from(4)?;
/// let board = Board::default().play(centre)?;
/// assert_eq!(board.mark(centre), Some(Mark::X));
/// assert_eq!(board.play(centre), Err(IllegalMove::Taken));
/// # Ok::<(), IllegalMove>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    moves: [Cell; CELLS],
    played: u8,
}

impl Default for Board {
    fn default() -> Board {
        Board {
            moves: [Cell(0); CELLS],
            played: 0,
        }
    }
}

impl Board {
    /// Cells in each row and column.
    pub const SIDE: usize = 3;

    pub fn moves(&self) -> &[Cell] {
        &self.moves[..self.played.into()]
    }

    /// How many moves have been made, which is also the number of the next one.
    pub fn ply(&self) -> u8 {
        self.played
    }

    pub fn mark(&self, cell: Cell) -> Option<Mark> {
        let ply = self.moves().iter().position(|&played| played == cell)?;
        Some(Mark::of_ply(ply))
    }

    /// Who moves next, if the game goes on.
    pub fn turn(&self) -> Mark {
        Mark::of_ply(self.played.into())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        // Play stops at the first line, so only the last mover can have one.
        let by = self.turn().other();
        let mut held = 0_u16;
        for cell in self.moves().iter().rev().step_by(2) {
            held |= 1 << cell.0;
        }
        let complete = |line: &&[u8; 3]| line.iter().all(|cell| held & (1 << cell) != 0);
        match LINES.iter().find(complete) {
            Some(line) => Some(Outcome::Won {
                by,
                line: line.map(Cell),
            }),
            None => (self.moves().len() == CELLS).then_some(Outcome::Draw),
        }
    }

    /// The board after the side to move takes `cell`.
    ///
    /// # Errors
    /// If the game is over or the cell is taken.
    pub fn play(mut self, cell: Cell) -> Result<Board, IllegalMove> {
        if self.outcome().is_some() {
            return Err(IllegalMove::GameOver);
        }
        if self.mark(cell).is_some() {
            return Err(IllegalMove::Taken);
        }
        self.moves[usize::from(self.played)] = cell;
        self.played += 1;
        Ok(self)
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.moves().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
        Vec::<Cell>::deserialize(deserializer)?
            .into_iter()
            .try_fold(Board::default(), Board::play)
            .map_err(D::Error::custom)
    }
}
