//! Fetching the results that another page has and this one lacks.
//!
//! Every status carries a digest of its sender's results. A page that sees one unlike its own asks
//! for the games in the groups that differ, a few at a time. It only ever pulls, so nobody can
//! make it do more than it asks for.

use std::cmp::Reverse;

use noughts_authority::timing::Millis;
use serde::{Deserialize, Serialize};

use super::shared_room::SharedRoom;
use crate::identity::PlayerId;
use crate::results::{GROUPS, Record, Results, Terms, Vouch, group, group_of_vouch};
use crate::table::{Attestation, Refusal, require};
use crate::timing::HISTORY_PACE;

/// How many results a page takes from others, so that invented ones cannot fill its storage.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Beyond this many, it takes in only games that it sees end or has played itself.
    pub in_all: usize,
    /// Until this page is reloaded.
    pub from_one_page: usize,
}

/// A class of 30 that plays every week makes about 15,000 in a year.
impl Default for Limits {
    fn default() -> Limits {
        Limits {
            in_all: 200_000,
            from_one_page: 150_000,
        }
    }
}

/// How far the results on a page can be relied on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coverage {
    #[default]
    Whole,
    /// So many are still to come that a player could notice.
    Loading,
    /// Some have been left out, for a limit.
    OverLimit,
}

/// About a second's worth.
const LONG_FETCH: usize = 40;
/// Each costs two signatures, which must not hold up a move.
const BATCH: usize = 4;
/// The last game of a batch may have several copies.
const LARGEST_BATCH: usize = BATCH + 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exchange {
    /// What comes after this place, in the groups whose sums are not these.
    Want {
        after: Option<Cursor>,
        sums: [u32; GROUPS],
    },
    /// The next few of them, or none at the end.
    Have {
        after: Option<Cursor>,
        records: Vec<Record>,
        vouches: Vec<Vouch>,
    },
}

/// A place in the results. The vouches come first, and then the games from the newest, so that
/// today's standings are soon right however long the past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cursor {
    Vouch(Vouch),
    Game(Reverse<u32>, Terms),
}

/// A page that could be fetched from.
pub struct Source {
    pub id: PlayerId,
    pub digest: u32,
    /// How long its answer may take.
    pub patience: Millis,
}

struct Fetch {
    from: PlayerId,
    /// Its digest when this page last had all of its results.
    had: Option<u32>,
    /// Its digest when the pass under way began, and how far that has got.
    pass: Option<(u32, Option<Cursor>)>,
    is_asked: bool,
    ask_at: Millis,
    /// How many more it may add. A forgery ends them.
    credit: usize,
}

#[derive(Default)]
pub struct History {
    limits: Limits,
    is_over_limit: bool,
    /// How many have come since there was last nothing to fetch.
    fetched: usize,
    /// The one asked longest ago is first, so an endless source cannot starve the rest.
    fetches: Vec<Fetch>,
    rests_until: Millis,
    deadline: Option<Millis>,
    /// What the owner had seen, when that last kept a record out.
    refused_under: Option<Vec<Attestation>>,
}

impl History {
    pub fn new(limits: Limits) -> History {
        History {
            limits,
            ..History::default()
        }
    }

    pub fn coverage(&self) -> Coverage {
        match self.fetched {
            _ if self.is_over_limit => Coverage::OverLimit,
            LONG_FETCH.. => Coverage::Loading,
            _ => Coverage::Whole,
        }
    }

    /// The next thing to ask, and of whom.
    pub fn poll(
        &mut self,
        now: Millis,
        results: &Results,
        sources: impl Iterator<Item = Source>,
    ) -> Option<(PlayerId, Exchange)> {
        let mut first: Option<(usize, Source)> = None;
        self.deadline = None;
        for source in sources {
            let index = self.fetch_from(source.id);
            let fetch = &mut self.fetches[index];
            if source.digest == results.digest() {
                (fetch.had, fetch.pass) = (Some(source.digest), None);
            } else if fetch.had != Some(source.digest) && fetch.credit > 0 {
                let due = fetch.ask_at.max(self.rests_until);
                self.deadline = Some(self.deadline.map_or(due, |it| it.min(due)));
                if now >= due && first.as_ref().is_none_or(|(other, _)| index < *other) {
                    first = Some((index, source));
                }
            }
        }
        if self.deadline.is_none() {
            self.fetched = 0;
        }
        let (index, source) = first?;
        let mut fetch = self.fetches.remove(index);
        let (_, after) = *fetch.pass.get_or_insert((source.digest, None));
        (fetch.is_asked, fetch.ask_at) = (true, now + source.patience);
        self.fetches.push(fetch);
        self.rests_until = now + HISTORY_PACE;
        self.deadline = Some(self.rests_until);
        let sums = results.sums();
        Some((source.id, Exchange::Want { after, sums }))
    }

