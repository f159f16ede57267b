//! Changing text.
//!
//! A browser that translates the page swaps its text nodes for elements, after which updating
//! those nodes shows nothing. So text is set whole, as `prop:textContent` or `inner_html`.

use leptos::prelude::*;
use noughts::screen::sentence_html;

/// A paragraph, which the stylesheet hides while it is empty.
#[component]
pub fn Line(text: Memo<String>, #[prop(optional)] class: &'static str) -> impl IntoView {
    view! { <p class=class inner_html=sentence(text)></p> }
}

/// For the `inner_html` of an element whose text may have names in it.
pub fn sentence(text: Memo<String>) -> Signal<String> {
    Signal::derive(move || sentence_html(&text.read()))
}
