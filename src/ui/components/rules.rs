//! The house rules.

use leptos::prelude::*;
use noughts::room::TurnLimit;
use noughts::screen::Intent;
use web_sys::Event;

use super::button::{Choice, Controls};
use super::part::flag;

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
            <p class="hint">"The players can change these between games."</p>
        </section>
    }
}
