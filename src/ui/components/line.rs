//! Changing text.
//!
//! A browser that translates the page swaps its text nodes for elements, after which updating
//! those nodes shows nothing. So text is set whole, as `prop:textContent` or `inner_html`.

use leptos::prelude::*;
use noughts::screen::{Sheet, sentence_html};

use crate::ui::context::select;

/// A paragraph, which the stylesheet hides while it is empty.
#[component]
pub fn Line(text: ReadSignal<String>, #[prop(optional)] class: &'static str) -> impl IntoView {
    view! { <p class=class inner_html=sentence(text)></p> }
}

/// The answer to a tap, if it was made in this `sheet`, or with none open.
#[component]
pub fn Toast(sheet: Option<Sheet>) -> impl IntoView {
    let text = select(move |screen| match screen.sheet == sheet {
        true => screen.toast.clone(),
        false => String::new(),
    });
    view! { <p class="toast" aria-live="polite" prop:textContent=text></p> }
}

/// For the `inner_html` of an element whose text may have names in it.
pub fn sentence(text: ReadSignal<String>) -> Signal<String> {
    Signal::derive(move || sentence_html(&text.read()))
}
