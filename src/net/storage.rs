//! What this browser remembers. Any of it may be blocked or full.

use noughts::endpoint::Device;
use web_sys::Storage;

use super::browser::{fill_randomly, from_base64, to_base64, wall_clock};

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

pub(super) struct Browser;

impl Device for Browser {
    fn wall_clock(&self) -> u64 {
        wall_clock()
    }

    fn randomise(&self, bytes: &mut [u8]) {
        fill_randomly(bytes);
    }

    fn keys(&self) -> Vec<String> {
        let Some(storage) = local() else {
            return Vec::new();
        };
        let indices = 0..storage.length().unwrap_or(0);
        indices.filter_map(|n| storage.key(n).ok()?).collect()
    }

    fn read(&self, key: &str) -> Option<Vec<u8>> {
        from_base64(&get(key)?)
    }

    fn write(&self, key: &str, bytes: &[u8]) {
        set(key, &to_base64(bytes));
    }

    fn remove(&self, key: &str) {
        local().map(|storage| storage.remove_item(key));
    }

    fn read_text(&self, key: &str) -> Option<String> {
        get(key)
    }

    fn write_text(&self, key: &str, text: &str) {
        set(key, text);
    }

    fn read_for_tab(&self, key: &str) -> Option<String> {
        session()?.get_item(key).ok()?
    }

    fn write_for_tab(&self, key: &str, text: &str) {
        session().map(|storage| storage.set_item(key, text));
    }
}
