//! The one kind of button, outside the board.

use leptos::prelude::*;

use crate::ui::intent::Intent;
use crate::ui::page::Page;

/// Shown, locked and pressed as its intent decides.
#[component]
pub fn Button(
    page: Page,
    intent: Intent,
    label: &'static str,
    /// `primary`, `quiet` or another class from the stylesheet.
    #[prop(optional)]
    class: &'static str,
) -> impl IntoView {
    let pressed = move || Some(intent.is_chosen(&page.model())?.to_string());
    view! {
        <button
            class=class
            hidden=page.flag_of(intent, |model, intent| !intent.is_offered(model))
            disabled=page.flag_of(intent, |model, intent| intent.is_locked(model))
            aria-pressed=pressed
            on:click=page.on(intent)
        >
            {label}
        </button>
    }
}
