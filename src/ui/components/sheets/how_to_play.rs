//! The rules of the game on the board.

use leptos::prelude::*;
use noughts::screen::{Drawing, Intent, Phrase, Sheet, drawing};

use super::sheet::Dialog;
use crate::ui::components::button::Button;
use crate::ui::components::games::picture;
use crate::ui::components::line::Line;
use crate::ui::context::select;

#[component]
pub fn HowToPlay() -> impl IntoView {
    let of_game = |part: fn(&dyn Drawing) -> Phrase| {
        select(move |screen| part(drawing(screen.grid.kind)).text())
    };
    let keys = select(|screen| match screen.grid.keypad {
        Some(_) => Phrase("Keyboard: arrows and Enter, or a cell's number").text(),
        None => Phrase("Keyboard: arrows and Enter").text(),
    });
    view! {
        <Dialog sheet=Sheet::HowToPlay title=of_game(|game| game.name())>
            <div class="lesson">
                <span inner_html=select(|screen| picture(screen.grid.kind))></span>
                <Line text=of_game(|game| game.explanation()) />
            </div>
            <Line text=of_game(|game| game.details()) />
            <p class="hint keys" prop:textContent=keys></p>
            <Button intent=Intent::Close label=Phrase("Got it") />
        </Dialog>
    }
}
