//! What a page finds in its browser: storage, a wall clock and randomness.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use noughts::endpoint::Device;

pub type Storage = Rc<RefCell<BTreeMap<String, Vec<u8>>>>;

#[derive(Clone)]
pub struct Browser {
    /// Shared by the tabs of one browser.
    pub local: Storage,
    pub session: Storage,
    pub wall_clock: Rc<Cell<u64>>,
    pub rng: RefCell<fastrand::Rng>,
}

fn text(storage: &Storage, key: &str) -> Option<String> {
    String::from_utf8(storage.borrow().get(key)?.clone()).ok()
}

impl Device for Browser {
    fn wall_clock(&self) -> u64 {
        self.wall_clock.get()
    }

    fn randomise(&self, bytes: &mut [u8]) {
        self.rng.borrow_mut().fill(bytes);
    }

    fn keys(&self) -> Vec<String> {
        self.local.borrow().keys().cloned().collect()
    }

    fn read(&self, key: &str) -> Option<Vec<u8>> {
        self.local.borrow().get(key).cloned()
    }

    fn write(&self, key: &str, bytes: &[u8]) -> bool {
        self.local.borrow_mut().insert(key.into(), bytes.into());
        true
    }

    fn remove(&self, key: &str) {
        self.local.borrow_mut().remove(key);
    }

    fn read_text(&self, key: &str) -> Option<String> {
        text(&self.local, key)
    }

    fn write_text(&self, key: &str, text: &str) {
        self.write(key, text.as_bytes());
    }

    fn read_for_tab(&self, key: &str) -> Option<String> {
        text(&self.session, key)
    }

    fn write_for_tab(&self, key: &str, text: &str) {
        self.session.borrow_mut().insert(key.into(), text.into());
    }
}
