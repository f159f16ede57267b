//! One file with all that this browser has, and merging such a file into any browser.

use std::collections::BTreeSet;

use super::archive::{Entry, entry};
use super::import::import;
use super::migration::{self, Pieces, migrate_players, migrate_solos};
use super::players;
use super::store::{Setting, Store};
use crate::formats::{
    BackupError, Item, Namespace, Unread, decode, encode, is_from_another_format, is_sound, key_of,
    read_backup, write_backup,
};

/// The games that are not in the archive yet. Read these first, in case they go there meanwhile.
pub fn unarchived(store: &Store) -> Vec<Entry> {
    migrate_players(store, None);
    migrate_solos(store);
    let mut games = store.entries(&Namespace::Game.prefix());
    for older in migration::find(store) {
        let mut pieces = Pieces::of(store, older);
        while let Some(items) = pieces.read_next(store) {
            games.extend(items.iter().map(entry));
        }
    }
    games
}

/// `games` are the [`unarchived`] ones and all of the archive. `preface` is for the file's reader.
pub fn back_up(store: &Store, games: &[Entry], preface: &str) -> String {
    let keys = players::keys(store, None);
    let everyone = keys.iter().filter_map(|key| players::load(store, key));
    let everyone: Vec<String> = everyone
        .map(|mut saved| {
            saved.player.in_use = false;
            encode(&Item::Player(Box::new(saved)))
        })
        .collect();

    let mut rest = BTreeSet::new();
    let tables = store.entries(&Namespace::SoloTable.prefix());
    for (key, text) in games.iter().chain(&tables) {
        if is_sound(text) || store.open(key, text).is_some() {
            rest.insert(text.clone());
        }
    }
    for setting in Setting::ALL {
        let item = |value| Item::Setting {
            name: setting.name().into(),
            value,
        };
        rest.extend(store.setting(setting).map(|value| encode(&item(value))));
    }
    rest.extend(unread(store));
    // Players go in at both ends, so that damage to the file in one place costs no key.
    write_backup(
        preface,
        &[everyone.clone(), rest.into_iter().collect(), everyone].concat(),
    )
}

/// What has been set aside, and whatever another release stored that this one has no way to read.
fn unread(store: &Store) -> Vec<String> {
    let older = migration::find(store).into_iter();
    let known: BTreeSet<String> = older
        .flat_map(|it| [it.players, it.pieces])
        .flatten()
        .collect();
    let is_foreign = |key: &String| is_from_another_format(key) && !known.contains(key);
    let keys = store.keys("").into_iter();
    let keys = keys.filter(|key| key.starts_with(&Namespace::Unread.prefix()) || is_foreign(key));
    let values = |key: String| -> Vec<String> {
        let wrapped = |text: String| match is_sound(&text) {
            true => text,
            false => encode(&Item::Unread(Unread {
                room: String::new(),
                key: key.clone(),
                text,
            })),
        };
        store.texts(&key).map(wrapped).collect()
    };
    keys.flat_map(values).collect()
}

/// For games that the archive has refused. It stops at the first that `localStorage` refuses too.
pub fn keep_locally(store: &Store, games: &[Entry]) -> bool {
    games.iter().all(|(key, text)| store.write(key, text))
}

/// A file that has been read, and has changed nothing yet.
pub struct Backup {
    games: Vec<Entry>,
    rest: Vec<Item>,
    /// How many of its values cannot be read.
    pub damaged: usize,
}

impl Backup {
    /// # Errors
    /// If it is not a whole backup that this release can read.
    pub fn read(file: &[u8]) -> Result<Backup, BackupError> {
        let mut backup = Backup {
            games: Vec::new(),
            rest: Vec::new(),
            damaged: 0,
        };
        for text in read_backup(file)?.into_iter().collect::<BTreeSet<_>>() {
            match decode(&text) {
                Some(item @ (Item::Game(_) | Item::Vouch { .. } | Item::SoloGame(_))) => {
                    backup.games.push((key_of(&item, &text), text))
                }
                Some(item) => backup.rest.push(item),
                None => backup.damaged += 1,
            }
        }
        Ok(backup)
    }

    /// Its games that are not among those `held`. Write them to the archive before [`merge`](Self::merge).
    pub fn new_games(&self, held: &[Entry]) -> Vec<Entry> {
        // By key, so that a game keeps the date that it has here.
        let sound = held.iter().filter(|(_, text)| is_sound(text));
        let held: BTreeSet<&String> = sound.map(|(key, _)| key).collect();
        self.games
            .iter()
            .filter(|(key, _)| !held.contains(key))
            .cloned()
            .collect()
    }

    /// The rooms that it has a player in.
    pub fn rooms(&self) -> BTreeSet<String> {
        let room = |item: &Item| match item {
            Item::Player(saved) if saved.player.has_had_company => Some(saved.room.clone()),
            _ => None,
        };
        self.rest.iter().filter_map(room).collect()
    }

    /// Merges in everything but its games. Returns whether all of that will outlast this tab.
    pub fn merge(self, store: &Store, held: Vec<Entry>) -> bool {
        let (games, mut is_kept) = ([held, self.games].concat(), true);
        for item in self.rest {
            is_kept &= import(store, item, &games);
        }
        is_kept
    }
}
