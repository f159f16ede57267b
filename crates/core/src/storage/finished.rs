//! The finished games of every room, newest first, with no more read than is shown.
//!
//! A room's keys sort from its newest game, and none is newer than the last visit there. So the
//! rooms are merged as sorted lists are, and one is opened only when its turn could have come.

use std::collections::{BTreeMap, VecDeque};

use noughts_games::rules::Kind;

use super::archive::{Answer, Entry, Job, entry};
pub use super::shelf::Finished;
use super::shelf::Shelf;
use super::store::Store;
use super::{backup, migration, players};
use crate::formats::{Item, Namespace, rank_of};
use crate::results::Score;

const PAGE: u32 = 24;

pub enum Step {
    Game(Box<Finished>),
    /// Give its answer to [`Reader::hear`].
    Read(Job),
    End,
}

pub struct Reader {
    store: Store,
    sources: Vec<Source>,
    /// The archive has failed, so some games may be missing.
    pub has_gaps: bool,
}

struct Source {
    room: String,
    /// No game that is still to come is newer.
    newest: u64,
    /// The last key that was read from the archive, or `None` once there are no more.
    after: Option<String>,
    /// Entries that wait for the rest of their rank.
    held: BTreeMap<String, String>,
    shelf: Option<Shelf>,
    ready: VecDeque<Finished>,
}

impl Reader {
    pub fn new(store: &Store) -> Reader {
        let mut loose = backup::unarchived(store);
        let tables = migration::solo_tables(store).into_iter();
        loose.extend(tables.map(|game| entry(&Item::SoloGame(game))));
        let mut sources = BTreeMap::from([(String::new(), Source::new("", u64::MAX))]);
        for key in players::keys(store, None) {
            let player = players::glance(store, &key).filter(|it| it.has_had_company);
            if let (Some(room), Some(player)) = (Namespace::room_of(&key), player) {
                let source = sources.entry(room.into()).or_insert(Source::new(room, 0));
                source.newest = source.newest.max(player.saved_at);
            }
        }
        for (key, text) in loose {
            if let Some(source) = Namespace::room_of(&key).and_then(|it| sources.get_mut(it)) {
                source.held.insert(key, text);
            }
        }
        Reader {
            store: store.clone(),
            sources: sources.into_values().collect(),
            has_gaps: false,
        }
    }

    pub fn step(&mut self) -> Step {
        self.sources.retain(Source::may_have_more);
        let Some(source) = newest(&mut self.sources) else {
            return Step::End;
        };
        let Some(game) = source.ready.pop_front() else {
            return Step::Read(Job::Read {
                prefix: Namespace::Game.prefix_in(&source.room),
                after: source.after.clone().unwrap_or_default(),
                limit: PAGE,
            });
        };
        source.follow_ready();
        Step::Game(Box::new(game))
    }

    pub fn may_have_more(&self) -> bool {
        self.sources.iter().any(Source::may_have_more)
    }

    pub fn hear(&mut self, answer: Answer) {
        self.has_gaps |= answer.is_none();
        if let Some(source) = newest(&mut self.sources) {
            source.take_in(&self.store, answer.unwrap_or_default());
        }
    }
}

fn newest(sources: &mut [Source]) -> Option<&mut Source> {
    sources.iter_mut().max_by_key(|it| it.newest)
}

impl Source {
    fn new(room: &str, newest: u64) -> Source {
        Source {
            room: room.to_owned(),
            newest,
            after: Some(String::new()),
            held: BTreeMap::new(),
            shelf: None,
            ready: VecDeque::new(),
        }
    }

    fn may_have_more(&self) -> bool {
        self.after.is_some() || !self.ready.is_empty()
    }

    fn take_in(&mut self, store: &Store, page: Vec<Entry>) {
        self.after = page.get(PAGE as usize - 1).map(|(key, _)| key.clone());
        self.held.extend(page);
        let later = self
            .after
            .as_ref()
            .map(|key| self.held.split_off(rank_of(key)));
        let whole = std::mem::replace(&mut self.held, later.unwrap_or_default());
        let shelf = self
            .shelf
            .get_or_insert_with(|| Shelf::of(store, &self.room));
        self.ready.extend(shelf.read(store, whole));
        self.follow_ready();
    }

    /// A room's game with no date, or a wrong one, follows the one before it. A solo game has no
    /// visit to go by.
    fn follow_ready(&mut self) {
        if let Some(next) = (self.ready.front()).filter(|it| it.at > 0 || self.room.is_empty()) {
            self.newest = self.newest.min(next.at);
        }
    }
}

/// This browser's score in a room, at each game in [`Kind::ALL`]. `entries` are all the room's.
pub fn scores_by_game(store: &Store, room: &str, entries: Vec<Entry>) -> [Score; Kind::ALL.len()] {
    let (mut shelf, mut scores) = (Shelf::of(store, room), [Score::default(); Kind::ALL.len()]);
    // Unsigned games left only totals, and were all Classic.
    if let Some(saved) = shelf.players.first() {
        scores[Kind::Classic as usize] = saved.memory.ledger.score(saved.player.id);
    }
    for Finished { game, you, .. } in shelf.read(store, entries.into_iter().collect()) {
        let score = &mut scores[game.board.kind() as usize];
        *score = score.plus(
            you.map(|it| Score::of_game(game.winner, it))
                .unwrap_or_default(),
        );
    }
    scores
}
