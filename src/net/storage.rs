//! What this browser remembers. Where storage is blocked or full the game works without it, and
//! a reload makes a new player.

use noughts::identity::Name;
use noughts::room::Saved;
use web_sys::Storage;

use super::browser::{from_base64, random, to_base64, wall_clock};

/// Followed by a random tag, a colon and the room. Each player in each room has their own key.
const PLAYER_PREFIX: &str = "noughts:player:";
/// In `sessionStorage`, followed by the room: the key of the player that this tab last was.
const TAB_PREFIX: &str = "noughts:tab:";
/// The name that the player last chose, for the next room.
pub const NAME_KEY: &str = "noughts:name";

fn local() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

fn session() -> Option<Storage> {
    web_sys::window()?.session_storage().ok()?
}

pub fn get(key: &str) -> Option<String> {
    local()?.get_item(key).ok()?
}

pub fn set(key: &str, value: &str) {
    local().map(|storage| storage.set_item(key, value));
}

pub(super) fn remove(key: &str) {
    local().map(|storage| storage.remove_item(key));
}

pub(super) fn key_of_this_tab(room: &str) -> Option<String> {
    session()?.get_item(&[TAB_PREFIX, room].concat()).ok()?
}

pub(super) fn set_key_of_this_tab(room: &str, key: &str) {
    session().map(|storage| storage.set_item(&[TAB_PREFIX, room].concat(), key));
}

/// One player in one room, and where they are stored.
#[derive(Clone)]
pub(super) struct Record {
    pub key: String,
    pub saved: Saved,
}

impl Record {
    /// A new player, with a generated name unless one is given.
    pub fn create(room: &str, name: Option<Name>) -> Record {
        let name = name.unwrap_or_else(|| Name::generated(random()));
        Record {
            key: [PLAYER_PREFIX, &to_base64(&random::<6>()), ":", room].concat(),
            saved: Saved::new(random(), name),
        }
    }

    pub fn load(key: &str) -> Option<Record> {
        let saved = Saved::decode(&from_base64(&get(key)?)?)?;
        let key = key.to_owned();
        Some(Record { key, saved })
    }

    /// Everyone that this browser has been in `room`. Removes expired players of any room on the
    /// way, but leaves what it cannot read, which a later release may have written.
    pub fn load_all(room: &str) -> Vec<Record> {
        let mut records = Vec::new();
        let Some(storage) = local() else {
            return records;
        };
        let indices = 0..storage.length().unwrap_or(0);
        let keys: Vec<String> = indices.filter_map(|n| storage.key(n).ok()?).collect();
        for key in keys {
            let tagged = key.strip_prefix(PLAYER_PREFIX);
            let Some((_, its_room)) = tagged.and_then(|rest| rest.split_once(':')) else {
                continue;
            };
            match Record::load(&key) {
                Some(record) if record.saved.player.has_expired(wall_clock()) => remove(&key),
                Some(record) if its_room == room => records.push(record),
                _ => {}
            }
        }
        records
    }

    pub fn store(mut self, in_use: bool) {
        self.saved.player.saved_at = wall_clock();
        self.saved.player.in_use = in_use;
        set(&self.key, &to_base64(&self.saved.encode()));
    }
}
