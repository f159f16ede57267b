//! The wasm's half of computer.js, which keeps the worker.

use gloo_timers::callback::Timeout;
use js_sys::Promise;
use noughts_core::timing::COMPUTER_PAUSE;
use noughts_games::rules::Cell;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = noughtsAsk)]
    pub fn ask(job: &str, question: &[u8]) -> Promise;
}

/// Reports the worker's move, or `None` if it failed. It thinks during the pause, not after it.
pub fn consult(question: Vec<u8>, report: impl FnOnce(&[u8], Option<Cell>) + 'static) {
    let answer = JsFuture::from(ask("think", &question));
    let hear = async move {
        let cell = answer.await.ok().and_then(|cell| cell.as_f64());
        report(&question, cell.map(|cell| Cell(cell as u8)));
    };
    Timeout::new(COMPUTER_PAUSE as u32, || spawn_local(hear)).forget();
}
