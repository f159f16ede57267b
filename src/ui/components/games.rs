//! The row of games to choose from, and the explanation of one that is new.

use leptos::prelude::*;
use noughts::game::Kind;
use noughts::screen::{Intent, Phrase, Screen, drawing, pen};

use super::button::{Button, Controls, pressed, raise};
use super::part::{drawn, flag, words};
use super::say::{Line, say};

#[component]
pub fn Picker(controls: Controls) -> impl IntoView {
    let screen = controls.screen;
    let button = |kind| {
        view! {
            <button aria-pressed=pressed(controls, Intent::Choose(kind)) on:click=raise(controls.on_intent, Intent::Choose(kind))>
                <span inner_html=picture(kind)></span>
                <span use:say=words(drawing(kind).name())></span>
            </button>
        }
    };
    view! {
        <fieldset class="picker" aria-label=words(Phrase("Game")) disabled=flag(screen, |screen| !screen.can_choose_game)>
            {Kind::ALL.into_iter().map(button).collect_view()}
        </fieldset>
    }
}

/// It is in the page twice, under the board and under the picker. The stylesheet shows one.
#[component]
pub fn Lesson(controls: Controls) -> impl IntoView {
    let screen = controls.screen;
    let part = |part: fn(Kind) -> String| {
        drawn(screen, move |screen: &Screen| {
            screen.lesson.map(part).unwrap_or_default()
        })
    };
    let explanation = part(|kind| drawing(kind).explanation().unwrap_or_default().text());
    view! {
        <div class="lesson" hidden=flag(screen, |screen| screen.lesson.is_none())>
            <span inner_html=part(picture)></span>
            <Line text=explanation />
            <Button controls intent=Intent::GotIt label=Phrase("Got it") />
        </div>
    }
}

fn picture(kind: Kind) -> String {
    pen::svg("picture", 48, drawing(kind).picture())
}
