//! The totals of unsigned games. They left no records, so each is only its holder's word, and
//! nobody else can state it for them.

use serde::{Deserialize, Serialize};

use super::record::GameId;
use super::score::Score;
use crate::identity::PlayerId;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    /// How many games it has counted.
    pub finished: u32,
    /// The last of them.
    pub last: Option<GameId>,
    pub scores: Vec<(PlayerId, Score)>,
    /// The scores of people who were dropped to make room.
    pub forgotten: Score,
}

impl Ledger {
    /// A full room's, and as many again who have yet to return to it.
    pub const MOST_SCORES: usize = 64;

    pub fn score(&self, id: PlayerId) -> Score {
        let entry = self.scores.iter().find(|(player, _)| *player == id);
        entry.map(|&(_, score)| score).unwrap_or_default()
    }

    pub fn credit(&mut self, id: PlayerId, score: Score) {
        match self.scores.iter_mut().find(|(player, _)| *player == id) {
            Some((_, total)) => *total = total.plus(score),
            None if score.is_blank() => {}
            None => self.scores.push((id, score)),
        }
        if self.scores.len() > Ledger::MOST_SCORES {
            self.forget(self.scores[0].0);
        }
    }

    /// Whether it has fewer games of `id`'s than `other` has.
    pub fn is_behind(&self, other: &Ledger, id: PlayerId) -> bool {
        self.score(id).games() < other.score(id).games()
    }

    pub fn catch_up(&mut self, other: &Ledger, id: PlayerId) {
        if self.is_behind(other, id) {
            self.scores.retain(|(player, _)| *player != id);
            self.credit(id, other.score(id));
        }
    }

    pub fn forget(&mut self, id: PlayerId) {
        self.forgotten = self.forgotten.plus(self.score(id));
        self.scores.retain(|(player, _)| *player != id);
    }
}
