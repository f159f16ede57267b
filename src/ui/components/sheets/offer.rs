//! Ways to change or end a game other than by moving.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase, Sheet};
use noughts_core::results::Motion;

use super::sheet::Dialog;
use crate::ui::components::button::Button;
use crate::ui::context::words;

#[component]
pub fn Offer() -> impl IntoView {
    view! {
        <Dialog sheet=Sheet::Offer title=Phrase("This game")>
            <p class="hint" prop:textContent=words(Phrase("Your opponent accepts or declines. You can ask once a turn."))></p>
            <Button intent=Intent::Propose(Motion::Draw) label=Phrase("Offer a draw") />
            <Button intent=Intent::Propose(Motion::TakeBack) label=Phrase("Ask to take back") />
            <div class="row costly">
                <Button intent=Intent::Resign label=Phrase("Resign") />
            </div>
        </Dialog>
    }
}
