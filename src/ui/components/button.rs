//! The buttons outside the board.

use leptos::prelude::*;
use noughts::screen::{Intent, Offers, Phrase, Screen};
use web_sys::MouseEvent;

use super::part::{boxed, words};
use super::say::say;

/// What any button needs: whether it applies, and whom to tell when it is pressed.
#[derive(Clone, Copy)]
pub struct Controls {
    pub screen: Memo<Screen>,
    /// Apart from the screen, so that a move which changes no button wakes none.
    offers: Memo<Offers>,
    pub on_intent: Callback<Intent>,
}

impl Controls {
    pub fn new(screen: Memo<Screen>, on_intent: Callback<Intent>) -> Controls {
        Controls {
            screen,
            offers: Memo::new(move |_| screen.read().offers.clone()),
            on_intent,
        }
    }
}

/// A click handler.
pub fn raise(on_intent: Callback<Intent>, intent: Intent) -> impl Fn(MouseEvent) {
    move |_| on_intent.run(intent.clone())
}

/// Shown while its intent is on offer.
#[component]
pub fn Button(
    controls: Controls,
    intent: Intent,
    label: Phrase,
    /// `primary`, `quiet` or another class from the stylesheet.
    #[prop(optional)]
    class: &'static str,
) -> impl IntoView {
    let label = words(label);
    view! { <Worded controls intent label class /> }
}

/// A [`Button`] whose label changes.
#[component]
pub fn Worded(
    controls: Controls,
    intent: Intent,
    label: Memo<String>,
    #[prop(optional)] class: &'static str,
) -> impl IntoView {
    let press = raise(controls.on_intent, intent.clone());
    let hidden = boxed(Box::new(move || !controls.offers.read().has(&intent)));
    view! { <button class=class hidden=hidden on:click=press use:say=label></button> }
}

/// A toggle, or one of several choices. It stays pressed while it is the one in force.
#[component]
pub fn Choice(
    controls: Controls,
    intent: Intent,
    label: Memo<String>,
    #[prop(optional)] class: &'static str,
) -> impl IntoView {
    let press = raise(controls.on_intent, intent.clone());
    let pressed = pressed(controls, intent);
    view! { <button class=class aria-pressed=pressed on:click=press use:say=label></button> }
}

/// For `aria-pressed`.
pub fn pressed(controls: Controls, intent: Intent) -> Memo<String> {
    boxed(Box::new(move || {
        controls.offers.read().is_chosen(&intent).to_string()
    }))
}
