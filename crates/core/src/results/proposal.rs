//! Offering a draw, and asking to take a move back.
//!
//! A proposal is its author's half of the outcome, already signed. So the other player can complete
//! it alone, even by link, and nobody else can.

use noughts_games::rules::Mark;
use serde::{Deserialize, Serialize};

use super::record::Record;
use super::signing::Signer;
use crate::identity::Signature;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motion {
    Draw,
    /// Of the proposer's last move, and any reply to it.
    TakeBack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proposal {
    pub motion: Motion,
    pub by: Mark,
    /// How many moves had been made.
    pub ply: u8,
    /// For a take-back, it is that of sitting down to the shorter game.
    pub signature: Signature,
}

impl Proposal {
    /// `None` if there is no move to take back.
    pub fn sign(game: &Record, signer: &Signer, by: Mark, motion: Motion) -> Option<Proposal> {
        let signature = match motion {
            Motion::Draw => game.offer_draw(signer, by),
            Motion::TakeBack => {
                let mut shorter = taken_back(game, by)?;
                shorter.sign(signer, by);
                shorter.signatures?[by as usize]?
            }
        };
        Some(Proposal {
            motion,
            by,
            ply: game.board.ply(),
            signature,
        })
    }

    /// The other player declines by moving. Its author's own move ends only a take-back.
    pub fn is_open_in(&self, game: &Record) -> bool {
        let has_waited = match self.motion {
            Motion::Draw => game.plies_through(self.by.other()) <= self.ply,
            Motion::TakeBack => game.board.ply() == self.ply,
        };
        has_waited && self.ply <= game.board.ply() && game.has_begun() && !game.is_over()
    }

    pub fn is_genuine(&self, game: &Record, room: &str) -> bool {
        match self.motion {
            Motion::Draw => game.is_draw_offer(room, self.by, &self.signature),
            Motion::TakeBack => (self.sequel(game)).is_some_and(|it| it.is_genuine(room, &[])),
        }
    }

    /// What `game` becomes if the signer, who is the other player, accepts.
    pub fn accepted(&self, game: &Record, signer: &Signer) -> Option<Record> {
        let mut outcome = match self.motion {
            Motion::Draw => game.clone(),
            Motion::TakeBack => self.sequel(game)?,
        };
        match self.motion {
            Motion::Draw => outcome.accept_draw(signer, self.by, self.signature),
            Motion::TakeBack => outcome.sign(signer, self.by.other()),
        }
        Some(outcome)
    }

    fn sequel(&self, game: &Record) -> Option<Record> {
        let mut shorter = taken_back(game, self.by)?;
        shorter.signatures.as_mut()?[self.by as usize] = Some(self.signature);
        Some(shorter)
    }
}

fn taken_back(game: &Record, by: Mark) -> Option<Record> {
    (game.has_moved(by)).then(|| game.sequel(game.plies_through(by) - 1, game.terms.players))
}
