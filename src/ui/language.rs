//! The wasm's half of language.js, which chooses the language and holds its phrases.

use leptos::prelude::document;
use noughts::screen::set_translator;
use wasm_bindgen::prelude::*;
use web_sys::Element;

/// Sent to the window when another language has been loaded.
pub const CHANGED: &str = "noughts-language";
/// The player has picked another, and its phrases have been asked for, or have not come.
pub const COMING: &str = "noughts-language-coming";
pub const FAILED: &str = "noughts-language-failed";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = noughtsTranslate)]
    fn translate(english: &str, count: u32) -> Option<String>;
    /// Fills a `select` and follows it.
    #[wasm_bindgen(js_name = noughtsOfferLanguages)]
    pub fn offer_languages(select: &Element);
}

/// Has phrases come out in the document's language, and returns its code.
pub fn adopt() -> String {
    let root = document().document_element();
    let code = root
        .and_then(|root| root.get_attribute("lang"))
        .unwrap_or_default();
    set_translator((code != "en").then_some(translate));
    code
}
