//! Bringing what older releases stored into today's format.
//!
//! An older player's value is never touched, and is read again whenever it has changed, as it does
//! while an old page is open in another tab. Older results are removed once the archive has them,
//! since they may be what fills `localStorage`. So a migration that stops at any point runs again.

use super::archive::Entry;
use super::device::Area;
use super::import::import;
use super::store::Store;
use super::{players, solos};
use crate::formats::{
    Item, Namespace, OLDER_SOLOS, Older, SoloGame, Upgrade, Upgraded, is_from_another_format,
};

pub(super) fn find(store: &Store) -> Vec<Older> {
    let keys = Area::BOTH
        .into_iter()
        .flat_map(|area| store.device().keys(area, "noughts:"));
    Older::find(
        &keys.filter(|it| is_from_another_format(it)).collect(),
        store.device().fold(),
    )
}

/// Those of one room, or with `None` of all.
pub fn migrate_players(store: &Store, room: Option<&str>) {
    for older in find(store)
        .iter()
        .filter(|it| room.is_none_or(|room| it.room == room))
    {
        let was_this_tab =
            players::last_in_tab(store, &older.room).as_ref() == Some(&older.known_as);
        for (key, text) in values(store, &older.players) {
            let mark = Namespace::Migrated.key_by_content(&older.room, &text);
            if was_this_tab || store.device().read(Area::Local, &mark).is_none() {
                let upgraded = Upgrade::new(&older.room).player(&text);
                let mut is_kept = set_aside_if_damaged(store, older, &(key, text), &upgraded);
                for item in upgraded.items {
                    if let (Item::Player(saved), true) = (&item, was_this_tab) {
                        players::note_in_tab(store, &older.room, &players::key(saved));
                    }
                    is_kept &= import(store, item, &[]);
                }
                if is_kept {
                    store.device().write(Area::Local, &mark, "");
                }
            }
        }
    }
}

pub(super) fn migrate_solos(store: &Store) {
    if let Some(text) = store.device().read(Area::Tab, OLDER_SOLOS) {
        // Whatever the browser refuses is left in this tab, as the old value was.
        Upgrade::solos(&text)
            .into_iter()
            .for_each(|item| _ = import(store, item, &[]));
        store.remove(OLDER_SOLOS);
    }
}

/// One older player's results, read a piece at a time.
pub(super) struct Pieces {
    pub older: Older,
    upgrade: Upgrade,
    unread: std::vec::IntoIter<Entry>,
    /// Those that can go once all that they held is in the archive.
    pub read: Vec<Entry>,
}

impl Pieces {
    pub fn of(store: &Store, older: Older) -> Pieces {
        Pieces {
            upgrade: Upgrade::new(&older.room),
            unread: values(store, &older.pieces).into_iter(),
            read: Vec::new(),
            older,
        }
    }

    pub fn is_done(&self) -> bool {
        self.unread.len() == 0
    }

    pub fn read_next(&mut self, store: &Store) -> Option<Vec<Item>> {
        let piece = self.unread.next()?;
        let upgraded = self.upgrade.piece(&piece.1);
        if set_aside_if_damaged(store, &self.older, &piece, &upgraded) {
            self.read.push(piece);
        }
        Some(upgraded.items)
    }
}

fn values(store: &Store, keys: &[String]) -> Vec<Entry> {
    let entries = keys
        .iter()
        .flat_map(|key| store.texts(key).map(|text| (key.clone(), text)));
    entries.collect()
}

/// Returns whether nothing would be lost with the value itself.
fn set_aside_if_damaged(
    store: &Store,
    older: &Older,
    (key, text): &Entry,
    upgraded: &Upgraded,
) -> bool {
    !upgraded.is_damaged || store.set_aside(&older.room, key, text)
}

/// The game on each solo table that has been used, in any release.
pub fn solo_tables(store: &Store) -> Vec<SoloGame> {
    migrate_solos(store);
    solos::tables(store)
}
