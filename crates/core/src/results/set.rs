//! Every signed game and vouch that this page knows of. Scores are derived from these and from nothing else.
//!
//! Two sets of results merge by union, in any order and any number of times, to the same thing.
//! So it makes no difference who comes back first, or with how old a copy.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Bound, RangeInclusive};

use noughts_games::rules::{Kind, Mark};

use super::persons::Persons;
use super::record::{GameId, Record, Terms, TermsVersion};
use super::score::Score;
use super::vouch::Vouch;
use crate::identity::{Key, PlayerId, fnv};

/// Games are compared in this many groups, so that one difference does not mean sending them all.
pub const GROUPS: usize = 32;

/// One change to the results.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Filing {
    Added(Record),
    /// A declared forfeit that the owner knows to be wrong.
    Withdrawn(Record),
    Vouched(Vouch),
}

/// What the copies of one game come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict<'a> {
    Decided(&'a Record),
    /// Endings of equal weight disagree, so it is not scored.
    Disputed,
    /// It was put aside, or is still being played.
    Unfinished(&'a Record),
    /// It has ended, from an opening that one player has yet to sign.
    Proposed,
}

/// The copies of one game that could still matter, in order. Nearly always there is one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Copies(Vec<Record>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Results {
    games: BTreeMap<Terms, Copies>,
    /// The same games, the newest first.
    order: BTreeSet<(Reverse<u32>, Terms)>,
    scores: BTreeMap<PlayerId, Score>,
    persons: Persons,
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
        winner(self.decided()?)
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
        let standing = |it: &Record| (it.is_binding(), it.weight());
        let highest = self.0.iter().map(standing).max();
        let heaviest = self.0.iter().filter(|it| Some(standing(it)) == highest);
        let first = heaviest.clone().next()?;
        Some(match first.ending() {
            None => Verdict::Unfinished(first),
            Some(_) if !first.is_binding() => Verdict::Proposed,
            Some(_) if heaviest.map(winner).all(|it| it == winner(first)) => {
                Verdict::Decided(first)
            }
            Some(_) => Verdict::Disputed,
        })
    }
}

/// Whether `other` can be forgotten by whoever holds `record`, whatever else may turn up.
fn overshadows(record: &Record, other: &Record) -> bool {
    let (ply, other_ply) = (record.board.ply(), other.board.ply());
    let outweighs = match record.weight() == other.weight() {
        true => winner(record) == winner(other) && (ply, record) >= (other_ply, other),
        false => record.weight() > other.weight(),
    };
    // A lighter ending counts again if this one turns out to be void, and a longer copy may void a third.
    let lasts = |it: &Record| it.void_at().unwrap_or(u16::MAX);
    let outlasts = ply >= other_ply && (!other.is_over() || lasts(record) >= lasts(other));
    let is_as_signed = |mark| record.has_sat_down(mark) || !other.has_sat_down(mark);
    Mark::BOTH.into_iter().all(is_as_signed)
        && (record.is_binding() || !other.is_binding())
        && (other.is_voided_by(record) || (outweighs && outlasts))
}

fn winner(record: &Record) -> Option<Option<Mark>> {
    record.ending().map(|(winner, _)| winner)
}

