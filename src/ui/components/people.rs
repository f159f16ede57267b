//! Who is in the room, and the rules that they play by.

use leptos::prelude::*;
use noughts::identity::Name;
use noughts::room::TurnLimit;
use noughts::screen::{Intent, Row, Screen};
use web_sys::{Event, HtmlInputElement};

use super::board::Glyph;
use super::button::{Button, Choice, Controls};
use super::part::{flag, text};

#[component]
pub fn People(screen: Memo<Screen>, controls: Controls, hidden: Memo<bool>) -> impl IntoView {
    // Rows hold no state, so they need no keys, and `For` would add 2.5 KB to the download.
    let rows = move || screen.read().people.rows.clone();
    let name = text(screen, |screen| &screen.people.your_name);
    // Leaves the field showing the name as the room will have it.
    let rename = move |event: Event| {
        let field: HtmlInputElement = event_target(&event);
        match Name::tidy(&field.value()) {
            Some(name) => {
                field.set_value(name.as_str());
                controls.on_intent.run(Intent::Rename(name));
            }
            None => field.set_value(&name.get_untracked()),
        }
    };
    view! {
        <section class="card people" hidden=hidden>
            <h2>"In this room"</h2>
            <label class="name">
                "Your name"
                <input prop:value=name dir="auto" autocomplete="nickname" enterkeyhint="done" on:change=rename />
            </label>
            <p class="legend" aria-hidden="true">"won–drawn–lost"</p>
            <ul>{move || rows().into_iter().map(|row| view! { <Person row /> }).collect_view()}</ul>
            <p class="hint last-result">{text(screen, |screen| &screen.people.last_game)}</p>
            <Button controls intent=Intent::Watch label="Just watch" />
            <Button controls intent=Intent::Queue label="Join the queue" class="primary" />
        </section>
    }
}

#[component]
fn Person(row: Row) -> impl IntoView {
    view! {
        <li data-person=row.tags data-side=row.side>
            <Glyph />
            <bdi>{row.name}</bdi>
            <small>{row.standing}</small>
            <b role="img" aria-label=row.score_in_words>{row.score}</b>
        </li>
    }
}

#[component]
pub fn Rules(controls: Controls, locked: Memo<bool>, hidden: Memo<bool>) -> impl IntoView {
    let winner_stays = flag(controls.screen, |screen| {
        screen.offers.is_chosen(&Intent::WinnerStays(true))
    });
    let tick = move |event: Event| {
        let on = event_target_checked(&event);
        controls.on_intent.run(Intent::WinnerStays(on));
    };
    view! {
        <section class="card settings" hidden=hidden>
            <h2>"House rules"</h2>
            <label class="tick">
                <input type="checkbox" prop:checked=winner_stays disabled=locked on:change=tick />
                "Winner stays"
            </label>
            <p class="hint">"After each game, the loser gives their seat to the next in the queue."</p>
            <fieldset class="row" disabled=locked>
                <legend>"Time for each turn"</legend>
                <Choice controls intent=Intent::TurnLimit(TurnLimit::Seconds10) label="10 s" />
                <Choice controls intent=Intent::TurnLimit(TurnLimit::Seconds30) label="30 s" />
                <Choice controls intent=Intent::TurnLimit(TurnLimit::Seconds60) label="60 s" />
                <Choice controls intent=Intent::TurnLimit(TurnLimit::None) label="None" />
            </fieldset>
            <p class="hint">"The players and the owner can change these between games."</p>
        </section>
    }
}
