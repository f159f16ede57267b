//! Back up and Restore.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase};
use web_sys::{Event, HtmlInputElement};

use super::built::built;
use super::button::Button;
use super::part::{text, words};
use super::say::say;
use crate::ui::page::Page;

#[component]
pub fn Backup() -> impl IntoView {
    let page: Page = expect_context();
    let restore = move |event: Event| {
        let input: HtmlInputElement = event_target(&event);
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            page.restore(file);
        }
        // Or choosing the same file again would do nothing.
        input.set_value("");
    };
    built(view! {
        <div class="backup">
            <Button intent=Intent::BackUp label=Phrase("Back up") class="quiet" />
            <label class="quiet">
                <span>{say(words(Phrase("Restore")))}</span>
                <input type="file" class="unseen" on:change=restore />
            </label>
            <p aria-live="polite">{say(text(|screen| &screen.backup))}</p>
        </div>
    })
}
