//! Who is in the room.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase, Row};

use super::button::{Button, Worded};
use super::face::face;
use super::line::Line;
use super::name::NameField;
use crate::ui::context::{select, text, words};

#[component]
pub fn People(hidden: Memo<bool>) -> impl IntoView {
    let rows = select(|screen| screen.people.rows.clone());
    let room = text(|screen| &screen.room);
    view! {
        <section class="card people" hidden=hidden>
            <div class="titled">
                <h2 prop:textContent=words(Phrase("In this room"))></h2>
                <bdi class="room" translate="no" prop:textContent=room></bdi>
            </div>
            <NameField index=2 />
            <p class="legend" aria-hidden="true" prop:textContent=words(Phrase("won–drawn–lost"))></p>
            <ul>{move || rows.get().into_iter().map(person).collect_view()}</ul>
            <Line class="hint last-result" text=text(|screen| &screen.people.last_game) />
            <Button intent=Intent::Watch label=Phrase("Just watch") />
            <Button intent=Intent::Queue label=Phrase("Join the queue") class="primary" />
            <Button intent=Intent::UseAnotherDevice label=Phrase("Use another device") class="quiet" />
            <Worded intent=Intent::ToggleReactions label=text(|screen| &screen.reactions_switch) class="quiet" />
        </section>
    }
}

fn person(row: Row) -> impl IntoView {
    view! {
        <li data-person=row.tags data-side=row.side>
            <span class="face" inner_html=face(row.who.picture)></span>
            <div>
                <span class="called" data-suffix=row.who.suffix>
                    <bdi translate="no" prop:textContent=row.who.name></bdi>
                </span>
                <small prop:textContent=row.standing></small>
            </div>
            <b role="img" aria-label=row.score_in_words prop:textContent=row.score></b>
        </li>
    }
}
