//! The house rules.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase};
use noughts_core::table::TurnLimit;
use web_sys::Event;

use super::button::Choice;
use crate::ui::context::{select, use_act, words};

#[component]
pub fn Rules(locked: Memo<bool>, hidden: Memo<bool>) -> impl IntoView {
    let winner_stays = select(|screen| screen.offers.is_chosen(&Intent::WinnerStays(true)));
    let act = use_act();
    let tick = move |event: Event| {
        let on = event_target_checked(&event);
        act.run(Intent::WinnerStays(on));
    };
    view! {
        <section class="card" hidden=hidden>
            <h2 prop:textContent=words(Phrase("House rules"))></h2>
            <label class="tick">
                <input type="checkbox" prop:checked=winner_stays disabled=locked on:change=tick />
                <span prop:textContent=words(Phrase("Winner stays"))></span>
            </label>
            <p class="hint" prop:textContent=words(Phrase("After each game, the loser gives their seat to the next in the queue."))></p>
            <fieldset class="row" disabled=locked>
                <legend prop:textContent=words(Phrase("Time for each turn"))></legend>
                <Choice intent=Intent::TurnLimit(TurnLimit::Seconds10) label=words(Phrase("10 s")) />
                <Choice intent=Intent::TurnLimit(TurnLimit::Seconds30) label=words(Phrase("30 s")) />
                <Choice intent=Intent::TurnLimit(TurnLimit::Seconds60) label=words(Phrase("60 s")) />
                <Choice intent=Intent::TurnLimit(TurnLimit::None) label=words(Phrase("None")) />
            </fieldset>
            <p class="hint" prop:textContent=words(Phrase("The players can change these between games."))></p>
        </section>
    }
}
