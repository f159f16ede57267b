//! What an owner knows of the games that it paired, and so of those that nobody did.
//!
//! Anyone can sign games against a key of their own. But results spread only by way of the owner,
//! and it has seen every game of those who were before it.

use crate::identity::PlayerId;
use crate::results::Terms;
use crate::table::book::Gap;

/// Far more than a lesson has.
const MOST_GAPS: usize = 4_096;

#[derive(Default)]
pub struct Reign {
    /// The first game number that it answers for.
    pub from: u32,
    gaps: Vec<Gap>,
}

impl Reign {
    pub fn since(from: u32) -> Reign {
        Reign {
            from,
            gaps: Vec::new(),
        }
    }

    /// Another owner may have them from this number on.
    pub fn note_leaving(&mut self, who: PlayerId, first: u32) {
        self.add(Gap {
            who,
            first,
            last: u32::MAX,
        });
    }

    pub fn note_return(&mut self, who: PlayerId, last: u32) {
        for gap in self.gaps.iter_mut().filter(|it| it.who == who) {
            gap.last = gap.last.min(last);
        }
    }

    /// It closed with no result, though one of its players may hold an ending.
    pub fn note_dropped(&mut self, terms: &Terms) {
        let (first, last) = (terms.number, terms.number);
        terms
            .ids()
            .into_iter()
            .for_each(|who| self.add(Gap { who, first, last }));
    }

    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
    }

    fn add(&mut self, gap: Gap) {
        match self.gaps.len() < MOST_GAPS {
            true => self.gaps.push(gap),
            false => *self = Reign::since(u32::MAX),
        }
    }
}

/// Whether both players could have had this game without the owner's knowing.
pub fn could_have_missed(gaps: &[Gap], terms: &Terms) -> bool {
    let was_away =
        |who| (gaps.iter()).any(|it| it.who == who && (it.first..=it.last).contains(&terms.number));
    terms.ids().into_iter().all(was_away)
}
