//! What the browser knows about Unicode, lent to code that would otherwise need its tables.

use js_sys::{Array, JsString, Reflect};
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

/// By way of upper case, so that "straße" still matches once an app has made it "STRASSE".
pub fn fold(text: &str) -> String {
    let plain = JsString::from(text).normalize("NFKC").to_lower_case();
    plain
        .to_upper_case()
        .to_lower_case()
        .normalize("NFC")
        .into()
}

/// The characters of `text`, as people count them.
pub fn characters(text: &str) -> Vec<String> {
    let Ok(segmenter) = Segmenter::new() else {
        return noughts::identity::rough_characters(text);
    };
    let segments = Array::from(&segmenter.segment(text));
    let character = |segment| Reflect::get(&segment, &"segment".into()).ok()?.as_string();
    segments.iter().filter_map(character).collect()
}
