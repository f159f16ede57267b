//! The house rules.

use leptos::prelude::*;
use noughts::room::TurnLimit;
use noughts::screen::{Intent, Phrase};
use web_sys::Event;

use super::button::{Choice, Controls};
use super::part::{flag, words};
use super::say::say;

#[component]
pub fn Rules(controls: Controls, locked: Memo<bool>, hidden: Memo<bool>) -> impl IntoView {
    let screen = controls.screen;
    let winner_stays = flag(screen, |screen| {
        screen.offers.is_chosen(&Intent::WinnerStays(true))
    });
    let tick = move |event: Event| {
        let on = event_target_checked(&event);
        controls.on_intent.run(Intent::WinnerStays(on));
    };
    view! {
        <section class="card settings" hidden=hidden>
            <h2 use:say=words(Phrase("House rules"))></h2>
            <label class="tick">
                <input type="checkbox" prop:checked=winner_stays disabled=locked on:change=tick />
                <span use:say=words(Phrase("Winner stays"))></span>
            </label>
            <p class="hint" use:say=words(Phrase("After each game, the loser gives their seat to the next in the queue."))></p>
            <fieldset class="row" disabled=locked>
                <legend use:say=words(Phrase("Time for each turn"))></legend>
                <Choice controls intent=Intent::TurnLimit(TurnLimit::Seconds10) label=words(Phrase("10 s")) />
                <Choice controls intent=Intent::TurnLimit(TurnLimit::Seconds30) label=words(Phrase("30 s")) />
                <Choice controls intent=Intent::TurnLimit(TurnLimit::Seconds60) label=words(Phrase("60 s")) />
                <Choice controls intent=Intent::TurnLimit(TurnLimit::None) label=words(Phrase("None")) />
            </fieldset>
            <p class="hint" use:say=words(Phrase("The players can change these between games."))></p>
        </section>
    }
}
