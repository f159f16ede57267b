//! Asks before something that cannot be undone. `window.confirm` would freeze the page, and with
//! it the room.

use leptos::prelude::*;
use noughts::screen::Intent;
use web_sys::Event;

use super::sheet::modal;
use crate::ui::components::button::Button;
use crate::ui::components::line::sentence;
use crate::ui::context::{select, text, use_act};

#[component]
pub fn Question() -> impl IntoView {
    let question = text(|screen| &screen.dialog.question);
    let is_asked = select(|screen| !screen.dialog.question.is_empty());
    let dialog = modal(is_asked);
    // Escape closes it even if another question is waiting.
    let ask_next = move |_: Event| {
        if let Some(dialog) = dialog.get_untracked().filter(|_| is_asked.get_untracked()) {
            _ = dialog.show_modal();
        }
    };
    let act = use_act();
    let cancel = move |_: Event| act.run(Intent::Cancel);
    view! {
        <dialog node_ref=dialog class="card" aria-labelledby="question" on:cancel=cancel on:close=ask_next>
            <h2 id="question" inner_html=sentence(question)></h2>
            <div class="row">
                <Button intent=Intent::Cancel label=text(|screen| &screen.dialog.cancel) />
                <Button intent=Intent::Confirm label=text(|screen| &screen.dialog.confirm) class="primary" />
            </div>
        </dialog>
    }
}
