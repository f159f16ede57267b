//! Asks before something that cannot be undone. `window.confirm` would freeze the page, and with
//! it the room.

use leptos::prelude::*;
use noughts::screen::Intent;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, HtmlDialogElement};

use super::built::built;
use super::button::Worded;
use super::part::text;
use super::say::say;
use crate::ui::device;
use crate::ui::stage::raise;
use crate::ui::watch::watch;

#[component]
pub fn Question() -> impl IntoView {
    let question = text(|screen| &screen.dialog.question);
    let cancel = move |_: Event| raise(Intent::Cancel);
    // Once the dialog is in the document, as a question may be waiting already.
    spawn_local(async move { watch(Box::new(move || show(!question.read().is_empty()))) });
    built(view! {
        <dialog class="card" aria-labelledby="question" on:cancel=cancel>
            <h2 id="question">{say(question)}</h2>
            <div class="row">
                <Worded intent=Intent::Cancel label=text(|screen| &screen.dialog.cancel) />
                <Worded intent=Intent::Confirm label=text(|screen| &screen.dialog.confirm) class="primary" />
            </div>
        </dialog>
    })
}

fn show(is_asked: bool) {
    if let Some(dialog) = device::find("dialog") {
        let dialog: HtmlDialogElement = dialog.unchecked_into();
        if !is_asked {
            dialog.close();
        } else if !dialog.open() {
            _ = dialog.show_modal();
        }
    }
}
