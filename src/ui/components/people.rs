//! Who is in the room, and the rules that they play by.

use leptos::prelude::*;
use noughts::identity::Name;
use noughts::protocol::{Score, TurnLimit};
use noughts::room::{Action, Person, Standing};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement};

use super::board::Glyph;
use super::button::{Button, Choice};
use crate::ui::intent::{Intent, act};
use crate::ui::model::Model;
use crate::ui::page::Page;
use crate::ui::words;

#[component]
pub fn People(page: Page) -> impl IntoView {
    let people = page.bind(Box::new(|model| model.view().people.clone()));
    let name = page.text(|model| model.view().name.clone());
    view! {
        <section class="card people" hidden=page.flag(Model::is_outside)>
            <h2>"In this room"</h2>
            <label class="name">
                "Your name"
                <input
                    prop:value=name
                    dir="auto"
                    autocomplete="nickname"
                    enterkeyhint="done"
                    on:change=on_change(page, rename)
                />
            </label>
            <p class="legend" aria-hidden="true">"won–drawn–lost"</p>
            <ul>{move || people().iter().map(row).collect::<Vec<_>>()}</ul>
            <p class="hint last-result">{page.text(words::last_result)}</p>
            <Button page intent=Intent::Watch label="Just watch" />
            <Button page intent=Intent::Queue label="Join the queue" class="primary" />
        </section>
    }
}

fn row(person: &Person) -> impl IntoView + use<> {
    let Score {
        wins,
        draws,
        losses,
    } = person.score;
    let side = match person.standing {
        Standing::Playing(mark) => mark.as_str().into(),
        Standing::Queued { place, .. } => place.to_string(),
        Standing::Watching => String::new(),
    };
    let tag = |tag, applies| if applies { tag } else { "" };
    let tags = [
        tag("you ", person.is_you),
        tag("owner ", person.is_owner),
        tag("away", person.is_away),
    ];
    view! {
        <li data-person=tags.concat() data-side=side>
            <Glyph />
            <bdi>{person.name.as_str().to_owned()}</bdi>
            <small>{words::standing(person)}</small>
            <b role="img" aria-label=words::score(person.score)>{format!("{wins}–{draws}–{losses}")}</b>
        </li>
    }
}

#[component]
pub fn Settings(page: Page) -> impl IntoView {
    view! {
        <section class="card settings" hidden=page.flag(Model::is_outside)>
            <h2>"House rules"</h2>
            <label class="tick">
                <input
                    type="checkbox"
                    prop:checked=page.flag(|model| model.view().settings.winner_stays)
                    disabled=page.flag(|model| !model.view().can.change_settings)
                    on:change=on_change(page, |_, field| act(Action::WinnerStays(field.checked())))
                />
                "Winner stays"
            </label>
            <p class="hint">"After each game, the loser gives their seat to the next in the queue."</p>
            <fieldset class="row">
                <legend>"Time for each turn"</legend>
                <Choice page intent=Intent::TurnLimit(TurnLimit::Seconds10) label="10 s" />
                <Choice page intent=Intent::TurnLimit(TurnLimit::Seconds30) label="30 s" />
                <Choice page intent=Intent::TurnLimit(TurnLimit::Seconds60) label="60 s" />
                <Choice page intent=Intent::TurnLimit(TurnLimit::None) label="None" />
            </fieldset>
            <p class="hint">"The players and the owner can change these between games."</p>
        </section>
    }
}

fn on_change(page: Page, handle: fn(Page, &HtmlInputElement)) -> impl Fn(Event) {
    move |event| {
        if let Some(field) = event.target() {
            handle(page, field.unchecked_ref());
        }
    }
}

/// Leaves the field showing the name as the room will have it.
fn rename(page: Page, field: &HtmlInputElement) {
    match Name::tidy(&field.value()) {
        Some(name) => {
            field.set_value(name.as_str());
            act(Action::Rename(name));
        }
        None => field.set_value(&page.peek().view().name),
    }
}
