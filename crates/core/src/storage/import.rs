//! Merging items from elsewhere, an older format or a backup, into what this browser has.
//!
//! Nothing is lost from either side, and doing it again changes nothing.

use super::archive::Entry;
use super::store::{Setting, Store};
use super::{players, solos};
use crate::formats::{Item, Namespace, Saved, decode};
use crate::results::{Filing, Results};

/// `games` are the stored games that the caller has at hand. They spare storing a game again.
///
/// Returns whether the item will outlast this tab.
pub fn import(store: &Store, item: Item, games: &[Entry]) -> bool {
    let games_in = |room: &str| {
        let prefix = Namespace::Game.prefix_in(room);
        let theirs = games
            .iter()
            .filter(move |(key, _)| key.starts_with(&prefix));
        theirs.filter_map(|(_, text)| decode(text))
    };
    match item {
        Item::Player(saved) => {
            let games = games_in(&saved.room);
            import_player(store, *saved, games)
        }
        Item::SoloTable(game) => solos::import(store, game, games_in("")),
        Item::Setting { name, value } => {
            let setting = Setting::ALL.into_iter().find(|it| it.name() == name);
            if let Some(unset) = setting.filter(|&it| store.setting(it).is_none()) {
                store.set(unset, &value);
            }
            true
        }
        Item::Game(_) | Item::Vouch { .. } | Item::SoloGame(_) | Item::Unread(_) => {
            store.add(&item)
        }
    }
}

fn import_player(store: &Store, incoming: Saved, games: impl Iterator<Item = Item>) -> bool {
    let Some(held) = players::load(store, &players::key(&incoming)) else {
        return players::write(store, &incoming);
    };
    for stale in players::copies(store, &players::key(&held)) {
        players::keep_games(store, &stale, &held);
    }
    let (mut later, mut earlier) = (&held, &incoming);
    // A device that was left notes the session of the one that took over, whose revisions begin again.
    let recency =
        |Saved { player, .. }: &Saved| (player.session, !player.is_elsewhere, player.revision);
    if recency(&incoming) > recency(&held) {
        (later, earlier) = (earlier, later);
    }
    let mut results = Results::default();
    let mut differences =
        players::games_beyond(later, earlier).chain(players::games_beyond(earlier, later));
    let do_differ = differences.next().is_some();
    for item in games.take_while(|_| do_differ) {
        if let Item::Game(filed) = item {
            results.file(&Filing::Added(filed.record));
        }
    }
    let unknown = |copy, other| players::games_beyond(copy, other).filter(|it| !results.covers(it));
    // A stale copy is the later if someone has opened it since, but has not got as far.
    let reached = later
        .memory
        .own_game
        .as_ref()
        .map(|it| it.game.terms.number);
    let is_stale = unknown(earlier, later).any(|it| Some(it.terms.number) > reached);
    let (base, other) = if is_stale {
        (earlier, later)
    } else {
        (later, earlier)
    };
    let (mut kept, mut is_kept) = (base.clone(), true);
    (kept.player.session, kept.player.revision) = later.player.order();
    for game in unknown(other, base) {
        is_kept &= players::keep(store, other, game);
        kept.memory.note_interrupted(game);
    }
    take_the_fuller(&mut kept, other);
    // Written even if unchanged, in case only this tab has held it so far.
    players::write(store, &kept) && is_kept
}

/// Of the parts that only ever grow.
fn take_the_fuller(kept: &mut Saved, other: &Saved) {
    kept.player.has_played |= other.player.has_played;
    kept.player.has_had_company |= other.player.has_had_company;
    if other.score.games() > kept.score.games() {
        kept.score = other.score;
    }
    if other.memory.ledger.finished > kept.memory.ledger.finished {
        kept.memory.ledger = other.memory.ledger.clone();
    }
    let serial = |it: &Saved| Some(it.hall()?.hall.charter.as_ref()?.charter.serial);
    let is_behind = serial(other) > serial(kept);
    match &mut kept.last_seen {
        Some(seen) if is_behind => seen.hall = other.hall().cloned(),
        Some(_) => {}
        None => kept.last_seen = other.last_seen.clone(),
    }
}
