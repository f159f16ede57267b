//! What every sheet is. A `dialog` brings the focus, Escape and a backdrop.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase, Sheet};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, MouseEvent};

use crate::ui::components::button::{Button, Control, Label};
use crate::ui::components::icon;
use crate::ui::components::line::{Toast, sentence};
use crate::ui::components::news::seconds;
use crate::ui::context::{select, use_act};

#[component]
pub fn Dialog(sheet: Sheet, #[prop(into)] title: Label, children: Children) -> impl IntoView {
    let (is_open, act) = (select(move |screen| screen.sheet == Some(sheet)), use_act());
    let dialog = modal(is_open);
    let heading = format!("{}-title", sheet.id());
    // The backdrop is the only part of it that its contents do not cover. A selection may be
    // dragged out to there, so it also matters where a press began.
    let is_outside = |event: &MouseEvent| event.target() == event.current_target();
    let began_outside = StoredValue::new(false);
    let close_if_outside = move |event: MouseEvent| {
        if is_outside(&event) && began_outside.get_value() {
            act.run(Intent::Close);
        }
    };
    view! {
        <dialog
            node_ref=dialog
            id=sheet.id()
            class="sheet"
            aria-labelledby=heading.clone()
            on:cancel=move |_: Event| act.run(Intent::Close)
            on:mousedown=move |event| began_outside.set_value(is_outside(&event))
            on:click=close_if_outside
        >
            <div class="leaf">
                <div class="titled">
                    <h2 id=heading.clone() inner_html=sentence(title.0)></h2>
                    <Button intent=Intent::Close label=Phrase("Close") icon=icon::CLOSE class="quiet bare" />
                </div>
                {children()}
            </div>
            <div aria-live="polite">{move || is_open.get().then(|| view! { <Missed way_back=Intent::Close /> })}</div>
            <Toast sheet=Some(sheet) />
        </dialog>
    }
}

/// For a `dialog` that is to be open just while `is_open`.
pub fn modal(is_open: ReadSignal<bool>) -> NodeRef<leptos::html::Dialog> {
    let dialog = NodeRef::<leptos::html::Dialog>::new();
    Effect::new(move || match (dialog.get(), is_open.get()) {
        (Some(dialog), false) => dialog.close(),
        // Once its contents have been drawn, so that the right one gets the focus.
        (Some(dialog), true) => spawn_local(async move {
            if dialog.is_connected() && !dialog.open() {
                _ = dialog.show_modal();
            }
        }),
        _ => {}
    });
    dialog
}

/// Tells of the game that is covered, and leads back to it.
#[component]
pub fn Missed(way_back: Intent) -> impl IntoView {
    let missed = select(|screen| screen.missed.clone());
    view! {
        <div class="missed" hidden=select(|screen| screen.missed.is_empty())>
            <Control intent=way_back class="primary">
                <span inner_html=sentence(missed)></span>
                <b aria-hidden="true" prop:textContent=seconds()></b>
            </Control>
        </div>
    }
}
