//! A position that the rules of its game have reached.

use std::ops::Deref;

use serde::{Serialize, Serializer};

use super::kind::Kind;
use super::position::{Cell, Outcome, Position};

/// Why the rules refuse a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    OutOfRange,
    Taken,
    /// The cell is empty, but this game's rules send the player elsewhere.
    NotHere,
    GameOver,
}

/// A legal game. It travels as its moves and is replayed on arrival, so no peer can send a board
/// that the rules could not reach.
///
/// ```
/// use noughts_games::rules::{Board, Cell, IllegalMove, Kind, Mark};
///
/// let board = Board::new(Kind::Classic).play(Cell(4))?;
/// assert_eq!(board.mark(Cell(4)), Some(Mark::X));
/// assert_eq!(board.play(Cell(4)), Err(IllegalMove::Taken));
/// # Ok::<(), IllegalMove>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Board {
    kind: Kind,
    position: Position,
    outcome: Option<Outcome>,
}

impl Board {
    pub fn new(kind: Kind) -> Board {
        Board {
            kind,
            position: Position::empty(kind.rules().side()),
            outcome: None,
        }
    }

    /// # Errors
    /// At the first move that is not legal.
    pub fn replay(kind: Kind, moves: &[Cell]) -> Result<Board, IllegalMove> {
        let mut board = Board::new(kind);
        for &cell in moves {
            board.push(cell)?;
        }
        Ok(board)
    }

    /// The positions that a game of this kind may start from to be fair. Most kinds need none.
    pub fn fair_openings(kind: Kind) -> impl Iterator<Item = Board> {
        kind.rules()
            .fair_openings()
            .iter()
            .filter_map(move |cells| {
                let moves: Vec<Cell> = cells.iter().copied().map(Cell).collect();
                Board::replay(kind, &moves).ok()
            })
    }

    /// As it was after `ply` moves.
    #[must_use]
    pub fn rewound(&self, ply: u8) -> Board {
        let moves = &self.moves()[..ply.min(self.ply()).into()];
        Board::replay(self.kind, moves).unwrap_or_else(|_| self.clone())
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// # Errors
    /// If the side to move may not take `cell`.
    pub fn check(&self, cell: Cell) -> Result<(), IllegalMove> {
        Err(match cell.index() {
            _ if self.outcome.is_some() => IllegalMove::GameOver,
            index if index >= self.side() * self.side() => IllegalMove::OutOfRange,
            _ if self.mark(cell).is_some() => IllegalMove::Taken,
            _ if !self.kind.rules().allows(self, cell) => IllegalMove::NotHere,
            _ => return Ok(()),
        })
    }

    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| self.check(cell).is_ok())
    }

    /// Those that win at once.
    pub fn winning_moves(&self) -> impl Iterator<Item = Cell> {
        let is_won = |next: Board| matches!(next.outcome, Some(Outcome::Won { .. }));
        self.legal_moves()
            .filter(move |&cell| self.play(cell).is_ok_and(is_won))
    }

    /// The board after the side to move takes `cell`.
    ///
    /// # Errors
    /// If they may not.
    pub fn play(&self, cell: Cell) -> Result<Board, IllegalMove> {
        let mut next = self.clone();
        next.push(cell)?;
        Ok(next)
    }

    fn push(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        self.check(cell)?;
        let rules = self.kind.rules();
        self.position.put(cell, rules.vanishing(&self.position));
        self.outcome = rules.outcome(&self.position);
        Ok(())
    }
}

impl Default for Board {
    fn default() -> Board {
        Board::new(Kind::default())
    }
}

impl Deref for Board {
    type Target = Position;

    fn deref(&self) -> &Position {
        &self.position
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.moves().serialize(serializer)
    }
}
