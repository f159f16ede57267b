//! Positions in which X is to play and win.

#[rustfmt::skip]
mod list;

use crate::rules::{Board, Cell, Kind};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Its place among them all.
    pub index: usize,
    pub board: Board,
    /// X wins in this many moves, and in no fewer.
    pub moves: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Easy,
    Medium,
    Hard,
}

impl Grade {
    pub const ALL: [Grade; 3] = [Grade::Easy, Grade::Medium, Grade::Hard];

    fn of(moves: u8) -> Grade {
        match moves {
            ..=2 => Grade::Easy,
            3 => Grade::Medium,
            _ => Grade::Hard,
        }
    }
}

impl Puzzle {
    pub fn all() -> impl Iterator<Item = Puzzle> {
        (0..list::PUZZLES.len()).map(Puzzle::at)
    }

    /// `day` counts from 1 January 1970, by the player's own calendar.
    pub fn of_day(day: u32) -> Puzzle {
        Puzzle::at(day as usize)
    }

    /// The first of this game and grade that comes after `index`, going round.
    pub fn after(index: usize, kind: Kind, grade: Grade) -> Option<Puzzle> {
        let fits = |&index: &usize| {
            let (its_kind, moves, _) = list::PUZZLES[index % list::PUZZLES.len()];
            its_kind == kind && Grade::of(moves) == grade
        };
        (index + 1..=index + list::PUZZLES.len())
            .find(fits)
            .map(Puzzle::at)
    }

    pub fn grade(&self) -> Grade {
        Grade::of(self.moves)
    }

    fn at(index: usize) -> Puzzle {
        let index = index % list::PUZZLES.len();
        let (kind, moves, cells) = list::PUZZLES[index];
        let cells: Vec<Cell> = cells.iter().copied().map(Cell).collect();
        let board = Board::replay(kind, &cells).unwrap_or_default();
        Puzzle {
            index,
            board,
            moves,
        }
    }
}
