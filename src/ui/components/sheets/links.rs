//! The invitation, and the links that carry a move or the player.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase, Sheet};

use super::sheet::Dialog;
use crate::ui::components::button::Button;
use crate::ui::components::line::Line;
use crate::ui::components::link::{LinkField, Qr, RoomLink};
use crate::ui::context::{text, words};

#[component]
pub fn Invitation() -> impl IntoView {
    view! {
        <Dialog sheet=Sheet::Invitation title=Phrase("Invitation")>
            <RoomLink />
            <label class="link with-game">
                <small prop:textContent=words(Phrase("Your invitation"))></small>
                <input readonly prop:value=text(|screen| &screen.invite.with_game) />
            </label>
        </Dialog>
    }
}

#[component]
pub fn Handout() -> impl IntoView {
    view! {
        <Dialog sheet=Sheet::Handout title=text(|screen| &screen.handout.title)>
            <Qr link=text(|screen| &screen.handout.code) label=Phrase("QR code for your other device") />
            <Line text=text(|screen| &screen.handout.hint) />
            <LinkField link=text(|screen| &screen.handout.link) label=text(|screen| &screen.handout.label)>
                <Button intent=Intent::CopyHandout label=Phrase("Copy") />
                <Button intent=Intent::Close label=Phrase("Done") />
            </LinkField>
        </Dialog>
    }
}
