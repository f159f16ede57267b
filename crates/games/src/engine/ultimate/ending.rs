//! Ultimate as the solver walks it: every move of both sides, which can finish only near the end.

use super::bits::{Bits, Fate, cell, step};
use crate::engine::solver::Tree;
use crate::rules::{Board, Cell};

pub struct Ending {
    bits: Bits,
    earlier: Vec<Bits>,
}

impl Ending {
    pub fn of(board: &Board) -> Ending {
        let (bits, earlier) = (Bits::of(board), Vec::new());
        Ending { bits, earlier }
    }

    /// Those that leave the other side the least choice come first.
    fn moves(&self) -> Vec<Cell> {
        let mut rated = Vec::new();
        self.bits.each_move(|step| {
            let mut next = self.bits;
            next.play(step);
            rated.push((next.count_moves(), cell(step)));
        });
        rated.sort_unstable();
        rated.into_iter().map(|(_, cell)| cell).collect()
    }
}

impl Tree for Ending {
    fn key(&self) -> u64 {
        self.bits.key()
    }

    fn winning_cell(&self) -> Option<Cell> {
        let mut found = None;
        if self.bits.has_winning_move() {
            self.bits.each_move(|step| {
                if { self.bits }.play(step) == Fate::Won {
                    found = Some(cell(step));
                }
            });
        }
        found
    }

    fn attacks(&self, moves: u8) -> Vec<Cell> {
        match self.bits.boards_wanted() <= moves.into() {
            true => self.moves(),
            false => Vec::new(),
        }
    }

    fn defences(&self, _moves: u8) -> Vec<Cell> {
        self.moves()
    }

    fn play(&mut self, cell: Cell) {
        self.earlier.push(self.bits);
        self.bits.play(step(cell));
    }

    fn undo(&mut self, _cell: Cell) {
        self.bits = self.earlier.pop().unwrap_or(self.bits);
    }
}
