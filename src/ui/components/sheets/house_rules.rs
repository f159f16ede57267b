//! The game, the clock, the match and Winner stays.

use leptos::prelude::*;
use noughts::screen::{Intent, Phase, Phrase, Sheet, match_name};
use noughts_core::table::{MatchRule, Settings, TurnLimit};
use web_sys::Event;

use super::sheet::Dialog;
use crate::ui::components::button::Button;
use crate::ui::components::games::PickerIn;
use crate::ui::context::{offered, select, use_act, words};

#[component]
pub fn HouseRules() -> impl IntoView {
    let is_locked = select(|screen| !screen.can_change_rules);
    let limit = |limit, label: Phrase| view! { <Button intent=Intent::TurnLimit(limit) label is_choice=true /> };
    let first_to = |wins| {
        let label = select(move |_| match_name(wins));
        view! { <Button intent=Intent::Match(MatchRule::FirstTo(wins)) label is_choice=true /> }
    };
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
            <fieldset class="row" disabled=is_locked>
                <legend prop:textContent=words(Phrase("Or for the whole game, plus 2 s a move"))></legend>
                {limit(TurnLimit::Minutes3, Phrase("3 min"))}
                {limit(TurnLimit::Minutes10, Phrase("10 min"))}
            </fieldset>
            <fieldset class="row" disabled=is_locked>
                <legend prop:textContent=words(Phrase("Match"))></legend>
                {Settings::MATCHES.into_iter().map(first_to).collect_view()}
            </fieldset>
            <div hidden=select(|screen| !screen.has_book)>
                <Tick
                    intent=|is_on| Intent::Match(MatchRule::FairOpenings(is_on))
                    label=Phrase("Fair openings")
                    hint=Phrase("Start from a balanced position, and play it once as each side.")
                />
            </div>
            <Tick
                intent=Intent::WinnerStays
                label=Phrase("Winner stays")
                hint=Phrase("After each game, the loser gives their seat to the next in the queue.")
            />
            <Button intent=Intent::Close label=Phrase("Done") />
        </Dialog>
    }
}

#[component]
fn Tick(intent: fn(bool) -> Intent, label: Phrase, hint: Phrase) -> impl IntoView {
    let (is_on, act) = (
        offered(move |offers| offers.is_chosen(&intent(true))),
        use_act(),
    );
    let tick = move |event: Event| act.run(intent(event_target_checked(&event)));
    view! {
        <div>
            <label class="tick">
                <input type="checkbox" prop:checked=is_on disabled=select(|screen| !screen.can_change_rules) on:change=tick />
                <span prop:textContent=words(label)></span>
            </label>
            <p class="hint" prop:textContent=words(hint)></p>
        </div>
    }
}
