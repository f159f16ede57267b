//! One room's results in storage. Every player that this browser has been there shares them.
//!
//! A long history must not hold up a join, so it is read a page at a time, and most of it
//! afterwards. Until then the room is like any that has results still to fetch.

use std::collections::BTreeSet;

use noughts_authority::timing::Millis;

use super::archive::{Answer, Entry, Job, Ticket, entry};
use super::mover::Mover;
use super::store::Store;
use crate::formats::{Item, Namespace, Reversals};
use crate::results::{Filing, Record};
use crate::timing::{ARCHIVE_PATIENCE, ARCHIVE_RETRY, BACKLOG_PACE};

/// Read while joining, and all that most rooms have.
const FIRST_PAGE: u32 = 64;
/// A few milliseconds' work.
const PAGE: u32 = 256;

enum Reading {
    /// The page after this key is next.
    Due {
        after: String,
    },
    Asked {
        after: String,
        ticket: Ticket,
        at: Millis,
    },
    Done,
}

pub struct ResultLog {
    store: Store,
    room: String,
    reading: Reading,
    /// The archive is failing or silent, so nothing waits for it.
    is_stalled: bool,
    /// Pages and pieces so far.
    steps: u32,
    next_step_at: Millis,
    reversals: Reversals,
    found: Vec<Filing>,
    /// Held back until it is known which of them were withdrawn.
    forfeits: Vec<Record>,
    /// The keys of the newest games. A room files the one on its table again as it opens, and that
    /// must not change its date.
    newest: BTreeSet<String>,
    mover: Mover,
}

impl ResultLog {
    pub fn open(store: &Store, room: &str) -> ResultLog {
        let mut log = ResultLog {
            store: store.clone(),
            room: room.to_owned(),
            reading: Reading::Due {
                after: String::new(),
            },
            is_stalled: false,
            steps: 0,
            next_step_at: 0,
            reversals: Reversals::default(),
            found: Vec::new(),
            forfeits: Vec::new(),
            newest: BTreeSet::new(),
            mover: Mover::new(store, room),
        };
        // Before the archive, so that a game which another tab is moving is seen in one or the other.
        log.take_in(store.entries(&Namespace::Game.prefix_in(room)));
        log
    }

    /// Whether some of the stored results are still to come.
    pub fn has_backlog(&self) -> bool {
        self.is_migrating() || !(self.is_stalled || matches!(self.reading, Reading::Done))
    }

    /// The same, if there are so many that a player could notice.
    pub fn has_long_backlog(&self) -> bool {
        self.has_backlog() && self.steps > 2
    }

    /// What has been read since this was last called.
    pub fn take_found(&mut self) -> Vec<Filing> {
        if !self.has_backlog() {
            let forfeits = self.forfeits.drain(..);
            self.found.extend(
                forfeits
                    .filter(|it| !self.reversals.is_withdrawn(it))
                    .map(Filing::Added),
            );
        }
        std::mem::take(&mut self.found)
    }

    pub fn add(&mut self, filings: Vec<Filing>) {
        let now = self.store.device().wall_clock();
        for filing in filings {
            let (key, text) = entry(&self.reversals.file(&self.room, filing, now));
            if !self.newest.contains(&key) {
                self.store.write(&key, &text);
                self.mover.add((key, text));
            }
        }
    }

    /// Does a step of the work if one is due, and returns any job for the archive.
    pub fn poll(&mut self, now: Millis, has_joined: bool) -> Option<(Ticket, Job)> {
        if let Reading::Asked { at, .. } = self.reading {
            self.is_stalled |= now >= at + ARCHIVE_PATIENCE;
        }
        if self.deadline(has_joined).is_some_and(|due| now >= due) {
            self.next_step_at = now + BACKLOG_PACE;
            match &mut self.reading {
                // Its older results come first, for the same reason as in `open`.
                Reading::Due { after } if self.mover.next_room() != Some(&self.room) => {
                    let (after, ticket) = (std::mem::take(after), self.store.ticket());
                    let job = Job::Read {
                        prefix: Namespace::Game.prefix_in(&self.room),
                        after: after.clone(),
                        limit: limit(&after),
                    };
                    (self.reading, self.steps) = (
                        Reading::Asked {
                            after,
                            ticket,
                            at: now,
                        },
                        self.steps + 1,
                    );
                    return Some((ticket, job));
                }
                _ => self.migrate_some(),
            }
        }
        // Not before the reading, which must first set aside any damaged copy that a write would mend.
        (!self.has_backlog()).then(|| self.mover.next_job(&self.store, now))?
    }

    pub fn deadline(&self, has_joined: bool) -> Option<Millis> {
        match self.reading {
            Reading::Asked { at, .. } if !self.is_stalled => Some(at + ARCHIVE_PATIENCE),
            Reading::Due { .. } if has_joined || self.steps == 0 => Some(self.next_step_at),
            _ => (has_joined && self.mover.next_room().is_some()).then_some(self.next_step_at),
        }
    }

    pub fn on_answer(&mut self, now: Millis, answered: Ticket, answer: Answer) {
        self.mover
            .on_answer(&self.store, now, answered, answer.is_some());
        let after = match &self.reading {
            Reading::Asked { after, ticket, .. } if *ticket == answered => after.clone(),
            _ => return,
        };
        self.is_stalled = answer.is_none();
        let Some(entries) = answer else {
            (self.reading, self.next_step_at) = (Reading::Due { after }, now + ARCHIVE_RETRY);
            return;
        };
        self.reading = match entries.get(limit(&after) as usize - 1) {
            Some((last, _)) => Reading::Due {
                after: last.clone(),
            },
            None => Reading::Done,
        };
        if after.is_empty() {
            self.mover.spare(&self.store, &entries);
        }
        self.take_in(entries);
    }

    fn is_migrating(&self) -> bool {
        self.mover.next_room() == Some(&self.room)
    }

    fn migrate_some(&mut self) {
        let is_own = self.is_migrating();
        let items = self.mover.migrate_some(&self.store);
        if is_own {
            self.steps += 1;
            items.into_iter().for_each(|item| self.note(item));
        }
    }

    fn take_in(&mut self, entries: Vec<Entry>) {
        for (key, text) in entries {
            if let Some(item) = self.store.open(&key, &text) {
                self.note(item);
                if self.newest.len() < PAGE as usize {
                    self.newest.insert(key);
                }
            }
        }
    }

    fn note(&mut self, item: Item) {
        match item {
            Item::Game(filed) => {
                self.reversals.note(&filed);
                match filed.record.accused() {
                    Some(_) => self.forfeits.push(filed.record),
                    None => self.found.push(Filing::Added(filed.record)),
                }
            }
            Item::Vouch { vouch, .. } => self.found.push(Filing::Vouched(*vouch)),
            _ => {}
        }
    }
}

fn limit(after: &str) -> u32 {
    if after.is_empty() { FIRST_PAGE } else { PAGE }
}
