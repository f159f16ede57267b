//! Back up and Restore.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase};
use web_sys::{Event, HtmlInputElement};

use super::button::Button;
use super::line::sentence;
use crate::ui::context::{text, words};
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
    view! {
        <div class="backup">
            <Button intent=Intent::BackUp label=Phrase("Back up") class="quiet" />
            <label class="quiet">
                <span prop:textContent=words(Phrase("Restore"))></span>
                <input type="file" class="unseen" on:change=restore />
            </label>
            <p aria-live="polite" inner_html=sentence(text(|screen| &screen.backup))></p>
        </div>
    }
}
