//! The board: its cells, between layers of pen strokes that the stylesheet inks.

use leptos::prelude::*;
use noughts::game::{Cell, Kind, Mark};
use noughts::screen::{Intent, Phrase, drawing, pen};
use wasm_bindgen::prelude::*;
use web_sys::{Element, MouseEvent};

use super::built::{built, content};
use super::cells::keep_cells;
use super::part::{drawn, drawn_from, flag, text, words};
use super::say::markup;
use crate::ui::keys::cell_of;
use crate::ui::stage::raise;

#[wasm_bindgen]
extern "C" {
    /// From touch.js.
    #[wasm_bindgen(js_name = noughtsOnlyAims)]
    fn only_aims(click: &MouseEvent) -> bool;
}

#[component]
pub fn Grid() -> impl IntoView {
    let game = text(|screen| drawing(screen.grid.kind).key());
    let click = move |event: MouseEvent| {
        if let Some(cell) = cell_of(&event_target::<Element>(&event)) {
            let intent: fn(Cell) -> Intent = if only_aims(&event) {
                Intent::Aim
            } else {
                Intent::Play
            };
            raise(intent(cell));
        }
    };
    built(view! {
        <div
            class="board"
            role="group"
            aria-label=words(Phrase("Board"))
            data-next=text(|screen| screen.grid.next.map_or("", Mark::as_str))
            data-won=flag(|screen| screen.grid.is_won)
            style:--side=drawn(|screen| screen.grid.side().to_string())
        >
            <div>{markup(text(|screen| &screen.grid.underlay))}</div>
            <div class="ruled">{markup(drawn_from(game, lines))}</div>
            <div class="cells" on:click=click>{content(Box::new(keep_cells))}</div>
            <div>{markup(text(|screen| &screen.grid.overlay))}</div>
        </div>
    })
}

fn lines(game: &str) -> String {
    let kind = Kind::ALL
        .into_iter()
        .find(|&kind| drawing(kind).key() == game);
    let kind = kind.unwrap_or_default();
    pen::svg(
        "lines",
        kind.rules().side() * pen::UNIT,
        &drawing(kind).lines(),
    )
}
