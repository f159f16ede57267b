//! Who is in the room.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase, Row, Screen};

use super::button::{Button, Controls, Worded};
use super::face::face;
use super::name::NameField;
use super::part::{text, words};
use super::say::{Line, say};

#[component]
pub fn People(screen: Memo<Screen>, controls: Controls, hidden: Memo<bool>) -> impl IntoView {
    let room = text(screen, |screen| &screen.room);
    let people = Memo::new(move |_| screen.read().people.rows.clone());
    // Rows hold no state, so they need no keys, and `For` would add 2.5 KB to the download.
    let rows = move || people.read().iter().map(person).collect_view();
    view! {
        <section class="card people" hidden=hidden>
            <div class="titled">
                <h2 use:say=words(Phrase("In this room"))></h2>
                <bdi class="room" translate="no" use:say=room></bdi>
            </div>
            <NameField controls index=2 />
            <p class="legend" aria-hidden="true" use:say=words(Phrase("won–drawn–lost"))></p>
            <ul>{rows}</ul>
            <Line class="hint last-result" text=text(screen, |screen| &screen.people.last_game) />
            <Button controls intent=Intent::Watch label=Phrase("Just watch") />
            <Button controls intent=Intent::Queue label=Phrase("Join the queue") class="primary" />
            <Button controls intent=Intent::UseAnotherDevice label=Phrase("Use another device") class="quiet" />
            <Worded controls intent=Intent::ToggleReactions label=text(screen, |screen| &screen.reactions_switch) class="quiet" />
        </section>
    }
}

/// Its text is set whole, for the same reason as in [`say`].
fn person(row: &Row) -> impl IntoView + use<> {
    let row = row.clone();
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
