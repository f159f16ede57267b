//! What one tab remembers through a reload: a move between devices, or a question that it has yet
//! to have answered. None of it holds a game, so a note that a later build cannot read is dropped.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::device::Area;
use super::store::Store;
use crate::formats::{append, take};

#[derive(Clone, Copy, Debug)]
pub enum Note {
    Departure,
    Arrival,
    Welcome,
}

impl Note {
    pub fn read<T: DeserializeOwned>(self, store: &Store, room: &str) -> Option<T> {
        let text = store.device().read(Area::Tab, &self.key(room))?;
        take(&mut &BASE64_STANDARD.decode(text).ok()?[..])
    }

    /// If that is refused, nothing older is left to be read in its place.
    pub fn write(self, store: &Store, room: &str, note: &impl Serialize) {
        self.remove(store, room);
        let text = BASE64_STANDARD.encode(append(Vec::new(), note));
        store.device().write(Area::Tab, &self.key(room), &text);
    }

    pub fn remove(self, store: &Store, room: &str) {
        store.device().remove(Area::Tab, &self.key(room));
    }

    fn key(self, room: &str) -> String {
        format!("noughts:tab:{room} {self:?}")
    }
}
