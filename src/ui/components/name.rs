//! A name to read, and a name to change.

use leptos::prelude::*;
use noughts::screen::{Intent, Screen, Side, Who, look};
use noughts_core::identity::Name;
use web_sys::{Event, HtmlInputElement};

use super::face::face;
use crate::ui::context::{select, text, use_act, use_screen};
use crate::ui::text::characters;

/// Someone's picture and name.
#[component]
pub fn Badge(
    /// Which of the people on the screen, by `index`.
    pick: fn(&Screen, usize) -> Option<&Who>,
    index: usize,
) -> impl IntoView {
    let of_who = |part: fn(&Who) -> String| {
        select(move |screen| pick(screen, index).map(part).unwrap_or_default())
    };
    let (name, suffix) = (
        of_who(|who| who.name.clone()),
        of_who(|who| who.suffix.clone()),
    );
    view! {
        <span class="face" data-says=of_who(says) inner_html=of_who(|who| face(who.picture))></span>
        <span class="called">
            <bdi translate="no" prop:textContent=name></bdi>
            <span prop:textContent=suffix></span>
        </span>
    }
}

fn says(who: &Who) -> String {
    who.reaction.map_or("", |reaction| look(reaction).0).into()
}

/// One of the screen's three name fields, by `index`.
#[component]
pub fn NameField(index: usize) -> impl IntoView {
    let name = select(move |screen| screen.naming.fields[index].name.clone());
    let label = select(move |screen| screen.naming.fields[index].label.clone());
    let (screen, act) = (use_screen(), use_act());
    let limit = text(|screen| &screen.naming.limit);
    let count = move |event: Event| {
        let length = characters(event_target_value(&event).trim()).len();
        act.run(Intent::Draft(length as u32));
    };
    // Leaves the field showing the name as it will be.
    let rename = move |event: Event| {
        let field: HtmlInputElement = event_target(&event);
        let Some(name) = Name::typed(&field.value(), characters) else {
            return field.set_value(&name.get_untracked());
        };
        field.set_value(name.as_str());
        let is_yours = screen.read_untracked().naming.fields[index].is_yours;
        act.run(match index {
            _ if is_yours => Intent::Rename(name),
            0 => Intent::RenameSide(Side::Left, name),
            _ => Intent::RenameSide(Side::Right, name),
        });
    };
    view! {
        <div class="name" data-label=label hidden=select(move |screen| screen.naming.fields[index].label.is_empty())>
            <input
                aria-label=label
                prop:value=name
                dir="auto"
                autocomplete="nickname"
                enterkeyhint="done"
                on:focus=move |event| {
                    event_target::<HtmlInputElement>(&event).select();
                    count(event.into());
                }
                on:input=count
                on:change=rename
            />
            <small data-over=select(|screen| screen.naming.is_too_long.to_string()) prop:textContent=limit></small>
        </div>
    }
}
