//! Every signed game that this page knows of. Scores are derived from these and from nothing else.
//!
//! Two sets of results merge by union, in any order and any number of times, to the same thing.
//! So it makes no difference who comes back first, or with how old a copy.

use std::collections::BTreeMap;
use std::ops::Bound;

use noughts_games::rules::{Kind, Mark};

use super::record::{GameId, Record, Terms, TermsVersion, Weight};
use super::score::{Pair, Score};
use crate::identity::{Key, PlayerId, fnv};

/// Games are compared in this many groups, so that one difference does not mean sending them all.
pub const GROUPS: usize = 32;
const PAIR_GAMES_SHOWN: usize = 8;

/// One change to the results.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Filing {
    Added(Record),
    /// A declared forfeit that the owner knows to be wrong.
    Withdrawn(Record),
}

/// What the copies of one game come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict<'a> {
    Decided(&'a Record),
    /// Endings of equal weight disagree, so it is not scored.
    Disputed,
    /// It was put aside, or is still being played.
    Unfinished(&'a Record),
}

/// The copies of one game that could still matter, in order. Nearly always there is one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Copies(Vec<Record>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Results {
    games: BTreeMap<Terms, Copies>,
    scores: BTreeMap<PlayerId, Score>,
    sums: [u32; GROUPS],
}

impl<'a> Verdict<'a> {
    pub fn decided(self) -> Option<&'a Record> {
        match self {
            Verdict::Decided(record) => Some(record),
            _ => None,
        }
    }

    /// The inner `None` is a draw.
    pub fn winner(self) -> Option<Option<Mark>> {
        self.decided()?.ending().map(|(winner, _)| winner)
    }
}

impl Copies {
    fn add(&mut self, record: &Record) {
        if !self.0.iter().any(|held| overshadows(held, record)) {
            self.0.retain(|held| !overshadows(record, held));
            let index = self.0.partition_point(|held| held < record);
            self.0.insert(index, record.clone());
        }
    }

    fn verdict(&self) -> Option<Verdict<'_>> {
        if let [only] = &self.0[..] {
            return Some(if only.is_over() {
                Verdict::Decided(only)
            } else {
                Verdict::Unfinished(only)
            });
        }
        let weight = self.0.iter().map(Record::weight).max();
        let mut endings = (self.0.iter()).filter(|it| it.is_over() && Some(it.weight()) == weight);
        Some(match (endings.next(), endings.next()) {
            (Some(record), None) => Verdict::Decided(record),
            (Some(_), Some(_)) => Verdict::Disputed,
            (None, _) => Verdict::Unfinished(self.0.first()?),
        })
    }
}

/// Whether `other` can be forgotten by whoever holds `record`, whatever else may turn up.
fn overshadows(record: &Record, other: &Record) -> bool {
    let (ply, other_ply) = (record.board.ply(), other.board.ply());
    let is_fuller = (ply, record) >= (other_ply, other);
    let winner = |it: &Record| it.ending().map(|(winner, _)| winner);
    match (record.weight(), other.weight()) {
        _ if other.is_voided_by(record) => true,
        _ if record.is_voided_by(other) => false,
        (weight, others) if weight == others => winner(record) == winner(other) && is_fuller,
        // A longer copy is kept beside a declared forfeit, as it may void another.
        (Weight::Declared | Weight::Called, Weight::Unfinished) => ply >= other_ply,
        // These count again if the heavier one turns out to be void.
        (Weight::Declared | Weight::Played, Weight::Called) => false,
        (Weight::Played, Weight::Declared) => ply > other_ply,
        (weight, others) => weight > others,
    }
}

