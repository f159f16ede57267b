//! Back up and Restore.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase, Sheet};
use web_sys::{Event, HtmlInputElement};

use super::sheet::Dialog;
use crate::ui::components::button::Button;
use crate::ui::components::line::sentence;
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
        <Dialog sheet=Sheet::Backup title=Phrase("Backups")>
            <p prop:textContent=words(Phrase("Your games and scores are kept in this browser, and on no server. A backup is one file with all of them."))></p>
            <div class="row">
                <Button intent=Intent::BackUp label=Phrase("Back up") />
                <label class="button">
                    <span prop:textContent=words(Phrase("Restore"))></span>
                    <input type="file" class="unseen" on:change=restore />
                </label>
            </div>
            <p class="outcome" aria-live="polite" inner_html=sentence(text(|screen| &screen.backup))></p>
        </Dialog>
    }
}
