//! Which keys are one person, going by the vouches and by who has played whom.

use std::collections::{BTreeMap, BTreeSet};

use noughts_games::rules::Mark;

use super::record::Record;
use super::vouch::{Claim, Vouch};
use crate::identity::{PlayerId, RoomName, is_hosted_by};

/// The most that a key has done in a game that its opponent signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    /// As when someone answers its invitation.
    Named,
    SatDown,
    Moved,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Persons {
    /// The room's name, if it is a group's. There the host's vouch stands, and nobody else's.
    group: Option<String>,
    vouches: BTreeSet<Vouch>,
    /// By key, and then by opponent.
    parts: BTreeMap<PlayerId, BTreeMap<PlayerId, Part>>,
    /// The keys that have a result.
    scored: BTreeSet<PlayerId>,
    /// Each later key, with the person's first.
    firsts: BTreeMap<PlayerId, PlayerId>,
}

impl Persons {
    pub(super) fn of_room(room: &str) -> Persons {
        Persons {
            group: RoomName::is_group(room).then(|| room.to_owned()),
            ..Persons::default()
        }
    }

    /// A person is known by their first key.
    pub fn of(&self, id: PlayerId) -> PlayerId {
        self.firsts.get(&id).copied().unwrap_or(id)
    }

    pub fn are_one(&self, a: PlayerId, b: PlayerId) -> bool {
        self.of(a) == self.of(b)
    }

    /// All of this person's.
    pub fn keys(&self, id: PlayerId) -> impl Iterator<Item = PlayerId> {
        let first = self.of(id);
        let later = self.firsts.iter().filter(move |(_, of)| **of == first);
        [first].into_iter().chain(later.map(|(&key, _)| key))
    }

    /// Whether two games are between the same two people, whatever their marks.
    pub fn play_both(&self, a: &Record, b: &Record) -> bool {
        let [x, o] = b.terms.ids().map(|id| self.of(id));
        [[x, o], [o, x]].contains(&a.terms.ids().map(|id| self.of(id)))
    }

    /// Whether `sequel` is `game` as it stands, between the same two people.
    pub fn carry_on(&self, game: &Record, sequel: &Record) -> bool {
        let persons = |it: &Record| it.terms.ids().map(|id| self.of(id));
        sequel.terms.opening.follows == Some(game.terms.id)
            && persons(game) == persons(sequel)
            && !game.is_over()
            && (game.sequel(game.board.ply(), sequel.terms.players)).is_same_game(sequel)
    }

    pub fn vouches(&self) -> &BTreeSet<Vouch> {
        &self.vouches
    }

    /// Those who may vouch for whoever claims to be `old`, counting a game that is still `at_table`.
    ///
    /// Anyone can name a key in a game, and a page sits down by itself. So the more that `old` has
    /// to lose, the more it must have done against the voucher.
    pub fn vouchers_for(&self, old: PlayerId, at_table: Option<&Record>) -> Vec<PlayerId> {
        let held = self.parts.get(&old).into_iter().flatten();
        let latest = at_table
            .into_iter()
            .flat_map(parts_in)
            .filter(|it| it.0 == old);
        let mut parts: Vec<_> = held.map(|(&opponent, &part)| (opponent, part)).collect();
        parts.extend(latest.map(|(_, opponent, part)| (opponent, part)));
        let least = match self.scored.contains(&old) {
            true => Part::Moved,
            false if parts.iter().any(|it| it.1 > Part::Named) => Part::SatDown,
            false => Part::Named,
        };
        parts.retain(|it| it.1 >= least);
        parts.into_iter().map(|(opponent, _)| opponent).collect()
    }

    /// Whether any game here has this key's signature.
    pub fn has_signed(&self, id: PlayerId) -> bool {
        let mut parts = self.parts.get(&id).into_iter().flatten();
        parts.any(|(_, &part)| part > Part::Named)
    }

    /// Returns whether it is new.
    pub(super) fn add(&mut self, vouch: Vouch) -> bool {
        let is_new = self.vouches.insert(vouch);
        match &self.group {
            None if is_new => self.join_all(),
            Some(group) if is_hosted_by(group, vouch.voucher.id()) => {
                self.join(self.of(vouch.claim.old), self.of(vouch.claim.new.id()));
            }
            _ => {}
        }
        is_new
    }

    /// `is_scored` says whether X and O now have a result.
    pub(super) fn note(&mut self, game: &Record, is_scored: [bool; 2]) {
        let mut has_changed = false;
        for (id, opponent, part) in parts_in(game) {
            let parts = self.parts.entry(id).or_default();
            if parts.get(&opponent) < Some(&part) {
                has_changed = true;
                parts.insert(opponent, part);
            }
        }
        for (id, is_scored) in game.terms.ids().into_iter().zip(is_scored) {
            has_changed |= match is_scored {
                true => self.scored.insert(id),
                false => self.scored.remove(&id),
            };
        }
        if has_changed && self.group.is_none() {
            self.join_all();
        }
    }

    fn join_all(&mut self) {
        let stands = |it: &&Vouch| {
            self.vouchers_for(it.claim.old, None)
                .contains(&it.voucher.id())
        };
        let claims: Vec<Claim> = self
            .vouches
            .iter()
            .filter(stands)
            .map(|it| it.claim)
            .collect();
        self.firsts.clear();
        for Claim { old, new, .. } in claims {
            // A key that is someone already stays them, so no claim can make two people one.
            if !self.firsts.contains_key(&new.id()) {
                self.join(self.of(old), new.id());
            }
        }
    }

    /// Each must be a person's first key.
    fn join(&mut self, first: PlayerId, later: PlayerId) {
        if first != later {
            let theirs = self.firsts.values_mut().filter(|of| **of == later);
            theirs.for_each(|of| *of = first);
            self.firsts.insert(later, first);
        }
    }
}

/// Each player whose opponent has signed it, with that opponent.
fn parts_in(game: &Record) -> impl Iterator<Item = (PlayerId, PlayerId, Part)> {
    let is_met =
        |mark: &Mark| game.is_signed() && game.has_begun() && game.has_sat_down(mark.other());
    Mark::BOTH.into_iter().filter(is_met).map(|mark| {
        let part = match game.has_sat_down(mark) {
            true if game.has_moved(mark) => Part::Moved,
            true => Part::SatDown,
            false => Part::Named,
        };
        (
            game.terms.player(mark),
            game.terms.player(mark.other()),
            part,
        )
    })
}
