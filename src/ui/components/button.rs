//! The two kinds of button outside the board.

use leptos::prelude::*;

use crate::ui::intent::Intent;
use crate::ui::page::Page;

/// Shown while its intent is on offer.
#[component]
pub fn Button(
    page: Page,
    intent: Intent,
    label: &'static str,
    /// `primary`, `quiet` or another class from the stylesheet.
    #[prop(optional)]
    class: &'static str,
) -> impl IntoView {
    let hidden = page.flag_of(intent, |model, intent| !intent.is_offered(model));
    view! { <button class=class hidden=hidden on:click=page.on(intent)>{label}</button> }
}

/// A toggle, or one of several choices. It stays pressed while it is the one in force.
#[component]
pub fn Choice(
    page: Page,
    intent: Intent,
    label: &'static str,
    #[prop(optional)] class: &'static str,
) -> impl IntoView {
    view! {
        <button
            class=class
            disabled=page.flag_of(intent, |model, intent| intent.is_locked(model))
            aria-pressed=page.text_of(intent, |model, intent| intent.is_chosen(model).to_string())
            on:click=page.on(intent)
        >
            {label}
        </button>
    }
}
