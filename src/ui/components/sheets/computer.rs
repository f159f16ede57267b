//! Whom to play with no friend at the end of a link.

use leptos::prelude::*;
use noughts::screen::{Intent, Phase, Phrase, Picture, Sheet};
use noughts_games::engine::Level;

use super::sheet::Dialog;
use crate::ui::components::button::{Button, Control, Label};
use crate::ui::components::face::face;
use crate::ui::components::games::PickerIn;
use crate::ui::components::icon;
use crate::ui::context::text;

#[component]
pub fn Computer() -> impl IntoView {
    view! {
        <Dialog sheet=Sheet::Computer title=Phrase("Play the computer")>
            <PickerIn phase=Phase::Solo />
            <div class="row levels">
                <Opponent level=Level::Easy name=Phrase("Easy") />
                <Opponent level=Level::Medium name=Phrase("Medium") />
                <Opponent level=Level::Hard name=text(|screen| &screen.hardest_level) />
            </div>
            <div class="row">
                <Button intent=Intent::Solo(None) label=Phrase("Or two people on one screen") icon=icon::PEOPLE is_choice=true />
            </div>
        </Dialog>
    }
}

#[component]
fn Opponent(level: Level, #[prop(into)] name: Label) -> impl IntoView {
    view! {
        <Control intent=Intent::Solo(Some(level)) is_choice=true>
            <span class="face" inner_html=face(Picture::Computer)></span>
            <span prop:textContent=name.0></span>
        </Control>
    }
}
