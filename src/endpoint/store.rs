//! Where this browser keeps its players. If storage is blocked or full the game works without it,
//! and a reload makes a new player.

use super::io::Device;
use crate::identity::{Name, RoomName};
use crate::protocol::Saved;

/// Followed by a random tag, a colon and the room. Each player in each room has their own key.
const PLAYER_PREFIX: &str = "noughts:player:";
/// For this tab alone, and followed by the room: the key of the player that it last was.
pub const TAB_PREFIX: &str = "noughts:tab:";
/// The name that the player last chose, for the next room.
pub const NAME_KEY: &str = "noughts:name";

/// One player in one room, and where they are stored.
#[derive(Clone)]
pub struct Stored {
    pub key: String,
    pub saved: Saved,
}

impl Stored {
    /// A new player, with a generated name unless one is given.
    pub fn create(device: &(dyn Device + 'static), room: &str, name: Option<Name>) -> Stored {
        let name = name.unwrap_or_else(|| Name::generated(device.random()));
        let tag = RoomName::generated(device.random());
        Stored {
            key: [PLAYER_PREFIX, tag.as_str(), ":", room].concat(),
            saved: Saved::new(device.random(), name),
        }
    }

    pub fn load(device: &dyn Device, key: &str) -> Option<Stored> {
        let saved = Saved::decode(&device.read(key)?)?;
        let key = key.to_owned();
        Some(Stored { key, saved })
    }

    /// Everyone that this browser has been in `room`. Removes expired players of any room on the
    /// way, but leaves what it cannot read, which a later release may have written.
    pub fn load_all(device: &dyn Device, room: &str) -> Vec<Stored> {
        let mut all = Vec::new();
        for key in device.keys() {
            let tagged = key.strip_prefix(PLAYER_PREFIX);
            let Some((_, its_room)) = tagged.and_then(|rest| rest.split_once(':')) else {
                continue;
            };
            match Stored::load(device, &key) {
                Some(it) if it.saved.player.has_expired(device.wall_clock()) => device.remove(&key),
                Some(it) if its_room == room => all.push(it),
                _ => {}
            }
        }
        all
    }

    pub fn store(mut self, device: &dyn Device, in_use: bool) {
        self.saved.player.saved_at = device.wall_clock();
        self.saved.player.in_use = in_use;
        device.write(&self.key, &self.saved.encode());
    }
}
