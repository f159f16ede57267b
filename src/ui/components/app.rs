//! The page for a room: the first page, a game with a friend, or a solo game.

use leptos::prelude::*;
use noughts::screen::{Intent, Phase, Phrase, Sheet};

use super::button::Button;
use super::frame::Frame;
use super::games::Picker;
use super::header::{Header, WayBack};
use super::icon;
use super::sheets::{Computer, HouseRules, Invitation, People, Reactions};
use crate::ui::context::is_phase;

#[component]
pub fn App() -> impl IntoView {
    let is_first_page = is_phase(Phase::Invite);
    let top = move || {
        view! {
            <Header>
                <WayBack />
            </Header>
            <Show when=move || is_first_page.get()>
                <Picker />
            </Show>
        }
    };
    view! {
        <Frame top>
            <div class="ways" hidden=move || !is_first_page.get()>
                <Button intent=Intent::Open(Sheet::Computer) label=Phrase("Play the computer") icon=icon::ROBOT />
                <Button intent=Intent::HostGroup label=Phrase("Host a group") icon=icon::PEOPLE />
            </div>
            <Invitation />
            <HouseRules />
            <Computer />
            <People />
            <Reactions />
        </Frame>
    }
}