/// Which group a game is in.
pub fn group(terms: &Terms) -> usize {
    (terms.id.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize % GROUPS
}

/// Tells copies apart by chance alone. Making two collide would only delay a merge.
fn fingerprint(record: &Record) -> u32 {
    let signatures = record.signatures.unwrap_or_default().into_iter().flatten();
    let signed = signatures.flat_map(|it| it.0[0].into_iter().take(4));
    let forfeit = record
        .forfeit
        .as_ref()
        .map_or(0, |it| 1 + it.loser as u8 + 2 * it.reason as u8);
    fnv(signed.chain([forfeit, record.weight() as u8]))
}

impl Results {
    /// Returns whether that changed anything. The record must have been found genuine.
    pub fn file(&mut self, filing: &Filing) -> bool {
        let (Filing::Added(record) | Filing::Withdrawn(record)) = filing;
        let before = self.games.get(&record.terms).cloned().unwrap_or_default();
        let mut after = before.clone();
        match filing {
            Filing::Added(_) => after.add(record),
            Filing::Withdrawn(_) => after.0.retain(|held| held != record),
        }
        if after == before {
            return false;
        }
        self.count(&before, Score::minus, u32::wrapping_sub);
        self.count(&after, Score::plus, u32::wrapping_add);
        match after.0.is_empty() {
            true => self.games.remove(&record.terms),
            false => self.games.insert(record.terms, after),
        };
        true
    }

    /// How many games there are.
    pub fn size(&self) -> usize {
        self.games.len()
    }

    pub fn copies(&self, terms: &Terms) -> &[Record] {
        self.games.get(terms).map_or(&[], |copies| &copies.0)
    }

    pub fn with_id(&self, id: GameId) -> impl Iterator<Item = &Record> {
        let first = Terms {
            id,
            number: 0,
            kind: Kind::ALL[0],
            players: [Key([0; 32]); 2],
            version: TermsVersion::First,
        };
        let copies = self.games.range(first..).flat_map(|(_, copies)| &copies.0);
        copies.take_while(move |record| record.terms.id == id)
    }

    /// Whether adding this would change nothing.
    pub fn covers(&self, record: &Record) -> bool {
        self.copies(&record.terms)
            .iter()
            .any(|it| overshadows(it, record))
    }

    pub fn verdict(&self, terms: &Terms) -> Option<Verdict<'_>> {
        self.games.get(terms)?.verdict()
    }

    /// The copies of each game that comes after `terms`, or of every game.
    pub fn after(&self, terms: Option<&Terms>) -> impl Iterator<Item = &[Record]> {
        let start = terms.copied().map_or(Bound::Unbounded, Bound::Excluded);
        self.games
            .range((start, Bound::Unbounded))
            .map(|(_, copies)| &copies.0[..])
    }

    /// The copy that counts, of every game that does.
    pub fn decided(&self) -> impl Iterator<Item = &Record> {
        self.games
            .values()
            .filter_map(|copies| copies.verdict()?.decided())
    }

    pub fn score(&self, id: PlayerId) -> Score {
        self.scores.get(&id).copied().unwrap_or_default()
    }

    pub fn pair(&self, x: PlayerId, o: PlayerId) -> Pair {
        let mut score = Score::default();
        let mut last: Vec<(u32, Option<Mark>)> = Vec::new();
        for (terms, copies) in &self.games {
            if let Some(mark) = terms.mark_of(x).filter(|it| terms.player(it.other()) == o)
                && let Some(winner) = copies.verdict().and_then(Verdict::winner)
            {
                score = score.plus(Score::of_game(winner, mark));
                let today = winner.map(|winner| if winner == mark { Mark::X } else { Mark::O });
                let index = last.partition_point(|&(number, _)| number <= terms.number);
                last.insert(index, (terms.number, today));
                last.drain(..last.len().saturating_sub(PAIR_GAMES_SHOWN));
            }
        }
        let last = last.into_iter().map(|(_, winner)| winner).collect();
        Pair { score, last }
    }

    /// Equal for equal results.
    pub fn digest(&self) -> u32 {
        self.sums.into_iter().fold(0, u32::wrapping_add)
    }

    /// The same, for each [`group`].
    pub fn sums(&self) -> [u32; GROUPS] {
        self.sums
    }

    /// Keeps the scores and sums in step, so that a long history costs a move nothing.
    fn count(
        &mut self,
        copies: &Copies,
        tally: fn(Score, Score) -> Score,
        sum: fn(u32, u32) -> u32,
    ) {
        for record in &copies.0 {
            let total = &mut self.sums[group(&record.terms)];
            *total = sum(*total, fingerprint(record));
        }
        let Some(winner) = copies.verdict().and_then(Verdict::winner) else {
            return;
        };
        for mark in Mark::BOTH {
            let id = copies.0[0].terms.player(mark);
            let score = tally(self.score(id), Score::of_game(winner, mark));
            match score.is_blank() {
                true => self.scores.remove(&id),
                false => self.scores.insert(id, score),
            };
        }
    }
}
