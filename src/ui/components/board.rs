//! The board: its cells, between layers of pen strokes that the stylesheet inks.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase, drawing, pen};
use noughts_games::rules::{Cell, Kind, Mark};
use wasm_bindgen::prelude::*;
use web_sys::{Element, MouseEvent};

use super::cells::keep_cells;
use crate::ui::context::{select, text, use_act, words};
use crate::ui::keys::cell_of;

/// How many pieces fall on a win.
const CONFETTI: usize = 30;

#[wasm_bindgen]
extern "C" {
    /// From touch.js.
    #[wasm_bindgen(js_name = noughtsOnlyAims)]
    fn only_aims(click: &MouseEvent) -> bool;
}

#[component]
pub fn Board(
    /// Even if it is small. A large one always has them.
    #[prop(optional)]
    has_coordinates: bool,
) -> impl IntoView {
    let (kind, act) = (select(|screen| screen.grid.kind), use_act());
    let cells = NodeRef::new();
    keep_cells(cells);
    let click = move |event: MouseEvent| {
        if let Some(cell) = cell_of(&event_target::<Element>(&event)) {
            let intent: fn(Cell) -> Intent = if only_aims(&event) {
                Intent::Aim
            } else {
                Intent::Play
            };
            act.run(intent(cell));
        }
    };
    let confetti = select(|screen| match screen.headline.mood {
        "won" if screen.cues.is_match_over => "<i></i>".repeat(3 * CONFETTI),
        "won" => "<i></i>".repeat(CONFETTI),
        _ => String::new(),
    });
    view! {
        <div
            class="board"
            role="group"
            aria-label=words(Phrase("Board"))
            data-next=text(|screen| screen.grid.next.map_or("", Mark::as_str))
            data-won=select(|screen| screen.grid.is_won)
            style:--side=select(|screen| screen.grid.side().to_string())
        >
            <div inner_html=text(|screen| &screen.grid.underlay)></div>
            <div class="ruled" inner_html={move || lines(kind.get(), has_coordinates)}></div>
            <div class="cells" node_ref=cells on:click=click></div>
            <div inner_html=text(|screen| &screen.grid.overlay)></div>
            <div class="confetti" inner_html=confetti></div>
        </div>
    }
}

fn lines(kind: Kind, has_coordinates: bool) -> String {
    let (side, mut lines) = (kind.rules().side(), drawing(kind).lines());
    if has_coordinates || side > 3 {
        lines += &pen::coordinates(side);
    }
    pen::svg("lines", side * pen::UNIT, &lines)
}
