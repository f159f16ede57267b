//! The row of games to choose from, and the explanation of one that is new.

use leptos::prelude::*;
use noughts::game::Kind;
use noughts::screen::{Intent, Phrase, Screen, drawing, pen};

use super::built::{built, each};
use super::button::{Button, press, pressed};
use super::part::{drawn, flag, words};
use super::say::{Line, markup, say};

#[component]
pub fn Picker() -> impl IntoView {
    let button = |kind| {
        view! {
            <button aria-pressed=pressed(Intent::Choose(kind)) on:click=press(Intent::Choose(kind))>
                <span inner_html=picture(kind)></span>
                <span>{say(words(drawing(kind).name()))}</span>
            </button>
        }
    };
    built(view! {
        <fieldset class="picker" aria-label=words(Phrase("Game")) disabled=flag(|screen| !screen.can_choose_game)>
            {each(Kind::ALL.into_iter().map(button))}
        </fieldset>
    })
}

/// It is in the page twice, under the board and under the picker. The stylesheet shows one.
#[component]
pub fn Lesson() -> impl IntoView {
    let part = |part: fn(Kind) -> String| {
        drawn(move |screen: &Screen| screen.lesson.map(part).unwrap_or_default())
    };
    let explanation = part(|kind| drawing(kind).explanation().unwrap_or_default().text());
    built(view! {
        <div class="lesson" hidden=flag(|screen| screen.lesson.is_none())>
            <span>{markup(part(picture))}</span>
            <Line text=explanation />
            <Button intent=Intent::GotIt label=Phrase("Got it") />
        </div>
    })
}

fn picture(kind: Kind) -> String {
    pen::svg("picture", 48, drawing(kind).picture())
}
