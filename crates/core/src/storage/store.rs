//! Reading and writing single values, so that none is lost to damage or a refusal.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use super::archive::{Entry, Ticket, entry};
use super::device::{Area, Device};
use crate::formats::{Item, Namespace, Unread, decode};

/// One page's handle on its browser's storage. Clones share what it has found out.
#[derive(Clone)]
pub struct Store(Rc<Shared>);

struct Shared {
    device: Box<dyn Device>,
    /// The keys of values that only this tab holds, because the browser refused them.
    refused: RefCell<BTreeSet<String>>,
    has_found_damage: Cell<bool>,
    /// Known to be sound, which spares a move from checking it before writing over it.
    last_written: RefCell<String>,
    last_ticket: Cell<u32>,
}

/// What the player should know about their storage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Health {
    /// Something will be gone when this tab closes.
    pub is_refused: bool,
    /// This page has set something aside, and is the first to have done so.
    pub has_found_damage: bool,
}

/// What is kept as plain text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// The name that the player last chose, for the next room.
    Name,
    /// `on` or `off`.
    Sound,
    Reactions,
    /// `language.js` keeps this one.
    Language,
    /// The games that have been explained.
    Met,
    /// The names of two people on one screen.
    Left,
    Right,
    /// Set once the player has been asked for their name.
    Introduced,
    /// `on`, if they have asked for them.
    Notifications,
    /// The last day whose puzzle was solved, and how many days in a row that made.
    Streak,
}

impl Setting {
    pub const ALL: [Setting; 10] = [
        Setting::Name,
        Setting::Sound,
        Setting::Reactions,
        Setting::Language,
        Setting::Met,
        Setting::Left,
        Setting::Right,
        Setting::Introduced,
        Setting::Notifications,
        Setting::Streak,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Setting::Name => "name",
            Setting::Sound => "sound",
            Setting::Reactions => "reactions",
            Setting::Language => "language",
            Setting::Met => "met",
            Setting::Left => "left",
            Setting::Right => "right",
            Setting::Introduced => "introduced",
            Setting::Notifications => "notifications",
            Setting::Streak => "streak",
        }
    }

    fn key(self) -> String {
        format!("noughts:{}", self.name())
    }
}

impl Store {
    pub fn new(device: impl Device + 'static) -> Store {
        let in_tab = device.keys(Area::Tab, "noughts:").into_iter();
        let refused = in_tab
            .filter(|key| Namespace::room_of(key).is_some())
            .collect();
        Store(Rc::new(Shared {
            device: Box::new(device),
            refused: RefCell::new(refused),
            has_found_damage: Cell::new(false),
            last_written: RefCell::default(),
            last_ticket: Cell::new(0),
        }))
    }

    pub fn device(&self) -> &(dyn Device + 'static) {
        &*self.0.device
    }

    pub fn health(&self) -> Health {
        Health {
            is_refused: !self.0.refused.borrow().is_empty(),
            has_found_damage: self.0.has_found_damage.get(),
        }
    }

    pub fn setting(&self, setting: Setting) -> Option<String> {
        self.texts(&setting.key()).next()
    }

    pub fn set(&self, setting: Setting, value: &str) {
        self.put(&setting.key(), value);
        // It is no game, and may never be written again.
        self.0.refused.borrow_mut().remove(&setting.key());
    }

    pub(super) fn ticket(&self) -> Ticket {
        self.0.last_ticket.update(|last| last + 1);
        Ticket(self.0.last_ticket.get())
    }

    /// Those in either area that begin with `prefix`.
    pub(super) fn keys(&self, prefix: &str) -> BTreeSet<String> {
        let in_area = |area| self.device().keys(area, prefix);
        Area::BOTH.into_iter().flat_map(in_area).collect()
    }

    /// What each area has under a key, the tab's first.
    pub(super) fn texts(&self, key: &str) -> impl Iterator<Item = String> {
        Area::BOTH
            .into_iter()
            .filter_map(|area| self.device().read(area, key))
    }

