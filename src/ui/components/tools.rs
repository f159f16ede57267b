//! The quiet row: the rules and reactions during a game, and a name and the clock before one.

use leptos::prelude::*;
use noughts::screen::{Intent, Phase, Phrase, Sheet};

use super::button::{Button, Control};
use super::face::Badge;
use super::icon::{self, Icon};
use crate::ui::context::{is_phase, select, text, words};

#[component]
pub fn Tools() -> impl IntoView {
    let (is_first_page, is_solo) = (is_phase(Phase::Invite), is_phase(Phase::Solo));
    let has_seats = select(|screen| screen.phase.has_seats());
    let (you, setup) = (
        select(|screen| screen.you.clone()),
        text(|screen| &screen.setup),
    );
    view! {
        <div class="tools" hidden=is_phase(Phase::Outside) data-new=select(|screen| screen.is_new_game)>
            <div hidden=has_seats>
                <Control intent=Intent::Open(Sheet::Name) class="quiet you">
                    <span class="unseen" prop:textContent=words(Phrase("Change name"))></span>
                    {move || view! { <Badge who=you.get() /> }}
                    <Icon shape=icon::PENCIL />
                </Control>
            </div>
            <div hidden=is_first_page>
                <Button intent=Intent::Open(Sheet::HowToPlay) label=Phrase("How to play") icon=icon::HELP class="quiet help" />
            </div>
            <div hidden=move || !is_first_page.get()>
                <Button intent=Intent::Open(Sheet::HouseRules) label=setup icon=icon::CLOCK class="quiet" />
            </div>
            <div hidden=move || !is_solo.get()>
                <Button intent=Intent::Open(Sheet::Computer) label=setup icon=icon::ROBOT class="quiet" />
            </div>
            <Button intent=Intent::Open(Sheet::Reactions) label=Phrase("React") icon=icon::SMILE class="quiet" />
        </div>
    }
}
