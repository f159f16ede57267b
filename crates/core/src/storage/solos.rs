//! Games against the computer or on one screen. Each table holds one, which every tab shares. A
//! game that leaves its table, finished or not, goes among the stored games. One that comes
//! from elsewhere while its table is in use waits for it.

use super::archive::{Entry, entry};
use super::store::Store;
use crate::formats::{Item, Namespace, SoloGame, encode};

/// The game on each table that has been used.
pub(super) fn tables(store: &Store) -> Vec<SoloGame> {
    for waiting in store.keys(&Namespace::SoloTable.prefix()) {
        if let Some(game) = on_table(store, &waiting).filter(|it| key(it) != waiting)
            && on_table(store, &key(&game)).is_none_or(|held| held.is_blank())
            && replace(store, None, &game)
        {
            store.remove(&waiting);
        }
    }
    let keys = store.keys(&Namespace::SoloTable.prefix());
    keys.iter()
        .filter_map(|it| on_table(store, it).filter(|game| key(game) == *it))
        .collect()
}

pub fn is_table(key: &str) -> bool {
    key.starts_with(&Namespace::SoloTable.prefix())
}

/// What the keys of the earlier games begin with.
pub fn prefix() -> String {
    Namespace::Game.prefix_in("")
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
        false => game.revision > 0 && (!held.is_blank() || held.number > game.number),
    });
    if !is_behind {
        let played_at = store.device().wall_clock();
        replace(
            store,
            held,
            &SoloGame {
                played_at,
                ..game.clone()
            },
        );
    }
    !is_behind
}

pub(super) fn import(store: &Store, game: SoloGame, earlier: impl Iterator<Item = Item>) -> bool {
    let earlier: Vec<SoloGame> = earlier.filter_map(game_in).collect();
    let has_left = |game: &SoloGame| {
        let is_unfinished = game.result().is_none();
        (earlier.iter()).any(|it| it.id == game.id && (it.board == game.board || is_unfinished))
    };
    let waiting = format!("{} {:016x}", key(&game), game.id);
    for place in [&key(&game), &waiting] {
        if let Some(held) = on_table(store, place).filter(|it| it.id == game.id) {
            return merge(store, place, held, game);
        }
    }
    match on_table(store, &key(&game)) {
        _ if has_left(&game) => true,
        None => replace(store, None, &game),
        Some(held) if has_left(&held) => replace(store, None, &game),
        Some(_) if game.is_blank() => true,
        Some(_) if game.result().is_some() => store.add(&Item::SoloGame(game)),
        Some(held) if held.is_blank() || held.result().is_some() => {
            replace(store, Some(held), &game)
        }
        Some(_) => store.write(&waiting, &encode(&Item::SoloTable(game))),
    }
}

/// Of two copies of one game the later stays. The other counts too, if it was finished another way.
fn merge(store: &Store, place: &str, held: SoloGame, game: SoloGame) -> bool {
    let (kept, other) = if game.revision > held.revision {
        (game, held)
    } else {
        (held, game)
    };
    let counts = other.result().is_some() && other.board != kept.board;
    (!counts || store.add(&Item::SoloGame(other)))
        && store.write(place, &encode(&Item::SoloTable(kept)))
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
