//! All that is rare or costly.

use leptos::html::Select;
use leptos::prelude::*;
use noughts::screen::{Intent, Phase, Phrase, Screen, Sheet};

use super::sheet::Dialog;
use crate::ui::components::button::Button;
use crate::ui::components::icon;
use crate::ui::components::line::Line;
use crate::ui::context::{is_not_phase, is_phase, select, text, words};
use crate::ui::language::offer_languages;

#[component]
pub fn Menu() -> impl IntoView {
    let languages = NodeRef::<Select>::new();
    languages.on_load(|select| offer_languages(&select));
    let open =
        |sheet, label: Phrase, icon| view! { <Button intent=Intent::Open(sheet) label icon /> };
    let offers = select(|screen| match screen.group.round {
        "" => Phrase("Draw, take back or give up").text(),
        _ => Phrase("Draw or give up").text(),
    });
    view! {
        <Dialog sheet=Sheet::Menu title=Phrase("Menu")>
            <div class="list">
                <Button intent=Intent::Open(Sheet::Offer) label=offers icon=icon::FLAG />
                <div hidden=select(Screen::has_review_under_board)>
                    <Button intent=Intent::Review label=Phrase("Review") icon=icon::LENS />
                </div>
                // The first page has its own buttons for these.
                <div hidden=is_phase(Phase::Invite)>
                    {open(Sheet::Invitation, Phrase("Invite someone"), icon::LINK)}
                    {open(Sheet::HouseRules, Phrase("House rules"), icon::CLOCK)}
                    {open(Sheet::Computer, Phrase("Play the computer"), icon::ROBOT)}
                    {open(Sheet::Groups, Phrase("Groups"), icon::PEOPLE)}
                    {open(Sheet::Name, Phrase("Change name"), icon::PENCIL)}
                </div>
                <div hidden=is_not_phase(Phase::Invite)>
                    {open(Sheet::HowToPlay, Phrase("How to play"), icon::HELP)}
                    {open(Sheet::People, Phrase("In this room"), icon::PEOPLE)}
                </div>
                <div hidden=is_phase(Phase::Outside)>
                    <Button intent=Intent::NewRoom label=Phrase("New room") icon=icon::PLUS />
                </div>
                <Button intent=Intent::YourGames label=Phrase("Your games") icon=icon::LIST />
                <Button intent=Intent::Puzzles label=Phrase("Puzzles") icon=icon::BULB />
                <Button intent=Intent::UseAnotherDevice label=Phrase("Use another device") icon=icon::DEVICE />
                {open(Sheet::Backup, Phrase("Backups"), icon::SAVE)}
            </div>
            <div class="row settings">
                <Button intent=Intent::ToggleSound label=Phrase("Sound") class="switch" is_choice=true />
                <Button intent=Intent::ToggleNotifications label=Phrase("Notifications") class="switch" is_choice=true />
                <select node_ref=languages aria-label=words(Phrase("Language"))></select>
                <div hidden=select(|screen| !screen.hides_reactions)>
                    <Button intent=Intent::ToggleReactions label=Phrase("Show reactions") />
                </div>
            </div>
            <div class="row costly">
                <Button intent=Intent::Reset label=Phrase("Reset") />
                <Button intent=Intent::Leave label=Phrase("Leave") />
            </div>
            <Line class="hint route" text=text(|screen| if screen.is_outside { "" } else { &screen.footer }) />
        </Dialog>
    }
}
