//! Games against the computer or on one screen. Each table holds one, which every tab shares. A
//! game that leaves its table, finished or not, goes among the stored games.

use super::archive::{Entry, entry};
use super::migration::migrate_solos;
use super::store::Store;
use crate::formats::{Item, Shelf, SoloGame};

/// The game on each table that has been used.
pub fn tables(store: &Store) -> Vec<SoloGame> {
    migrate_solos(store);
    let keys = store.keys(&Shelf::SoloTable.prefix());
    keys.iter().filter_map(|key| on_table(store, key)).collect()
}

pub fn is_table(key: &str) -> bool {
    key.starts_with(&Shelf::SoloTable.prefix())
}

/// What the keys of the earlier games begin with.
pub fn prefix() -> String {
    Shelf::Game.prefix_in("")
}

/// Those that the archive has yet to be given. Read these first, in case it is given them meanwhile.
pub fn unarchived(store: &Store) -> Vec<Entry> {
    store.entries(&prefix())
}

pub fn earlier(store: &Store, entries: &[Entry]) -> Vec<SoloGame> {
    let items = entries
        .iter()
        .filter_map(|(key, text)| store.open(key, text));
    items.filter_map(game_in).collect()
}

/// Puts a game on its table. Returns `false`, having changed nothing, if another tab has played on
/// there since this one last looked.
pub fn save(store: &Store, game: &SoloGame) -> bool {
    let held = on_table(store, &key(game));
    let is_behind = held.as_ref().is_some_and(|held| match held.id == game.id {
        true => held.revision >= game.revision,
        false => game.revision > 0,
    });
    if !is_behind {
        replace(store, held, game);
    }
    !is_behind
}

/// Of two games for one table, the one under way stays on it, or else this browser's own.
pub(super) fn import(store: &Store, game: SoloGame, earlier: impl Iterator<Item = Item>) -> bool {
    let Some(held) = on_table(store, &key(&game)) else {
        return replace(store, None, &game);
    };
    if held.id == game.id {
        return held.revision >= game.revision || replace(store, None, &game);
    }
    let earlier: Vec<SoloGame> = earlier.filter_map(game_in).collect();
    let has_left = |game: &SoloGame| {
        earlier
            .iter()
            .any(|it| it.id == game.id && it.revision >= game.revision)
    };
    let is_under_way = |it: &SoloGame| !it.is_blank() && it.result().is_none() && !has_left(it);
    if has_left(&held) || (is_under_way(&game) && !is_under_way(&held)) {
        replace(store, Some(held), &game)
    } else {
        game.is_blank() || has_left(&game) || store.add(&Item::SoloGame(game))
    }
}

fn replace(store: &Store, held: Option<SoloGame>, game: &SoloGame) -> bool {
    let leaving = held.filter(|it| it.id != game.id && !it.is_blank());
    let is_shelved = leaving.is_none_or(|it| store.add(&Item::SoloGame(it)));
    store.add(&Item::SoloTable(game.clone())) && is_shelved
}

fn key(game: &SoloGame) -> String {
    entry(&Item::SoloTable(game.clone())).0
}

fn on_table(store: &Store, key: &str) -> Option<SoloGame> {
    store.read(key).find_map(game_in)
}

fn game_in(item: Item) -> Option<SoloGame> {
    match item {
        Item::SoloTable(game) | Item::SoloGame(game) => Some(game),
        _ => None,
    }
}
