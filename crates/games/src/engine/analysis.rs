//! Finding the move that lost a game: the loser's last at which there was still a way out.
//!
//! It works back from the end, a move at a time.

use super::finding::Finding;
use super::query::Ask;
use crate::rules::{Board, Mark};

/// The findings on a game so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The game was given up after the winner's move, which may have let the win go.
    is_end_in_doubt: bool,
    end: u8,
    /// The loser's moves that are still to be looked at, each by its number from 1.
    left: Vec<u8>,
    findings: Vec<(u8, Finding)>,
}

impl Analysis {
    pub fn new(game: &Board, loser: Option<Mark>) -> Analysis {
        let is_theirs = |&ply: &u8| Some(Mark::of_ply(usize::from(ply) - 1)) == loser;
        Analysis {
            is_end_in_doubt: game.outcome().is_none() && Some(game.turn()) == loser,
            end: game.ply(),
            left: (1..=game.ply()).filter(is_theirs).collect(),
            findings: Vec::new(),
        }
    }

    /// What to ask next, and of the position after how many moves.
    pub fn question(&self) -> Option<(u8, Ask)> {
        let (&ply, is_lost) = (self.left.last()?, !self.findings.is_empty());
        Some(match self.is_end_in_doubt {
            true => (self.end, Ask::Hold),
            false => (ply, Ask::Examine { is_lost }),
        })
    }

    pub fn hear(&mut self, finding: Finding) {
        if !std::mem::take(&mut self.is_end_in_doubt) {
            self.findings
                .extend(self.left.pop().map(|ply| (ply, finding)));
        }
        if finding != Finding::TooLate {
            self.left.clear();
        }
    }

    pub fn finding(&self, ply: u8) -> Option<Finding> {
        self.findings.iter().find(|it| it.0 == ply).map(|it| it.1)
    }

    /// The earliest move that it has looked at. Once there is no question left, that is the answer.
    pub fn earliest(&self) -> Option<(u8, Finding)> {
        self.findings.last().copied()
    }
}
