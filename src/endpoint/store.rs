//! Where this browser keeps its players. If storage is blocked or full the game works without it,
//! and a reload makes a new player.

use super::io::Device;
use crate::identity::{Name, RoomName};
use crate::protocol::Saved;

/// Followed by a random tag, a colon and the room. That is where release 1 stores a player, and so
/// the key by which tabs of any release know them. This release reads it and never writes it.
const PLAYER_PREFIX: &str = "noughts:player:";
/// Followed by the same.
const CURRENT_PREFIX: &str = "noughts:2:player:";
/// Followed by the tag, a colon and the number of a piece.
const RESULTS_PREFIX: &str = "noughts:2:results:";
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

    /// From where this release stored them, unless an old page has played as them since.
    pub fn load(device: &dyn Device, key: &str) -> Option<Stored> {
        let read = |key: &str| Saved::decode(&device.read(key)?);
        let saved = match (read(&current(key)), read(key)) {
            (Some(new), Some(old)) if old.player.saved_at > new.player.saved_at => Saved {
                score: if new.score.is_blank() {
                    old.score
                } else {
                    new.score
                },
                ..old
            },
            (new, old) => new.or(old)?,
        };
        let key = key.to_owned();
        Some(Stored { key, saved })
    }

    /// Everyone that this browser has been in `room`.
    pub fn load_all(device: &dyn Device, room: &str) -> Vec<Stored> {
        // Release 1 told more spellings apart.
        let is_this_room = |spelling: &str| {
            let today = || RoomName::parse(spelling, device.fold()).ok().flatten();
            spelling == room || today().is_some_and(|today| today.as_str() == room)
        };
        let mut all = Stored::load_everyone(device);
        all.retain(|it| is_this_room(it.room()));
        all
    }

    /// Removes expired players on the way, but leaves what it cannot read, which a later release
    /// may have written.
    pub fn load_everyone(device: &dyn Device) -> Vec<Stored> {
        let mut all: Vec<Stored> = Vec::new();
        for key in device.keys() {
            let tagged = (key.strip_prefix(PLAYER_PREFIX)).or(key.strip_prefix(CURRENT_PREFIX));
            let Some(tagged) = tagged.filter(|it| it.contains(':')) else {
                continue;
            };
            let key = [PLAYER_PREFIX, tagged].concat();
            match Stored::load(device, &key) {
                Some(it) if it.saved.player.has_expired(device.wall_clock()) => {
                    Stored::remove(device, &key)
                }
                Some(it) if all.iter().all(|it| it.key != key) => all.push(it),
                _ => {}
            }
        }
        all
    }

    /// As it was spelled when they were first stored.
    pub fn room(&self) -> &str {
        let tagged = self.key.strip_prefix(PLAYER_PREFIX).unwrap_or_default();
        tagged.split_once(':').unwrap_or_default().1
    }

    /// Returns whether they will be remembered beyond this tab.
    pub fn store(mut self, device: &dyn Device, in_use: bool) -> bool {
        self.saved.player.saved_at = device.wall_clock();
        self.saved.player.in_use = in_use;
        device.write(&current(&self.key), &self.saved.encode())
    }

    pub fn remove(device: &dyn Device, key: &str) {
        let pieces = pieces_prefix(key);
        for piece in device.keys().iter().filter(|it| it.starts_with(&pieces)) {
            device.remove(piece);
        }
        device.remove(&current(key));
        device.remove(key);
    }
}

pub fn chosen_name(device: &dyn Device) -> Option<Name> {
    Name::tidy(&device.read_text(NAME_KEY)?)
}

fn current(key: &str) -> String {
    [
        CURRENT_PREFIX,
        key.strip_prefix(PLAYER_PREFIX).unwrap_or(key),
    ]
    .concat()
}

/// What the key of each piece of this player's results begins with.
pub fn pieces_prefix(key: &str) -> String {
    let tagged = key.strip_prefix(PLAYER_PREFIX).unwrap_or(key);
    let (tag, _) = tagged.split_once(':').unwrap_or((tagged, ""));
    [RESULTS_PREFIX, tag, ":"].concat()
}
