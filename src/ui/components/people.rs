//! Who is in the room.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase, Row};

use super::built::{built, rows};
use super::button::{Button, Worded};
use super::face::face;
use super::name::NameField;
use super::part::{Flag, text, words};
use super::say::{Line, say};

#[component]
pub fn People(hidden: Flag) -> impl IntoView {
    let room = text(|screen| &screen.room);
    built(view! {
        <section class="card people" hidden=hidden>
            <div class="titled">
                <h2>{say(words(Phrase("In this room")))}</h2>
                <bdi class="room" translate="no">{say(room)}</bdi>
            </div>
            <NameField index=2 />
            <p class="legend" aria-hidden="true">{say(words(Phrase("won–drawn–lost")))}</p>
            <ul>{rows(|screen| &screen.people.rows, person)}</ul>
            <Line class="hint last-result" text=text(|screen| &screen.people.last_game) />
            <Button intent=Intent::Watch label=Phrase("Just watch") />
            <Button intent=Intent::Queue label=Phrase("Join the queue") class="primary" />
            <Button intent=Intent::UseAnotherDevice label=Phrase("Use another device") class="quiet" />
            <Worded intent=Intent::ToggleReactions label=text(|screen| &screen.reactions_switch) class="quiet" />
        </section>
    })
}

fn person(_: usize, row: Row) -> impl IntoView {
    view! {
        <li data-person=row.tags data-side=row.side>
            <span class="face" inner_html=face(row.who.picture)></span>
            <div>
                <span class="called" data-suffix=row.who.suffix>
                    <bdi translate="no">{row.who.name}</bdi>
                </span>
                <small>{row.standing}</small>
            </div>
            <b role="img" aria-label=row.score_in_words>{row.score}</b>
        </li>
    }
}
