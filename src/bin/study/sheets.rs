//! Sharing a game, and choosing a puzzle.

use leptos::prelude::*;
use noughts::screen::study::grade_name;
use noughts::screen::{Intent, Phrase, Sheet, StudyIntent};
use noughts_games::puzzles::Grade;

use crate::parts::part;
use crate::ui::components::button::Button;
use crate::ui::components::games::Picker;
use crate::ui::components::icon;
use crate::ui::components::link::LinkField;
use crate::ui::components::sheets::sheet::Dialog;
use crate::ui::context::words;

#[component]
pub fn Share() -> impl IntoView {
    view! {
        <Dialog sheet=Sheet::Share title=Phrase("Share game")>
            <div class="mini final" inner_html=part(|it| it.picture.clone())></div>
            <p class="hint" prop:textContent=words(Phrase("The link holds the moves. It lets nobody into your room."))></p>
            <LinkField link=part(|it| it.link.clone()) label=words(Phrase("Link to this game"))>
                <Button intent=Intent::Copy label=Phrase("Copy link") />
                <Button intent=Intent::Share label=Phrase("Share") />
            </LinkField>
            <div class="row settings">
                <Button intent=Intent::Study(StudyIntent::ToggleNames) label=Phrase("With names") class="switch" is_choice=true />
                <Button intent=Intent::Study(StudyIntent::SavePicture) label=Phrase("Save picture") icon=icon::SAVE />
            </div>
        </Dialog>
    }
}

#[component]
pub fn ChoosePuzzle() -> impl IntoView {
    let pick = |grade| view! { <Button intent=Intent::Study(StudyIntent::Pick(grade)) label=grade_name(grade) /> };
    view! {
        <Dialog sheet=Sheet::Puzzles title=Phrase("Choose a puzzle")>
            <Picker />
            <div class="row">{Grade::ALL.map(pick)}</div>
            <Button intent=Intent::Puzzles label=Phrase("Today's puzzle") icon=icon::BULB />
        </Dialog>
    }
}