    /// For a new owner, whose word may let in what the last one's kept out.
    pub fn start_again(&mut self) {
        for fetch in &mut self.fetches {
            (fetch.had, fetch.pass) = (None, None);
        }
    }

    /// The same, if the owner's word has changed since it did so.
    pub fn reconsider(&mut self, attestation: &[Attestation]) {
        if self.refused_under.take_if(|it| it != attestation).is_some() {
            self.start_again();
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.deadline
    }

    /// Returns the answer, if one is owed.
    ///
    /// # Errors
    /// If a batch was not asked for, is too big or holds a forgery. Then none of it counts.
    pub fn receive(
        &mut self,
        from: PlayerId,
        exchange: Exchange,
        shared: &mut dyn SharedRoom,
    ) -> Result<Option<Exchange>, Refusal> {
        match exchange {
            Exchange::Want { after, sums } => {
                Ok(Some(answer(shared.room().results(), after, sums)))
            }
            Exchange::Have {
                after,
                records,
                vouches,
            } => self
                .take_in(from, after, records, vouches, shared)
                .map(|()| None),
        }
    }

    fn take_in(
        &mut self,
        from: PlayerId,
        after: Option<Cursor>,
        records: Vec<Record>,
        vouches: Vec<Vouch>,
        shared: &mut dyn SharedRoom,
    ) -> Result<(), Refusal> {
        let mut fetches = self.fetches.iter_mut();
        let fetch = fetches
            .find(|it| it.from == from && it.is_asked)
            .ok_or(Refusal::Stale)?;
        let (digest, _) = fetch
            .pass
            .filter(|(_, asked)| *asked == after)
            .ok_or(Refusal::Stale)?;
        (fetch.is_asked, fetch.ask_at) = (false, 0);
        let last_game = records
            .last()
            .map(|it| Cursor::Game(Reverse(it.terms.number), it.terms));
        let Some(last) = last_game.or(vouches.last().copied().map(Cursor::Vouch)) else {
            (fetch.had, fetch.pass) = (Some(digest), None);
            return Ok(());
        };
        let room = shared.room();
        let is_sound = records.len() + vouches.len() <= LARGEST_BATCH
            && Some(last) > after
            && records
                .iter()
                .all(|it| room.results().covers(it) || (it.has_begun() && room.is_genuine(it)))
            && vouches
                .iter()
                .all(|it| it.is_genuine(&room.player().signer.room));
        fetch.credit *= usize::from(is_sound);
        require(is_sound, Refusal::Forged)?;
        fetch.pass = Some((digest, Some(last)));
        for record in records {
            let room = shared.room();
            let has_space = room.results().size() < self.limits.in_all
                || record.terms.mark_of(room.me()).is_some();
            if fetch.credit > 0 && !room.results().covers(&record) {
                fetch.credit -= 1;
                self.fetched += 1;
                self.is_over_limit |= !has_space || fetch.credit == 0;
                if has_space {
                    shared.learn(&record);
                    let table = &shared.room().state().table;
                    if table.contradicts(&record) {
                        self.refused_under = Some(table.attestation.clone());
                    }
                }
            }
        }
        for vouch in vouches {
            let results = shared.room().results();
            if fetch.credit > 0
                && results.size() < self.limits.in_all
                && !results.persons().vouches().contains(&vouch)
            {
                fetch.credit -= 1;
                shared.learn_vouch(vouch);
            }
        }
        Ok(())
    }

    fn fetch_from(&mut self, from: PlayerId) -> usize {
        self.fetches
            .iter()
            .position(|it| it.from == from)
            .unwrap_or_else(|| {
                self.fetches.push(Fetch {
                    from,
                    had: None,
                    pass: None,
                    is_asked: false,
                    ask_at: 0,
                    credit: self.limits.from_one_page,
                });
                self.fetches.len() - 1
            })
    }

    /// Forgets those who have gone, unless they have used some of their credit.
    pub fn keep(&mut self, is_here: impl Fn(PlayerId) -> bool) {
        (self.fetches).retain(|it| it.credit < self.limits.from_one_page || is_here(it.from));
    }
}

fn answer(results: &Results, after: Option<Cursor>, sums: [u32; GROUPS]) -> Exchange {
    let own = results.sums();
    let differs = |group: usize| own[group] != sums[group];
    let is_wanted = |it: &Vouch| Some(Cursor::Vouch(*it)) > after && differs(group_of_vouch(it));
    let vouches = results.persons().vouches().iter().copied();
    let vouches: Vec<Vouch> = vouches.filter(is_wanted).take(BATCH).collect();
    let games = results.after(match &after {
        Some(Cursor::Game(_, terms)) => Some(terms),
        _ => None,
    });
    let mut games = games.filter(|it| differs(group(&it[0].terms)));
    let mut records = Vec::new();
    while vouches.len() + records.len() < BATCH
        && let Some(copies) = games.next()
    {
        records.extend_from_slice(copies);
    }
    Exchange::Have {
        after,
        records,
        vouches,
    }
}
