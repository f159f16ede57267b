//! The row of games to choose from, and the explanation of one that is new.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase, Screen, drawing, pen};
use noughts_games::rules::Kind;

use super::button::{Button, press, pressed};
use super::line::Line;
use crate::ui::context::{select, words};

#[component]
pub fn Picker() -> impl IntoView {
    let button = |kind| {
        view! {
            <button aria-pressed=pressed(Intent::Choose(kind)) on:click=press(Intent::Choose(kind))>
                <span inner_html=picture(kind)></span>
                <span prop:textContent=words(drawing(kind).name())></span>
            </button>
        }
    };
    view! {
        <fieldset class="picker" aria-label=words(Phrase("Game")) disabled=select(|screen| !screen.can_choose_game)>
            {Kind::ALL.into_iter().map(button).collect_view()}
        </fieldset>
    }
}

/// It is in the page twice, under the board and under the picker. The stylesheet shows one.
#[component]
pub fn Lesson() -> impl IntoView {
    let of_lesson = |part: fn(Kind) -> String| {
        select(move |screen: &Screen| screen.lesson.map(part).unwrap_or_default())
    };
    let explanation = of_lesson(|kind| drawing(kind).explanation().unwrap_or_default().text());
    view! {
        <div class="lesson" hidden=select(|screen| screen.lesson.is_none())>
            <span inner_html=of_lesson(picture)></span>
            <Line text=explanation />
            <Button intent=Intent::GotIt label=Phrase("Got it") />
        </div>
    }
}

fn picture(kind: Kind) -> String {
    pen::svg("picture", 48, drawing(kind).picture())
}
