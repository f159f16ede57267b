//! Three in a row with three marks each: a fourth makes the oldest vanish.

use super::book;
use super::position::{Cell, Outcome, Position};
use super::variant::Rules;

const MARKS_ON_BOARD: usize = 6;
const LONGEST_GAME: usize = 60;

pub struct Vanishing;

impl Rules for Vanishing {
    fn side(&self) -> usize {
        3
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        position.win(3).or(position.draw_after(LONGEST_GAME))
    }

    fn vanishing(&self, position: &Position) -> Option<Cell> {
        let moves = position.moves();
        Some(moves[moves.len().checked_sub(MARKS_ON_BOARD)?])
    }

    fn fair_openings(&self) -> &'static [&'static [u8]] {
        book::VANISHING
    }
}
