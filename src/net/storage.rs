//! `localStorage` and `sessionStorage`. Either may be blocked or full.

use std::cell::RefCell;
use std::collections::BTreeMap;

use js_sys::Object;
use noughts_core::storage::{Area, Device};
use web_sys::Storage;

use noughts_transport::browser::{fill_randomly, wall_clock};

/// Holds in memory whatever even `sessionStorage` refuses, so that a backup still has it.
#[derive(Default)]
pub struct Browser(RefCell<BTreeMap<String, String>>);

fn storage(area: Area) -> Option<Storage> {
    let window = web_sys::window()?;
    match area {
        Area::Local => window.local_storage().ok()?,
        Area::Tab => window.session_storage().ok()?,
    }
}

impl Device for Browser {
    fn wall_clock(&self) -> u64 {
        wall_clock()
    }

    fn fold(&self) -> fn(&str) -> String {
        fold
    }

    fn randomise(&self, bytes: &mut [u8]) {
        fill_randomly(bytes);
    }

    fn keys(&self, area: Area, prefix: &str) -> Vec<String> {
        // As one string, since hundreds would each be copied to the wasm by a call of its own.
        let stored = storage(area).map(|it| String::from(Object::keys(&it).join("\n")));
        let in_memory = self.0.borrow();
        let in_memory = in_memory
            .keys()
            .filter(|_| area == Area::Tab)
            .map(String::as_str);
        let all = stored.iter().flat_map(|it| it.split('\n')).chain(in_memory);
        all.filter(|key| key.starts_with(prefix))
            .map(Into::into)
            .collect()
    }

    fn read(&self, area: Area, key: &str) -> Option<String> {
        let in_memory = self
            .0
            .borrow()
            .get(key)
            .filter(|_| area == Area::Tab)
            .cloned();
        in_memory.or_else(|| storage(area)?.get_item(key).ok()?)
    }

    fn write(&self, area: Area, key: &str, text: &str) -> bool {
        let is_stored = storage(area).is_some_and(|it| it.set_item(key, text).is_ok());
        match area {
            Area::Local => return is_stored,
            Area::Tab if is_stored => self.0.borrow_mut().remove(key),
            Area::Tab => self.0.borrow_mut().insert(key.into(), text.into()),
        };
        true
    }

    fn remove(&self, area: Area, key: &str) {
        if area == Area::Tab {
            self.0.borrow_mut().remove(key);
        }
        storage(area).map(|it| it.remove_item(key));
    }
}

/// Removes differences of width, composition and case from a room's name.
/// By way of upper case, so that "straße" still matches once an app has made it "STRASSE".
pub fn fold(text: &str) -> String {
    let plain = js_sys::JsString::from(text)
        .normalize("NFKC")
        .to_lower_case();
    plain
        .to_upper_case()
        .to_lower_case()
        .normalize("NFC")
        .into()
}