/// Which group a game is in.
pub fn group(terms: &Terms) -> usize {
    (terms.id.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize % GROUPS
}

/// The same, for a vouch.
pub fn group_of_vouch(vouch: &Vouch) -> usize {
    usize::from(vouch.claim.new.0[0]) % GROUPS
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

/// Below all others with this id.
fn least_terms(id: GameId) -> Terms {
    Terms {
        version: TermsVersion::First,
        ..Terms::new(id, 0, Kind::ALL[0], [Key([0; 32]); 2])
    }
}

impl Results {
    pub fn of_room(room: &str) -> Results {
        Results {
            persons: Persons::of_room(room),
            ..Results::default()
        }
    }

    /// Returns whether that changed anything. What it adds must have been found genuine.
    pub fn file(&mut self, filing: &Filing) -> bool {
        match filing {
            Filing::Added(record) => self.change(record, |copies| copies.add(record)),
            Filing::Withdrawn(record) => {
                self.change(record, |it| it.0.retain(|held| held != record))
            }
            Filing::Vouched(vouch) => self.add_vouch(*vouch),
        }
    }

    fn change(&mut self, record: &Record, edit: impl Fn(&mut Copies)) -> bool {
        let before = self.games.get(&record.terms).cloned().unwrap_or_default();
        let mut after = before.clone();
        edit(&mut after);
        if after == before {
            return false;
        }
        self.count(&before, Score::minus, u32::wrapping_sub);
        self.count(&after, Score::plus, u32::wrapping_add);
        let place = (Reverse(record.terms.number), record.terms);
        if after.0.is_empty() {
            self.games.remove(&record.terms);
            self.order.remove(&place);
        } else {
            self.games.insert(record.terms, after);
            self.order.insert(place);
        }
        let is_scored = record.terms.ids().map(|id| self.scores.contains_key(&id));
        self.persons.note(record, is_scored);
        true
    }

    fn add_vouch(&mut self, vouch: Vouch) -> bool {
        let is_new = self.persons.add(vouch);
        if is_new {
            let sum = &mut self.sums[group_of_vouch(&vouch)];
            *sum = sum.wrapping_add(fnv(vouch.signature.0[0].into_iter()));
        }
        is_new
    }

    pub fn persons(&self) -> &Persons {
        &self.persons
    }

    /// How many games and vouches there are.
    pub fn size(&self) -> usize {
        self.games.len() + self.persons.vouches().len()
    }

    pub fn copies(&self, terms: &Terms) -> &[Record] {
        self.games.get(terms).map_or(&[], |copies| &copies.0)
    }

    pub fn with_id(&self, id: GameId) -> impl Iterator<Item = &Record> {
        let copies = self
            .games
            .range(least_terms(id)..)
            .flat_map(|(_, copies)| &copies.0);
        copies.take_while(move |record| record.terms.id == id)
    }

    /// Whether `game` has ended in a sequel, or goes on from one that has ended after all, as when
    /// a take-back crossed with a resignation. Only one of them may count.
    pub fn is_forestalled(&self, game: &Record) -> bool {
        let earlier = (game.terms.opening.follows.into_iter()).flat_map(|id| self.with_id(id));
        let later = (self.sequels(game).into_iter()).filter_map(|it| self.verdict(it)?.decided());
        let mut others = earlier.chain(later);
        !game.is_over()
            && others.any(|it| it.is_over() && it.is_binding() && self.persons.play_both(it, game))
    }

    /// The games that go on from `game`, and those that go on from them.
    fn sequels(&self, game: &Record) -> Vec<&Terms> {
        let (mut sequels, mut ids) = (Vec::new(), vec![game.terms.id]);
        let mut number = game.terms.number;
        while !ids.is_empty() {
            number = number.wrapping_add(1);
            // Games of one number come in the order of their ids.
            let is_earlier = |id| ids.binary_search(&id).is_ok();
            let follows = |it: &&Terms| it.opening.follows.is_some_and(is_earlier);
            let found: Vec<&Terms> = self.numbered(number..=number).filter(follows).collect();
            ids = found.iter().map(|it| it.id).collect();
            sequels.extend(found);
        }
        sequels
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

    /// The copies of each game that comes after `terms`, or of every game. The newest is first.
    pub fn after(&self, terms: Option<&Terms>) -> impl Iterator<Item = &[Record]> {
        let start = terms.map_or(Bound::Unbounded, |&it| {
            Bound::Excluded((Reverse(it.number), it))
        });
        (self.order.range((start, Bound::Unbounded))).map(|(_, terms)| self.copies(terms))
    }

    /// Those of [`decided`](Self::decided) that have these numbers, the newest first.
    pub fn decided_in(&self, numbers: RangeInclusive<u32>) -> impl Iterator<Item = &Record> {
        (self.numbered(numbers)).filter_map(|terms| self.verdict(terms)?.decided())
    }

    fn numbered(&self, numbers: RangeInclusive<u32>) -> impl Iterator<Item = &Terms> {
        let newest = (Reverse(*numbers.end()), least_terms(GameId(0)));
        (self.order.range(newest..))
            .take_while(move |(number, _)| numbers.contains(&number.0))
            .map(|(_, terms)| terms)
    }

    /// The copy that counts, of every game that does.
    pub fn decided(&self) -> impl Iterator<Item = &Record> {
        self.games
            .values()
            .filter_map(|copies| copies.verdict()?.decided())
    }

    /// A person's, under all their keys.
    pub fn score(&self, id: PlayerId) -> Score {
        let scores = self
            .persons
            .keys(id)
            .filter_map(|key| self.scores.get(&key));
        scores.copied().fold(Score::default(), Score::plus)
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
            let before = self.scores.get(&id).copied().unwrap_or_default();
            let score = tally(before, Score::of_game(winner, mark));
            match score.is_blank() {
                true => self.scores.remove(&id),
                false => self.scores.insert(id, score),
            };
        }
    }
}
