//! The page for a room: the first page, a game with a friend, or a solo game.

use leptos::prelude::*;
use noughts::screen::{Intent, Phase, Phrase, Sheet};

use super::button::Button;
use super::frame::Frame;
use super::games::PickerIn;
use super::header::{Header, WayBack};
use super::icon;
use super::sheets::{Claim, Computer, Groups, HouseRules, Invitation, People, Reactions};
use crate::ui::context::is_not_phase;

#[component]
pub fn App() -> impl IntoView {
    view! {
        <Frame top=|| view! { <Header><WayBack /></Header> <PickerIn phase=Phase::Invite /> }>
            <div class="ways" hidden=is_not_phase(Phase::Invite)>
                <Button intent=Intent::Open(Sheet::Computer) label=Phrase("Play the computer") icon=icon::ROBOT />
                <Button intent=Intent::Open(Sheet::Groups) label=Phrase("Groups") icon=icon::PEOPLE />
            </div>
            <Invitation />
            <HouseRules />
            <Computer />
            <Groups />
            <People />
            <Claim />
            <Reactions />
        </Frame>
    }
}
