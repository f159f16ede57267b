//! Changing a name: one's own, or those of two people on one screen.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase, Sheet, Side};
use noughts_core::identity::Name;
use web_sys::{Event, HtmlInputElement, KeyboardEvent};

use super::sheet::Dialog;
use crate::ui::components::button::Button;
use crate::ui::components::line::Line;
use crate::ui::context::{select, text, use_act};
use crate::ui::text::characters;

#[component]
pub fn Names() -> impl IntoView {
    // Before a pupil at another computer types their name, and there are two of them.
    let may_be_back =
        select(|screen| !screen.group.round.is_empty() && !screen.naming.reason.is_empty());
    view! {
        <Dialog sheet=Sheet::Name title=text(|screen| &screen.naming.title)>
            <Line text=text(|screen| &screen.naming.reason) />
            <NameField index=0 rename=|name| Intent::RenameSide(Side::Left, name) />
            <NameField index=1 rename=|name| Intent::RenameSide(Side::Right, name) />
            <NameField index=2 rename=Intent::Rename />
            <Line class="hint" text=text(|screen| &screen.group.name_hint) />
            <div class="row">
                <Button intent=Intent::Close label=text(|screen| &screen.naming.close) />
                <Button intent=Intent::SendAgain label=Phrase("Send with my name") class="primary" />
                <Show when=move || may_be_back.get()>
                    <Button intent=Intent::Open(Sheet::Claim) label=Phrase("I have played here") />
                </Show>
            </div>
        </Dialog>
    }
}

/// One of the screen's name fields, by `index`.
#[component]
fn NameField(index: usize, rename: fn(Name) -> Intent) -> impl IntoView {
    let name = select(move |screen| screen.naming.fields[index].name.clone());
    let label = select(move |screen| screen.naming.fields[index].label.clone());
    let is_asked = select(|screen| !screen.naming.reason.is_empty());
    let (is_in_group, act) = (select(|screen| !screen.group.round.is_empty()), use_act());
    let count = move |event: Event| {
        let length = characters(event_target_value(&event).trim()).len();
        act.run(Intent::Draft(length as u32));
    };
    // Leaves the field showing the name as it will be.
    let change = move |event: Event| {
        let field: HtmlInputElement = event_target(&event);
        let Some(name) = Name::typed(&field.value(), characters) else {
            return field.set_value(&name.get_untracked());
        };
        field.set_value(name.as_str());
        act.run(rename(name));
    };
    let finish = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.is_composing() {
            // Or it would press the button that gets the focus back.
            event.prevent_default();
            // Leaving a name is what saves it.
            _ = event_target::<HtmlInputElement>(&event).blur();
            // Someone who was asked has yet to choose whether to send their link again.
            if !is_asked.get_untracked() || is_in_group.get_untracked() {
                act.run(Intent::Close);
            }
        }
    };
    view! {
        <div class="name" data-label=label hidden=select(move |screen| screen.naming.fields[index].label.is_empty())>
            <input
                aria-label=label
                prop:value=name
                autofocus
                dir="auto"
                autocomplete="nickname"
                enterkeyhint="done"
                on:focus=move |event| {
                    event_target::<HtmlInputElement>(&event).select();
                    // Until they type, someone who is being asked has nothing to count.
                    if !is_asked.get_untracked() {
                        count(event.into());
                    }
                }
                on:input=count
                on:change=change
                on:keydown=finish
            />
            <small data-over=select(|screen| screen.naming.is_too_long.to_string()) prop:textContent=text(|screen| &screen.naming.limit)></small>
        </div>
    }
}
