//! What the page itself remembers. Where storage is blocked, it starts afresh.

use leptos::prelude::window;
use web_sys::Storage;

#[derive(Clone, Copy)]
pub enum Key {
    /// For the browser: `on` or `off`.
    Sound,
    /// For the browser: `on` or `off`.
    Reactions,
    /// For the browser: the games that have been explained.
    Met,
    /// For the tab: its solo games.
    Solos,
    /// For the tab: the rooms that it made up.
    Made,
}

impl Key {
    fn place(self) -> Option<(Storage, &'static str)> {
        let (storage, name) = match self {
            Key::Sound => (window().local_storage(), "noughts:sound"),
            Key::Reactions => (window().local_storage(), "noughts:reactions"),
            Key::Met => (window().local_storage(), "noughts:met"),
            Key::Solos => (window().session_storage(), "noughts:solos"),
            Key::Made => (window().session_storage(), "noughts:made"),
        };
        Some((storage.ok()??, name))
    }

    pub fn get(self) -> String {
        let value = self
            .place()
            .and_then(|(storage, name)| storage.get_item(name).ok()?);
        value.unwrap_or_default()
    }

    pub fn set(self, value: &str) {
        if let Some((storage, name)) = self.place() {
            _ = storage.set_item(name, value);
        }
    }
}
