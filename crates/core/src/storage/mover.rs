//! Moving games into the archive: those just finished, and those of older formats. A value leaves
//! `localStorage` only after the archive has said that it holds the games.

use std::collections::VecDeque;

use noughts_authority::timing::Millis;

use super::archive::{Entry, Job, Ticket, entry};
use super::migration::{self, Pieces};
use super::store::Store;
use crate::formats::{Item, Namespace, Older, is_sound};
use crate::timing::ARCHIVE_RETRY;

#[derive(Default)]
struct Batch {
    games: Vec<Entry>,
    /// Where they are now.
    sources: Vec<Entry>,
}

pub struct Mover {
    ready: Batch,
    sent: Vec<(Ticket, Batch)>,
    /// After a failure.
    rests_until: Millis,
    waiting: VecDeque<Older>,
    /// With the games from it so far.
    reading: Option<(Pieces, Vec<Entry>)>,
}

impl Mover {
    /// Takes on whatever earlier pages left undone, that of `room` first.
    pub fn new(store: &Store, room: &str) -> Mover {
        let undone = migration::find(store)
            .into_iter()
            .filter(|it| !it.pieces.is_empty());
        let (own, others): (Vec<_>, Vec<_>) = undone.partition(|it| it.room == room);
        let mut mover = Mover {
            ready: Batch::default(),
            sent: Vec::new(),
            rests_until: 0,
            waiting: own.into_iter().chain(others).collect(),
            reading: None,
        };
        for game in store.entries(&Namespace::Game.prefix()) {
            if is_sound(&game.1) {
                mover.add(game);
            }
        }
        mover
    }

    pub fn add(&mut self, game: Entry) {
        self.ready.games.push(game.clone());
        self.ready.sources.push(game);
    }

    /// Lets go of any of these, which the archive has already.
    pub fn spare(&mut self, store: &Store, archived: &[Entry]) {
        let is_held = |(key, _): &Entry| archived.iter().any(|it| it.0 == *key && is_sound(&it.1));
        self.ready.games.retain(|it| !is_held(it));
        for source in self.ready.sources.extract_if(.., |it| is_held(it)) {
            store.remove_unchanged(&source);
        }
    }

    /// The room whose older results come next.
    pub fn next_room(&self) -> Option<&str> {
        let reading = self.reading.as_ref().map(|(pieces, _)| &pieces.older);
        Some(&reading.or(self.waiting.front())?.room)
    }

    /// Reads one piece of them.
    pub fn migrate_some(&mut self, store: &Store) -> Vec<Item> {
        let next = || Some((Pieces::of(store, self.waiting.pop_front()?), Vec::new()));
        let Some((mut pieces, mut games)) = self.reading.take().or_else(next) else {
            return Vec::new();
        };
        let items = pieces.read_next(store).unwrap_or_default();
        games.extend(items.iter().map(entry));
        if pieces.is_done() {
            // All at once, since a later piece can withdraw what an earlier one added.
            self.ready.games.append(&mut games);
            self.ready.sources.append(&mut pieces.read);
        } else {
            self.reading = Some((pieces, games));
        }
        items
    }

    pub fn next_job(&mut self, store: &Store, now: Millis) -> Option<(Ticket, Job)> {
        let has_work = !self.ready.games.is_empty() || !self.ready.sources.is_empty();
        (has_work && now >= self.rests_until).then(|| {
            let (ticket, batch) = (store.ticket(), std::mem::take(&mut self.ready));
            let job = Job::Write(batch.games.clone());
            self.sent.push((ticket, batch));
            (ticket, job)
        })
    }

    pub fn on_answer(&mut self, store: &Store, now: Millis, ticket: Ticket, is_written: bool) {
        for (_, mut batch) in self.sent.extract_if(.., |it| it.0 == ticket) {
            if is_written {
                batch
                    .sources
                    .iter()
                    .for_each(|it| store.remove_unchanged(it));
            } else {
                store.retry_refused_games();
                self.ready.games.append(&mut batch.games);
                self.ready.sources.append(&mut batch.sources);
                self.rests_until = now + ARCHIVE_RETRY;
            }
        }
    }
}
