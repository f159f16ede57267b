//! Keeps the screen on, where the browser allows it.

use std::cell::Cell;

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "wakeLock"])]
    fn request(kind: &str) -> Result<Promise, JsValue>;

    type Lock;
    #[wasm_bindgen(method)]
    fn release(this: &Lock);
    #[wasm_bindgen(method, getter)]
    fn released(this: &Lock) -> bool;
}

thread_local! {
    static IS_WANTED: Cell<bool> = const { Cell::new(false) };
    static HELD: Cell<Option<Lock>> = const { Cell::new(None) };
}

/// Asks only if no lock is held, since asking would hold up the move that a tap makes.
pub fn keep(is_wanted: bool) {
    IS_WANTED.set(is_wanted);
    if let Some(lock) = HELD.take().filter(|it| !it.released()) {
        hold(lock);
    } else if is_wanted && let Ok(answer) = request("screen") {
        spawn_local(async {
            if let Ok(lock) = JsFuture::from(answer).await {
                hold(lock.unchecked_into());
            }
        });
    }
}

fn hold(lock: Lock) {
    let spare = match IS_WANTED.get() {
        true => HELD.replace(Some(lock)),
        false => Some(lock),
    };
    spare.inspect(Lock::release);
}

/// Safari grants the first lock only in a tap.
#[allow(dead_code, reason = "only the big screen asks")]
pub async fn needs_tap() -> bool {
    let Ok(answer) = request("screen") else {
        return false;
    };
    let lock = JsFuture::from(answer).await;
    lock.map(|it| it.unchecked_ref::<Lock>().release()).is_err()
}
