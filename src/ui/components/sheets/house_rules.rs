//! The game, the clock and Winner stays.

use leptos::prelude::*;
use noughts::screen::{Intent, Phase, Phrase, Sheet};
use noughts_core::table::TurnLimit;
use web_sys::Event;

use super::sheet::Dialog;
use crate::ui::components::button::Button;
use crate::ui::components::games::PickerIn;
use crate::ui::context::{select, use_act, words};

#[component]
pub fn HouseRules() -> impl IntoView {
    let is_locked = select(|screen| !screen.can_change_rules);
    let winner_stays = select(|screen| screen.offers.is_chosen(&Intent::WinnerStays(true)));
    let act = use_act();
    let tick = move |event: Event| act.run(Intent::WinnerStays(event_target_checked(&event)));
    let limit = |limit, label: Phrase| view! { <Button intent=Intent::TurnLimit(limit) label is_choice=true /> };
    view! {
        <Dialog sheet=Sheet::HouseRules title=Phrase("House rules")>
            <p class="notice" hidden=select(|screen| screen.can_change_rules) prop:textContent=words(Phrase("The players can change these between games."))></p>
            <PickerIn phase=Phase::Game />
            <fieldset class="row" disabled=is_locked>
                <legend prop:textContent=words(Phrase("Time for each turn"))></legend>
                {limit(TurnLimit::Seconds10, Phrase("10 s"))}
                {limit(TurnLimit::Seconds30, Phrase("30 s"))}
                {limit(TurnLimit::Seconds60, Phrase("60 s"))}
                {limit(TurnLimit::None, Phrase("None"))}
            </fieldset>
            <div>
                <label class="tick">
                    <input type="checkbox" prop:checked=winner_stays disabled=is_locked on:change=tick />
                    <span prop:textContent=words(Phrase("Winner stays"))></span>
                </label>
                <p class="hint" prop:textContent=words(Phrase("After each game, the loser gives their seat to the next in the queue."))></p>
            </div>
            <Button intent=Intent::Close label=Phrase("Done") />
        </Dialog>
    }
}
