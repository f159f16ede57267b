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

/// What the tab holds is there because the browser refused it, and so is the newer.
pub fn get(key: &str) -> Option<String> {
    [session(), local()]
        .into_iter()
        .find_map(|it| it?.get_item(key).ok()?)
}

pub fn set(key: &str, value: &str) {
    store(key, value);
}

/// Returns whether it will outlast this tab. If not, it is at least kept through a reload.
fn store(key: &str, value: &str) -> bool {
    let is_kept = local().is_some_and(|storage| storage.set_item(key, value).is_ok());
    session().map(|tab| {
        if is_kept {
            tab.remove_item(key)
        } else {
            tab.set_item(key, value)
        }
    });
    is_kept
}

pub struct Browser;

impl Device for Browser {
    fn wall_clock(&self) -> u64 {
        wall_clock()
    }

    fn fold(&self) -> fn(&str) -> String {
        super::browser::fold
    }

    fn randomise(&self, bytes: &mut [u8]) {
        fill_randomly(bytes);
    }

    fn keys(&self) -> Vec<String> {
        let mut keys = Vec::new();
        for storage in [local(), session()].into_iter().flatten() {
            let indices = 0..storage.length().unwrap_or(0);
            keys.extend(indices.filter_map(|n| storage.key(n).ok()?));
        }
        keys
    }

    fn read(&self, key: &str) -> Option<Vec<u8>> {
        from_base64(&get(key)?)
    }

    fn write(&self, key: &str, bytes: &[u8]) -> bool {
        store(key, &to_base64(bytes))
    }

    fn remove(&self, key: &str) {
        for storage in [local(), session()].into_iter().flatten() {
            let _ = storage.remove_item(key);
        }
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
