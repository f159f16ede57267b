//! The buttons outside the board.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase};
use web_sys::MouseEvent;

use super::built::built;
use super::part::{Text, drawn, part, words};
use super::say::say;
use crate::ui::stage::raise;

/// A click handler.
pub fn press(intent: Intent) -> impl Fn(MouseEvent) {
    move |_| raise(intent.clone())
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
pub fn Worded(intent: Intent, label: Text, #[prop(optional)] class: &'static str) -> impl IntoView {
    let press = press(intent.clone());
    let hidden = part(Box::new(move |screen| !screen.offers.has(&intent)));
    built(view! { <button class=class hidden=hidden on:click=press>{say(label)}</button> })
}

/// A toggle, or one of several choices. It stays pressed while it is the one in force.
#[component]
pub fn Choice(intent: Intent, label: Text, #[prop(optional)] class: &'static str) -> impl IntoView {
    let press = press(intent.clone());
    let pressed = pressed(intent);
    built(view! { <button class=class aria-pressed=pressed on:click=press>{say(label)}</button> })
}

/// For `aria-pressed`.
pub fn pressed(intent: Intent) -> Text {
    drawn(move |screen| screen.offers.is_chosen(&intent).to_string())
}
