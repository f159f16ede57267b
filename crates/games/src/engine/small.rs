//! The games on nine cells, as the solver walks them: by the rules themselves.

use super::solver::Tree;
use super::vanishing::marks_to_end;
use crate::rules::{Board, Cell, Kind};

pub struct Small {
    board: Board,
    earlier: Vec<Board>,
}

impl Small {
    pub fn of(board: &Board) -> Small {
        let (board, earlier) = (board.clone(), Vec::new());
        Small { board, earlier }
    }
}

impl Tree for Small {
    /// The last nine moves hold all that is on the board, and the order in which it vanishes.
    fn key(&self) -> u64 {
        let last = self.board.moves().iter().rev().take(9);
        last.fold(self.board.ply().into(), |key, cell| {
            key << 4 | u64::from(cell.0)
        })
    }

    fn winning_cell(&self) -> Option<Cell> {
        self.board.winning_moves().next()
    }

    /// Vanishing goes round in circles, so only what its solution calls a win is followed.
    fn attacks(&self, moves: u8) -> Vec<Cell> {
        let is_won =
            |next: Board| marks_to_end(&next).is_some_and(|it| it % 2 == 0 && it / 2 < moves);
        let may_win = |&cell: &Cell| {
            self.board.kind() != Kind::Vanishing || self.board.play(cell).is_ok_and(is_won)
        };
        self.board.legal_moves().filter(may_win).collect()
    }

    fn defences(&self, _moves: u8) -> Vec<Cell> {
        self.board.legal_moves().collect()
    }

    fn play(&mut self, cell: Cell) {
        let next = self.board.play(cell).unwrap_or_else(|_| self.board.clone());
        self.earlier.push(std::mem::replace(&mut self.board, next));
    }

    fn undo(&mut self, _cell: Cell) {
        self.board = self.earlier.pop().unwrap_or_default();
    }
}
