//! The buttons outside the board.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase};
use web_sys::MouseEvent;

use super::line::sentence;
use crate::ui::context::{select, use_act, words};

/// A click handler.
pub fn press(intent: Intent) -> impl Fn(MouseEvent) {
    let act = use_act();
    move |_| act.run(intent.clone())
}

/// Shown while its intent is on offer.
#[component]
pub fn Button(
    intent: Intent,
    label: Phrase,
    /// `primary`, `quiet` or another class from the stylesheet.
    #[prop(optional)]
    class: &'static str,
) -> impl IntoView {
    let label = words(label);
    view! { <Worded intent label class /> }
}

/// A [`Button`] whose label changes.
#[component]
pub fn Worded(
    intent: Intent,
    label: Memo<String>,
    #[prop(optional)] class: &'static str,
) -> impl IntoView {
    let press = press(intent.clone());
    let hidden = select(move |screen| !screen.offers.has(&intent));
    view! { <button class=class hidden=hidden on:click=press inner_html=sentence(label)></button> }
}

/// A toggle, or one of several choices. It stays pressed while it is the one in force.
#[component]
pub fn Choice(
    intent: Intent,
    label: Memo<String>,
    #[prop(optional)] class: &'static str,
) -> impl IntoView {
    let press = press(intent.clone());
    let pressed = pressed(intent);
    view! { <button class=class aria-pressed=pressed on:click=press inner_html=sentence(label)></button> }
}

/// For `aria-pressed`.
pub fn pressed(intent: Intent) -> Memo<String> {
    select(move |screen| screen.offers.is_chosen(&intent).to_string())
}
