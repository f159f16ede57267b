//! Players in storage. Each is under a key made from their id, so none can be written over another.

use std::collections::BTreeSet;

use super::archive::entry;
use super::device::Area;
use super::store::{Setting, Store};
use crate::formats::{Filed, Item, Namespace, Player, Saved, peek, peek_secret};
use crate::identity::{Name, PlayerId, RoomName};
use crate::results::Record;

/// A new player, with a generated name unless one is given.
pub fn create(store: &Store, room: &str, name: Option<Name>) -> Saved {
    let is_named = name.is_some();
    let name = name.unwrap_or_else(|| Name::generated(store.device().random()));
    let mut saved = Saved::new(room, store.device().random(), name);
    if !is_named && RoomName::is_group(room) {
        // Every page can work this one out.
        saved.player.name = Name::of(saved.player.id);
    }
    saved
}

pub fn chosen_name(store: &Store) -> Option<Name> {
    Name::tidy(&store.setting(Setting::Name)?)
}

/// By which this browser's tabs know the player too.
pub fn key(saved: &Saved) -> String {
    key_for(&saved.room, saved.player.id)
}

pub fn key_for(room: &str, id: PlayerId) -> String {
    Namespace::Player.key_for(room, id)
}

/// The key of the player that this tab last was in `room`.
pub fn last_in_tab(store: &Store, room: &str) -> Option<String> {
    store
        .device()
        .read(Area::Tab, &format!("noughts:tab:{room}"))
}

pub fn note_in_tab(store: &Store, room: &str, key: &str) {
    store
        .device()
        .write(Area::Tab, &format!("noughts:tab:{room}"), key);
}

/// The key of each player that this browser has been in `room`, or with `None` anywhere.
pub(super) fn keys(store: &Store, room: Option<&str>) -> BTreeSet<String> {
    let keys_on = |namespace: Namespace| {
        store.keys(&room.map_or(namespace.prefix(), |room| namespace.prefix_in(room)))
    };
    let (main, spare) = (Namespace::Player.prefix(), Namespace::Spare.prefix());
    let mut keys = keys_on(Namespace::Player);
    keys.extend(
        keys_on(Namespace::Spare)
            .iter()
            .map(|key| [&main, &key[spare.len()..]].concat()),
    );
    keys
}

pub fn in_room(store: &Store, room: &str) -> Vec<Saved> {
    keys(store, Some(room))
        .iter()
        .filter_map(|key| load(store, key))
        .collect()
}

/// The latest copy that can be read, or failing that the secret key alone.
pub fn load(store: &Store, key: &str) -> Option<Saved> {
    let latest = copies(store, key)
        .into_iter()
        .rev()
        .max_by_key(|it| it.player.order());
    latest.or_else(|| {
        let (room, spare) = (Namespace::room_of(key)?, spare_of(key));
        let secrets = store
            .texts(key)
            .chain(store.texts(&spare))
            .filter_map(|it| peek_secret(&it));
        let name =
            || chosen_name(store).unwrap_or_else(|| Name::generated(store.device().random()));
        let mut players = secrets.map(|secret| Saved::salvaged(room, secret, name()));
        players.find(|it| self::key(it) == key)
    })
}

/// Those that can be read. They differ only if storage has refused one.
pub(super) fn copies(store: &Store, key: &str) -> Vec<Saved> {
    let spare = spare_of(key);
    let player = |item| match item {
        Item::Player(saved) => Some(*saved),
        _ => None,
    };
    store
        .read(key)
        .chain(store.read(&spare))
        .filter_map(player)
        .collect()
}

/// The front of a player's value. It is unchecked, so act on it only by [`load`]ing them.
pub(super) fn glance(store: &Store, key: &str) -> Option<Player> {
    let front = store.texts(key).next().and_then(|text| peek(&text));
    front.or_else(|| Some(load(store, key)?.player))
}

/// Stores a page's own player, who was last read or stored at the revision that they have.
///
/// Returns `false` if a newer page has taken them up. Whichever of the two copies is not stored,
/// its games are kept.
pub fn save(store: &Store, saved: &mut Saved) -> bool {
    let key = key(saved);
    let shared = store
        .device()
        .read(Area::Local, &key)
        .and_then(|text| peek(&text));
    if shared.is_none_or(|it| it.order() != saved.player.order()) {
        let others = copies(store, &key);
        if let Some(newer) = others
            .iter()
            .find(|it| it.player.session > saved.player.session)
        {
            keep_games(store, saved, newer);
            return false;
        }
        for other in &others {
            keep_games(store, other, saved);
            saved.player.revision = saved.player.revision.max(other.player.revision);
        }
    }
    saved.player.revision = saved.player.revision.saturating_add(1);
    saved.player.saved_at = store.device().wall_clock();
    write(store, saved);
    true
}

/// Returns whether it will outlast this tab.
pub(super) fn write(store: &Store, saved: &Saved) -> bool {
    let (key, text) = entry(&Item::Player(Box::new(saved.clone())));
    store.write_twice([&key, &spare_of(&key)], &text)
}

/// Removes a player who has nothing to lose, and leaves any other.
pub fn discard(store: &Store, room: &str, id: PlayerId) {
    let key = key_for(room, id);
    let (keys, copies) = ([spare_of(&key), key.clone()], copies(store, &key));
    let is_unused = !copies.is_empty() && copies.iter().all(|it| !it.player.has_played);
    // They may have been watching one of this browser's other players.
    let keeps_watched = |copy| games_in(copy).all(|game| keep(store, copy, game));
    if is_unused
        && copies.iter().all(keeps_watched)
        && keys.iter().all(|key| store.may_overwrite(key))
    {
        keys.iter().for_each(|key| store.remove(key));
    }
}

/// The games in one copy of a player that have anything which the other lacks.
pub(super) fn games_beyond<'a>(copy: &'a Saved, other: &Saved) -> impl Iterator<Item = &'a Record> {
    let is_there =
        |game: &Record| games_in(other).any(|it| it.terms == game.terms && it.merged(game) == *it);
    games_in(copy).filter(move |game| !is_there(game))
}

pub(super) fn keep_games(store: &Store, copy: &Saved, other: &Saved) {
    games_beyond(copy, other).for_each(|game| _ = keep(store, copy, game));
}

/// Puts a game of this copy's among the room's results, from where it can reach the table again.
pub(super) fn keep(store: &Store, copy: &Saved, game: &Record) -> bool {
    let filed = Filed {
        room: copy.room.clone(),
        record: game.clone(),
        reversals: 0,
        filed_at: copy.player.saved_at,
    };
    store.add(&Item::Game(Box::new(filed)))
}

/// Their own and the table's, if signed moves have been made in them.
fn games_in(saved: &Saved) -> impl Iterator<Item = &Record> {
    let own = saved.memory.own_game.iter().map(|it| &it.game);
    let on_table = saved.last_seen.iter().flat_map(|it| &it.state.table.game);
    own.chain(on_table)
        .filter(|it| it.is_signed() && it.has_begun())
}

fn spare_of(key: &str) -> String {
    key.replacen(&Namespace::Player.prefix(), &Namespace::Spare.prefix(), 1)
}
