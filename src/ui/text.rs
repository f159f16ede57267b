//! Has the browser count characters, which would otherwise need Unicode's tables.

use js_sys::{Array, Reflect};
use wasm_bindgen::prelude::*;

// Declared here with `catch`, because Firefox has it only from version 125.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Intl)]
    type Segmenter;
    #[wasm_bindgen(catch, constructor, js_namespace = Intl)]
    fn new() -> Result<Segmenter, JsValue>;
    #[wasm_bindgen(method)]
    fn segment(this: &Segmenter, text: &str) -> JsValue;
}

/// The characters of `text`, as people count them.
pub fn characters(text: &str) -> Vec<String> {
    let Ok(segmenter) = Segmenter::new() else {
        return noughts_core::identity::rough_characters(text);
    };
    let segments = Array::from(&segmenter.segment(text));
    let character = |segment| Reflect::get(&segment, &"segment".into()).ok()?.as_string();
    segments.iter().filter_map(character).collect()
}
