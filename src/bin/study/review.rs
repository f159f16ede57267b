//! Round a review's board: who played, and the moves to step through.

use leptos::html::Ol;
use leptos::prelude::*;
use noughts::screen::study::MoveChip;
use noughts::screen::{Intent, Phrase, StudyIntent};
use noughts_games::rules::Mark;
use web_sys::Event;

use crate::parts::part;
use crate::ui::components::button::{Button, press};
use crate::ui::components::cells::glyph;
use crate::ui::components::icon;
use crate::ui::{device, keys};

const NEXT: &str = "M9 5l7 7-7 7";

pub fn step_by_key(event: &Event, act: Callback<Intent>) {
    let key = keys::for_the_board(event).map(|(event, _)| event.key());
    let intent = match key.as_deref() {
        Some("ArrowLeft") => StudyIntent::Previous,
        Some("ArrowRight") => StudyIntent::Next,
        Some("ArrowUp" | "Home") => StudyIntent::Show(0),
        Some("ArrowDown" | "End") => StudyIntent::Show(u8::MAX),
        _ => return,
    };
    event.prevent_default();
    act.run(Intent::Study(intent));
}

#[component]
pub fn Players() -> impl IntoView {
    let player = |mark: Mark| {
        let name = part(move |it| it.players[mark as usize].clone());
        view! {
            <span data-side=mark.as_str() hidden=move || name.read().is_empty()>
                <span class="glyph" role="img" aria-label=mark.as_str() inner_html=glyph("")></span>
                <bdi class="called" translate="no" prop:textContent=name></bdi>
            </span>
        }
    };
    view! { <p class="caption players">{Mark::BOTH.map(player)}</p> }
}

#[component]
pub fn Steps() -> impl IntoView {
    let (moves, ply) = (part(|it| it.moves.clone()), part(|it| it.ply));
    let list = NodeRef::<Ol>::new();
    Effect::new(move || {
        let current = format!("[data-ply='{}']", ply.get().max(1));
        // By then the page is about to be laid out anyway.
        request_animation_frame(move || {
            let Some((list, chip)) = list
                .try_get_untracked()
                .flatten()
                .zip(device::find(&current))
            else {
                return;
            };
            let x = chip.offset_left() + (chip.offset_width() - list.client_width()) / 2;
            let y = chip.offset_top() + (chip.offset_height() - list.client_height()) / 2;
            list.scroll_to_with_x_and_y(x.into(), y.into());
        });
    });
    view! {
        <div class="steps">
            <Button intent=Intent::Study(StudyIntent::Previous) label=Phrase("Previous move") icon=icon::BACK class="bare" />
            <ol class="moves" node_ref=list>
                <For each=move || moves.get() key=|it| (it.ply, it.verdict, it.label.clone() + &it.cell) let:chip>
                    <Chip chip ply />
                </For>
            </ol>
            <Button intent=Intent::Study(StudyIntent::Next) label=Phrase("Next move") icon=NEXT class="bare" />
        </div>
    }
}

/// The list is one stop for Tab, since the arrows move through it.
#[component]
fn Chip(chip: MoveChip, ply: ReadSignal<u8>) -> impl IntoView {
    let number = chip.ply;
    view! {
        <li>
            <button
                data-ply=number
                data-plays=chip.mark.as_str()
                data-verdict=Some(chip.verdict).filter(|it| !it.is_empty())
                aria-current=move || (ply.get() == number).then_some("step")
                tabindex=move || if ply.get().max(1) == number { "0" } else { "-1" }
                on:click=press(Intent::Study(StudyIntent::Show(number)))
            >
                <small>{number}</small>
                {chip.cell}
                <span class="unseen">{chip.label}</span>
            </button>
        </li>
    }
}
