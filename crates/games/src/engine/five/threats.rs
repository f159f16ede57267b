//! Five in a row as the solver walks it: every attack is a threat, so few replies matter.
//!
//! That finds every win of up to three moves, since each of their moves must be a three or a four.

use std::cmp::Reverse;

use super::field::{Field, Spot, cell, spot};
use super::shapes::{Prospect, THREE, Threat};
use crate::engine::solver::{Proof, Tree};
use crate::rules::{Board, Cell};

pub struct Threats {
    field: Field,
    /// Without them a search goes far deeper.
    tries_threes: bool,
}

impl Threats {
    pub fn of(board: &Board, tries_threes: bool) -> Threats {
        let field = Field::of(board);
        Threats {
            field,
            tries_threes,
        }
    }

    fn find(&self, side: usize, threat: Threat) -> Option<Spot> {
        (self.field.can_make(side, threat)).then(|| self.field.find(side, threat))?
    }

    /// The one move that does not lose at once, if it has come to that.
    fn block(&self) -> Option<Vec<Cell>> {
        Some(vec![cell(self.find(self.field.mover ^ 1, Threat::Five)?)])
    }

    /// `is_wanted` is given a cell's prospect for the side to move, then for the other.
    fn cells(&self, is_wanted: impl Fn(Prospect, Prospect) -> bool) -> Vec<Cell> {
        let (me, mut rated) = (self.field.mover, Vec::new());
        for spot in Field::SPOTS {
            let (mine, theirs) = (
                self.field.prospect(spot, me),
                self.field.prospect(spot, me ^ 1),
            );
            if is_wanted(mine, theirs) {
                rated.push((Reverse(2 * mine.worth + theirs.worth), cell(spot)));
            }
        }
        rated.sort_unstable();
        rated.into_iter().map(|(_, cell)| cell).collect()
    }
}

impl Tree for Threats {
    fn key(&self) -> u64 {
        self.field.hash
    }

    fn winning_cell(&self) -> Option<Cell> {
        self.find(self.field.mover, Threat::Five).map(cell)
    }

    fn attacks(&self, moves: u8) -> Vec<Cell> {
        self.block().unwrap_or_else(|| {
            self.cells(|mine, _| match moves {
                ..=2 => mine.threat == Threat::Unstoppable,
                _ => mine.threat != Threat::None || (self.tries_threes && mine.worth >= THREE),
            })
        })
    }

    /// An open four can be stopped only on one of its own cells, or put off by a four in reply.
    fn defences(&self, moves: u8) -> Vec<Cell> {
        let is_threatened = moves >= 2
            && self
                .field
                .can_make(self.field.mover ^ 1, Threat::Unstoppable);
        self.block()
            .unwrap_or_else(|| match is_threatened && self.tries_threes {
                true => self.cells(|mine, theirs| mine.threat.max(theirs.threat) != Threat::None),
                false => Vec::new(),
            })
    }

    fn threat(&mut self) -> Option<Proof> {
        let attacker = self.field.mover ^ 1;
        if let Some(five) = self.find(attacker, Threat::Five) {
            return Some(Proof::at_once(cell(five)));
        }
        let four = self.find(attacker, Threat::Unstoppable)?;
        self.field.mover = attacker;
        self.field.play(four);
        let fives = self.cells(|_, theirs| theirs.threat == Threat::Five);
        self.field.undo(four);
        self.field.mover ^= 1;
        let &[first, second] = fives.first_chunk()?;
        Some(Proof {
            cell: cell(four),
            replies: vec![(first, Proof::at_once(second))],
            otherwise: Some(Box::new(Proof::at_once(first))),
        })
    }

    fn play(&mut self, cell: Cell) {
        self.field.play(spot(cell));
    }

    fn undo(&mut self, cell: Cell) {
        self.field.undo(spot(cell));
    }
}
