//! The quiet row: the rules, reactions and offers during a game, and a name and the clock before one.

use leptos::prelude::*;
use noughts::screen::{Intent, Phase, Phrase, Sheet};

use super::button::{Button, Control};
use super::face::LiveBadge;
use super::icon::{self, Icon};
use crate::ui::context::{is_not_phase, is_phase, select, text, words};

#[component]
pub fn Tools() -> impl IntoView {
    let setup = text(|screen| &screen.setup);
    view! {
        <div class="tools" hidden=is_phase(Phase::Outside) data-new=select(|screen| screen.is_new_game)>
            <div hidden=select(|screen| screen.phase.has_seats())>
                <Control intent=Intent::Open(Sheet::Name) class="quiet you">
                    <span class="unseen" prop:textContent=words(Phrase("Change name"))></span>
                    <LiveBadge who=select(|screen| screen.you.clone()) />
                    <Icon shape=icon::PENCIL />
                </Control>
            </div>
            <div hidden=is_phase(Phase::Invite)>
                <Button intent=Intent::Open(Sheet::HowToPlay) label=Phrase("How to play") icon=icon::HELP class="quiet help" />
            </div>
            <div hidden=is_not_phase(Phase::Invite)>
                <Button intent=Intent::Open(Sheet::HouseRules) label=setup icon=icon::CLOCK class="quiet" />
            </div>
            <div hidden=is_not_phase(Phase::Solo)>
                <Button intent=Intent::Open(Sheet::Computer) label=setup icon=icon::ROBOT class="quiet" />
            </div>
            <Button intent=Intent::Open(Sheet::Reactions) label=Phrase("React") icon=icon::SMILE class="quiet" />
            // The menu has it too, for when there is much to answer or little room.
            <div class="offers" hidden=select(|screen| screen.actions.len() > 2 || !screen.offers.has(&Intent::Open(Sheet::Offer)))>
                <Button intent=Intent::Open(Sheet::Offer) label=Phrase("Offer…") icon=icon::FLAG class="quiet" />
            </div>
        </div>
    }
}
