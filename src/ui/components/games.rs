//! The row of games to choose from.

use leptos::prelude::*;
use noughts::screen::{Intent, Phase, Phrase, drawing, pen};
use noughts_games::rules::Kind;

use super::button::Control;
use crate::ui::context::{is_phase, select, words};

#[component]
pub fn Picker() -> impl IntoView {
    let button = |kind| {
        view! {
            <Control intent=Intent::Choose(kind) is_choice=true>
                <span inner_html=picture(kind)></span>
                <span prop:textContent=words(drawing(kind).name())></span>
            </Control>
        }
    };
    view! {
        <fieldset class="picker" aria-label=words(Phrase("Game")) disabled=select(|screen| !screen.can_choose_game)>
            {Kind::ALL.into_iter().map(button).collect_view()}
        </fieldset>
    }
}

/// Each phase has it in a place of its own, and so it is never in the document twice.
#[component]
pub fn PickerIn(phase: Phase) -> impl IntoView {
    let is_shown = is_phase(phase);
    move || is_shown.get().then(Picker)
}

pub fn picture(kind: Kind) -> String {
    pen::svg("picture", 48, drawing(kind).picture())
}
