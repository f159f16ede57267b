//! A name to read, and a name to change.

use leptos::prelude::*;
use noughts::identity::Name;
use noughts::screen::{Intent, Screen, Side, Who, look};
use web_sys::{Event, HtmlInputElement};

use super::built::built;
use super::face::face;
use super::part::{drawn, part, text};
use super::say::{markup, say};
use crate::ui::stage::{self, raise};
use crate::ui::text::characters;

/// Someone's picture and name.
#[component]
pub fn Badge(
    /// Which of the people on the screen, by `index`.
    pick: fn(&Screen, usize) -> Option<&Who>,
    index: usize,
) -> impl IntoView {
    let of_who = |part: fn(&Who) -> String| {
        drawn(move |screen| pick(screen, index).map(part).unwrap_or_default())
    };
    let (name, suffix) = (
        of_who(|who| who.name.clone()),
        of_who(|who| who.suffix.clone()),
    );
    built(view! {
        <span class="face" data-says=of_who(says)>{markup(of_who(|who| face(who.picture)))}</span>
        <span class="called">
            <bdi translate="no">{say(name)}</bdi>
            <span>{say(suffix)}</span>
        </span>
    })
}

fn says(who: &Who) -> String {
    who.reaction.map_or("", |reaction| look(reaction).0).into()
}

/// One of the screen's three name fields, by `index`.
#[component]
pub fn NameField(index: usize) -> impl IntoView {
    let name = drawn(move |screen| screen.naming.fields[index].name.clone());
    let label = drawn(move |screen| screen.naming.fields[index].label.clone());
    let limit = text(|screen| &screen.naming.limit);
    let count = move |event: Event| {
        let length = characters(event_target_value(&event).trim()).len();
        raise(Intent::Draft(length as u32));
    };
    // Leaves the field showing the name as it will be.
    let rename = move |event: Event| {
        let field: HtmlInputElement = event_target(&event);
        let Some(name) = Name::typed(&field.value(), characters) else {
            return field.set_value(&name.get_untracked());
        };
        field.set_value(name.as_str());
        let is_yours = stage::read(|screen| screen.naming.fields[index].is_yours);
        raise(match index {
            _ if is_yours => Intent::Rename(name),
            0 => Intent::RenameSide(Side::Left, name),
            _ => Intent::RenameSide(Side::Right, name),
        });
    };
    built(view! {
        <div class="name" data-label=label hidden=part(Box::new(move |screen| screen.naming.fields[index].label.is_empty()))>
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
            <small data-over=drawn(|screen| screen.naming.is_too_long.to_string())>{say(limit)}</small>
        </div>
    })
}
