//! Asks before something that cannot be undone. `window.confirm` would freeze the page, and with
//! it the room.

use leptos::html::Dialog;
use leptos::prelude::*;
use noughts::screen::Intent;
use web_sys::Event;

use super::button::Worded;
use super::line::sentence;
use crate::ui::context::{text, use_act};

#[component]
pub fn Question() -> impl IntoView {
    let question = text(|screen| &screen.dialog.question);
    let (dialog, act) = (NodeRef::<Dialog>::new(), use_act());
    let cancel = move |_: Event| act.run(Intent::Cancel);
    Effect::new(move || match dialog.get() {
        Some(dialog) if question.read().is_empty() => dialog.close(),
        Some(dialog) if !dialog.open() => _ = dialog.show_modal(),
        _ => {}
    });
    view! {
        <dialog node_ref=dialog class="card" aria-labelledby="question" on:cancel=cancel>
            <h2 id="question" inner_html=sentence(question)></h2>
            <div class="row">
                <Worded intent=Intent::Cancel label=text(|screen| &screen.dialog.cancel) />
                <Worded intent=Intent::Confirm label=text(|screen| &screen.dialog.confirm) class="primary" />
            </div>
        </dialog>
    }
}
