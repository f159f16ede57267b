//! The wasm's half of computer.js, which keeps the worker.

use gloo_timers::future::TimeoutFuture;
use js_sys::Promise;
use noughts::game::Cell;
use noughts::timing::COMPUTER_PAUSE;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_name = noughtsThink)]
    fn think(question: &[u8]) -> Result<Promise, JsValue>;
}

/// The worker's move, or `None` if it failed. It thinks during the pause, not after it.
pub async fn consult(question: &[u8]) -> Option<Cell> {
    let answer = think(question).map(JsFuture::from);
    TimeoutFuture::new(COMPUTER_PAUSE as u32).await;
    Some(Cell(answer.ok()?.await.ok()?.as_f64()? as u8))
}
