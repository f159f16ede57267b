//! Three in a row on three by three.

use super::position::{Outcome, Position};
use super::variant::Rules;

pub struct Classic;

impl Rules for Classic {
    fn side(&self) -> usize {
        3
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        position.win(3).or(position.draw_after(9))
    }
}
