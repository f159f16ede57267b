//! Joining a group by its code, or hosting one.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase, Sheet};
use web_sys::SubmitEvent;

use super::sheet::Dialog;
use crate::ui::components::button::Button;
use crate::ui::components::icon;
use crate::ui::context::{text, use_act, words};

#[component]
pub fn Groups() -> impl IntoView {
    let (field, act) = (NodeRef::<leptos::html::Input>::new(), use_act());
    let join = move |event: SubmitEvent| {
        event.prevent_default();
        if let Some(field) = field.get() {
            act.run(Intent::JoinByCode(field.value()));
        }
    };
    view! {
        <Dialog sheet=Sheet::Groups title=Phrase("Groups")>
            <form class="by-code" on:submit=join>
                <label class="name">
                    <b prop:textContent=words(Phrase("Join code"))></b>
                    <input node_ref=field inputmode="numeric" enterkeyhint="go" autocomplete="off" dir="ltr" autofocus />
                </label>
                <button class="primary" prop:textContent=words(Phrase("Join"))></button>
            </form>
            <p class="outcome" aria-live="polite" prop:textContent=text(|screen| &screen.code_news)></p>
            <Button intent=Intent::HostGroup label=Phrase("Host a group") icon=icon::PEOPLE />
            <Button intent=Intent::JoinGroup label=Phrase("Join the group") icon=icon::PEOPLE />
        </Dialog>
    }
}
