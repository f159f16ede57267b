//! The room's half of study.js, which loads the study and carries messages to and from it.

use js_sys::Promise;
use noughts::screen::{Order, Report};
use noughts_core::formats::{append, take};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = noughtsStudy, js_name = order)]
    fn pass_on(order: &[u8]) -> Promise;
    #[wasm_bindgen(js_namespace = noughtsStudy, js_name = listen)]
    fn set_listener(listener: JsValue);
    #[wasm_bindgen(js_namespace = noughtsStudy)]
    pub fn prepare();
}

/// It is on its way at once. The future says whether the study could be loaded.
pub fn order(order: &Order) -> impl Future<Output = bool> + use<> {
    let passed = JsFuture::from(pass_on(&append(Vec::new(), order)));
    async { passed.await.is_ok() }
}

pub fn listen(hear: impl Fn(Report) + 'static) {
    let listener = move |report: Vec<u8>| take(&mut &report[..]).into_iter().for_each(&hear);
    set_listener(Closure::<dyn Fn(Vec<u8>)>::new(listener).into_js_value());
}
