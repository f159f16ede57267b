//! Five or more in a row on fifteen by fifteen.

use super::book;
use super::position::{Outcome, Position};
use super::variant::Rules;

pub struct Five;

impl Rules for Five {
    fn side(&self) -> usize {
        15
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        position.win(5).or(position.draw_after(15 * 15))
    }

    fn fair_openings(&self) -> &'static [&'static [u8]] {
        book::FIVE
    }
}