    /// The same, for every key that begins with `prefix`.
    pub(super) fn entries(&self, prefix: &str) -> Vec<Entry> {
        let entries = |key: String| -> Vec<Entry> {
            self.texts(&key).map(|text| (key.clone(), text)).collect()
        };
        self.keys(prefix).into_iter().flat_map(entries).collect()
    }

    /// What can be read of [`texts`](Self::texts).
    pub(super) fn read(&self, key: &str) -> impl Iterator<Item = Item> {
        self.texts(key).filter_map(|text| self.open(key, &text))
    }

    /// Decodes a value, or else sets it aside.
    pub(super) fn open(&self, key: &str, text: &str) -> Option<Item> {
        let item = decode(text);
        if item.is_none() {
            self.set_aside(Namespace::room_of(key).unwrap_or_default(), key, text);
        }
        item
    }

    /// Keeps a copy of a value that cannot be read. Returns whether that will outlast this tab.
    pub(super) fn set_aside(&self, room: &str, key: &str, text: &str) -> bool {
        let (room, key, text) = (room.into(), key.into(), text.into());
        let (key, copy) = entry(&Item::Unread(Unread { room, key, text }));
        if self.texts(&key).all(|held| held != copy) {
            self.0.has_found_damage.set(true);
        }
        self.put(&key, &copy)
    }

    pub(super) fn add(&self, item: &Item) -> bool {
        let (key, text) = entry(item);
        self.write(&key, &text)
    }

    /// Stores an encoded item. Returns whether it will outlast this tab.
    pub(super) fn write(&self, key: &str, text: &str) -> bool {
        match self.may_overwrite(key) {
            true => self.put(key, text),
            false => self.put_in_tab(key, text),
        }
    }

    /// The same, with a spare copy, which is never the newer.
    pub(super) fn write_twice(&self, [key, spare]: [&str; 2], text: &str) -> bool {
        let is_kept = self.write(key, text);
        if is_kept && self.may_overwrite(spare) {
            self.device().write(Area::Local, spare, text);
        }
        text.clone_into(&mut self.0.last_written.borrow_mut());
        is_kept
    }

    pub(super) fn remove(&self, key: &str) {
        Area::BOTH
            .into_iter()
            .for_each(|area| self.device().remove(area, key));
        self.0.refused.borrow_mut().remove(key);
    }

    /// Removes a value wherever it still is as it was read. Another tab may have added to it.
    pub(super) fn remove_unchanged(&self, (key, text): &Entry) {
        for area in Area::BOTH {
            if self.device().read(area, key).as_ref() == Some(text) {
                self.device().remove(area, key);
                self.0.refused.borrow_mut().remove(key);
            }
        }
    }

    pub(super) fn retry_refused_games(&self) {
        for key in self.refused_games() {
            if let Some(text) = self.device().read(Area::Tab, &key) {
                self.put(&key, &text);
            }
        }
    }

    fn refused_games(&self) -> Vec<String> {
        let (refused, prefix) = (self.0.refused.borrow(), Namespace::Game.prefix());
        refused
            .iter()
            .filter(|it| it.starts_with(&prefix))
            .cloned()
            .collect()
    }

    pub(super) fn may_overwrite(&self, key: &str) -> bool {
        let Some(held) = self.device().read(Area::Local, key) else {
            return true;
        };
        // What is there may be the last lasting copy of a game that has been refused a place of its own.
        self.refused_games().is_empty()
            && (held == *self.0.last_written.borrow()
                || decode(&held).is_some()
                || self.set_aside(Namespace::room_of(key).unwrap_or_default(), key, &held))
    }

    fn put(&self, key: &str, text: &str) -> bool {
        if !self.device().write(Area::Local, key, text) {
            return self.put_in_tab(key, text);
        }
        self.device().remove(Area::Tab, key);
        self.0.refused.borrow_mut().remove(key);
        true
    }

    fn put_in_tab(&self, key: &str, text: &str) -> bool {
        self.device().write(Area::Tab, key, text);
        self.0.refused.borrow_mut().insert(key.to_owned());
        false
    }
}
