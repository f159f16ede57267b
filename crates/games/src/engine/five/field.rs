//! A position that keeps each empty cell's prospects up to date as marks come and go.

use super::shapes::{Neighbours, Prospect, Shapes, Threat, prospects, shapes};
use crate::rules::{Board, Cell};

const SIDE: usize = 15;
/// Four cells of wall on every side, so that no line needs a check of its bounds.
const WIDTH: usize = SIDE + 4;
const FIRST: usize = 4 * WIDTH + 4;
const SPOTS: usize = 512;
const STEPS: [usize; 4] = [1, WIDTH, WIDTH + 1, WIDTH - 1];
const UNITS: [u16; 4] = [1, 10, 100, 1_000];
const NOTHING: Prospect = Prospect {
    threat: Threat::None,
    worth: 0,
};

/// A cell's place among the walls.
pub type Spot = usize;

pub fn cell(spot: Spot) -> Cell {
    Cell(((spot - FIRST) / WIDTH * SIDE + (spot - FIRST) % WIDTH) as u8)
}

pub fn spot(cell: Cell) -> Spot {
    FIRST + cell.index() / SIDE * WIDTH + cell.index() % SIDE
}

/// A side is 0 for X and 1 for O.
pub struct Field {
    pub mover: usize,
    pub hash: u64,
    /// The sum of each side's prospects.
    pub worth: [i32; 2],
    /// For each side and threat, how many cells would make it.
    threats: [[u8; 4]; 2],
    prospects: [[Prospect; 2]; SPOTS],
    neighbours: [[[Neighbours; 4]; 2]; SPOTS],
    /// The shape along each line, as the digits of a decimal number.
    digits: [[u16; 2]; SPOTS],
    is_empty: [bool; SPOTS],
    shapes: &'static Shapes,
    table: &'static [Prospect],
}

impl Field {
    pub const SPOTS: std::ops::Range<Spot> = FIRST..FIRST + SIDE * WIDTH;

    pub fn of(board: &Board) -> Field {
        let mut field = Field {
            mover: 0,
            hash: 0,
            worth: [0; 2],
            threats: [[0; 4]; 2],
            prospects: [[NOTHING; 2]; SPOTS],
            neighbours: [[[0xff00; 4]; 2]; SPOTS],
            digits: [[0; 2]; SPOTS],
            is_empty: [false; SPOTS],
            shapes: shapes(),
            table: prospects(),
        };
        // It starts as all wall.
        for spot in board.cells().map(spot) {
            field.flip(spot, [0x100; 2]);
        }
        for &cell in board.moves() {
            field.play(spot(cell));
        }
        field
    }

    #[inline(always)]
    pub fn prospect(&self, spot: Spot, side: usize) -> Prospect {
        self.prospects[spot % SPOTS][side & 1]
    }

    #[inline(always)]
    pub fn can_make(&self, side: usize, threat: Threat) -> bool {
        self.threats[side & 1][threat as usize] > 0
    }

    pub fn find(&self, side: usize, threat: Threat) -> Option<Spot> {
        { Field::SPOTS }.find(|&spot| self.prospect(spot, side).threat == threat)
    }

    pub fn play(&mut self, spot: Spot) {
        self.flip_mark(spot);
        self.mover ^= 1;
    }

    pub fn undo(&mut self, spot: Spot) {
        self.mover ^= 1;
        self.flip_mark(spot);
    }

    fn flip_mark(&mut self, spot: Spot) {
        let key = ((spot * 2 + self.mover) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.hash ^= (key ^ key >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        self.flip(
            spot,
            if self.mover == 0 {
                [1, 0x100]
            } else {
                [0x100, 1]
            },
        );
    }

    /// Fills or empties a spot. `bits` is how each side sees it: as its own, or as barred.
    fn flip(&mut self, spot: Spot, bits: [Neighbours; 2]) {
        self.is_empty[spot] ^= true;
        self.review(spot, 0);
        self.review(spot, 1);
        let mut line = 0;
        while line < 4 {
            let (mut other, mut bit) = (spot + 4 * STEPS[line], 0);
            while bit < 8 {
                self.notice(other % SPOTS, 0, line, bits[0] << bit);
                self.notice(other % SPOTS, 1, line, bits[1] << bit);
                // The spot itself is stepped over.
                other = other.wrapping_sub(STEPS[line] << (bit == 3) as u32);
                bit += 1;
            }
            line += 1;
        }
    }

    /// Tells a spot that one of its neighbours has changed.
    #[inline(always)]
    fn notice(&mut self, spot: Spot, side: usize, line: usize, change: Neighbours) {
        let neighbours = &mut self.neighbours[spot][side][line];
        let before = self.shapes[*neighbours as usize] as u16;
        *neighbours ^= change;
        let now = self.shapes[*neighbours as usize] as u16;
        if now != before {
            let digits = &mut self.digits[spot][side];
            *digits = *digits + now * UNITS[line] - before * UNITS[line];
            self.review(spot, side);
        }
    }

    #[inline(always)]
    fn review(&mut self, spot: Spot, side: usize) {
        let now = if self.is_empty[spot] {
            self.table[self.digits[spot][side] as usize]
        } else {
            NOTHING
        };
        let before = self.prospects[spot][side];
        self.prospects[spot][side] = now;
        self.worth[side] += (now.worth - before.worth) as i32;
        // The count of cells with no threat means nothing, and may wrap.
        let threats = &mut self.threats[side];
        threats[before.threat as usize] = threats[before.threat as usize].wrapping_sub(1);
        threats[now.threat as usize] = threats[now.threat as usize].wrapping_add(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::level::Luck;
    use crate::rules::{Kind, Outcome};

    #[test]
    fn the_field_sees_the_wins_that_the_rules_do_and_undoes_a_move_exactly() {
        let mut luck = Luck(1);
        for _ in 0..10 {
            let mut board = Board::new(Kind::Five);
            while board.outcome().is_none() {
                let mut field = Field::of(&board);
                let cells: Vec<Cell> = board.legal_moves().collect();
                for &cell in &cells {
                    let outcome = board.play(cell).unwrap().outcome();
                    let is_five = field.prospect(spot(cell), field.mover).threat == Threat::Five;
                    assert_eq!(is_five, matches!(outcome, Some(Outcome::Won { .. })));
                }
                let next = luck.pick(&cells).unwrap();
                let state = |it: &Field| (it.hash, it.worth, it.threats, it.prospects);
                let before = state(&field);
                field.play(spot(next));
                field.undo(spot(next));
                assert!(state(&field) == before, "{next:?} in {board:?}");
                board = board.play(next).unwrap();
            }
        }
    }
}
