//! The results as one page keeps them: it notes what to store, and tells its player when one of
//! their own games changes.

use std::collections::BTreeSet;

use noughts_games::rules::Mark;

use super::inbox::Inbox;
use crate::identity::PlayerId;
use crate::results::{Filing, GameId, Pair, Record, Results, Tally, Verdict, Vouch};
use crate::table::{News, State, Table};

/// More than anyone could clear in an hour of tapping Reset.
const CLEARED_KEPT: usize = 10_000;

pub struct Archive {
    me: PlayerId,
    results: Results,
    unsaved: Vec<Filing>,
    opponents: BTreeSet<PlayerId>,
    /// Games that this page saw cleared, hardly begun, with both players present. A player can make
    /// these faster than the owner's attestation could keep them, and holds a signature for each.
    cleared: Vec<GameId>,
    /// Worked out only when the two at the table or the results change.
    pair: (Option<[PlayerId; 2]>, Pair),
    told: Option<Tally>,
}

impl Archive {
    pub fn new(me: PlayerId, room: &str) -> Archive {
        Archive {
            me,
            results: Results::of_room(room),
            unsaved: Vec::new(),
            opponents: BTreeSet::new(),
            cleared: Vec::new(),
            pair: Default::default(),
            told: None,
        }
    }

    pub fn results(&self) -> &Results {
        &self.results
    }

    pub fn pair(&self) -> &Pair {
        &self.pair.1
    }

    pub fn has_opponent(&self, id: PlayerId) -> bool {
        self.opponents.contains(&id)
    }

    pub fn take_unsaved(&mut self) -> Vec<Filing> {
        std::mem::take(&mut self.unsaved)
    }

    /// Takes in results from storage, which were checked and told of when they were stored.
    pub fn recall(&mut self, stored: Vec<Filing>, state: &State, inbox: &mut Inbox) {
        for filing in stored {
            if let Filing::Added(record) = &filing {
                self.opponents.extend(record.opponent_of(self.me));
            }
            self.results.file(&filing);
        }
        self.pair.0 = None;
        self.follow(state, inbox, false);
    }

    /// Adds a genuine record. If the owner knows its forfeit to be false, only its moves are kept.
    /// `is_news` if nobody here saw it end.
    pub fn add(&mut self, record: &Record, state: &State, inbox: &mut Inbox, is_news: bool) {
        if state.table.contradicts(record) {
            let moves = Record {
                forfeit: None,
                ..record.clone()
            };
            self.add(&moves, state, inbox, false);
        } else if record.is_signed()
            && record.has_begun()
            && !self.saw_cleared(record)
            && !self.results.covers(record)
        {
            // Later moves at the table may void it.
            let table = state
                .table
                .game
                .as_ref()
                .filter(|it| it.is_signed() && it.terms == record.terms);
            let record = table.filter(|it| record.is_voided_by(it)).unwrap_or(record);
            self.file(Filing::Added, record, state, inbox, is_news);
        }
    }

    /// It must be genuine.
    pub fn add_vouch(&mut self, vouch: Vouch, state: &State) {
        if self.results.file(&Filing::Vouched(vouch)) {
            self.unsaved.push(Filing::Vouched(vouch));
            self.pair.0 = None;
            self.count_pair(state);
        }
    }

    pub fn set_told(&mut self, told: Option<Tally>) {
        (self.told, self.pair.0) = (told, None);
    }

    pub fn note_cleared(&mut self, before: &Table, after: &Table) {
        let id = before.id();
        if id != after.id() {
            self.cleared.retain(|&it| it != after.id());
        }
        let mut attestation = after.attestation.iter();
        let is_blameless =
            attestation.any(|it| it.game == id && it.began_here && it.blameless == [true; 2]);
        if id != after.id()
            && is_blameless
            && !Mark::BOTH.into_iter().all(|it| before.has_moved(it))
            && self.cleared.len() < CLEARED_KEPT
        {
            self.cleared.push(id);
        }
    }

    /// Takes in what a new state says: an ending, or that a forfeit held here was wrong.
    pub fn follow(&mut self, state: &State, inbox: &mut Inbox, is_news: bool) {
        for attestation in &state.table.attestation {
            let find = |results: &Results| {
                results
                    .with_id(attestation.game)
                    .find(|it| state.table.contradicts(it))
                    .cloned()
            };
            while let Some(wrong) = find(&self.results) {
                self.file(Filing::Withdrawn, &wrong, state, inbox, false);
                self.add(&wrong, state, inbox, false);
            }
            // The owner has had it on a table since, as when the room was split.
            if attestation.blameless != [true; 2] {
                self.cleared.retain(|&it| it != attestation.game);
            }
        }
        // Its last move may have reached this page in no other way.
        if let Some(undo) = &state.table.undo {
            self.add(&undo.game, state, inbox, false);
        }
        if let Some(game) = &state.table.game {
            let held = self.results.copies(&game.terms);
            if game.is_over() || held.iter().any(|it| it.is_voided_by(game)) {
                self.add(game, state, inbox, is_news);
            }
        }
        self.count_pair(state);
    }

    /// Whether this is a forfeit by someone who only ever sat down to a game that was cleared.
    fn saw_cleared(&self, record: &Record) -> bool {
        record
            .accused()
            .is_some_and(|loser| !record.has_moved(loser))
            && self.cleared.contains(&record.terms.id)
    }

    fn file(
        &mut self,
        how: fn(Record) -> Filing,
        record: &Record,
        state: &State,
        inbox: &mut Inbox,
        is_news: bool,
    ) {
        let filing = how(record.clone());
        let before = self
            .results
            .verdict(&record.terms)
            .and_then(Verdict::winner);
        if !self.results.file(&filing) {
            return;
        }
        self.opponents.extend(record.opponent_of(self.me));
        let verdict = self.results.verdict(&record.terms);
        if record.terms.mark_of(self.me).is_some() && verdict.and_then(Verdict::winner) != before {
            let [x, o] = state.players_of(record);
            let news = match verdict {
                Some(Verdict::Decided(game)) if before.is_some() => {
                    state.result_of(game).map(News::Corrected)
                }
                Some(Verdict::Decided(game)) => {
                    state.result_of(game).filter(|_| is_news).map(News::Result)
                }
                _ => Some(News::Unscored { x, o }),
            };
            let ending = verdict.and_then(Verdict::decided).and_then(Record::ending);
            inbox.retract(&record.terms, ending);
            if let Some(news) = news {
                inbox.pin(news);
            }
        }
        let persons = self.results.persons();
        let is_in_it = |id| record.terms.ids().iter().any(|&it| persons.are_one(it, id));
        if self.pair.0.is_some_and(|ids| ids.into_iter().any(is_in_it)) {
            self.pair.0 = None;
        }
        self.unsaved.push(filing);
    }

    pub fn count_pair(&mut self, state: &State) {
        let players = state.table.game.as_ref().map(|it| it.terms.ids());
        if let Some(ids) = players.filter(|&it| self.pair.0 != Some(it)) {
            self.pair = (Some(ids), self.results.pair(ids, self.told.as_ref()));
        }
    }
}
