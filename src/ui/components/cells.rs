//! The board's buttons. There are up to 225, so one function keeps them all, and touches only what
//! has changed. A cell that cannot be played is not disabled, so that it can still be read out.

use leptos::html::Div;
use leptos::prelude::*;
use noughts::screen::{Grid, Note, Square, pen};
use noughts_games::rules::{Kind, Mark};
use wasm_bindgen::prelude::*;
use web_sys::Element;

use crate::ui::context::select;
use crate::ui::keys;

/// A board with more cells than this is one stop for Tab.
const FEW: usize = 9;
/// On one with more than this, a cell has no strokes until it needs them.
const MANY: usize = 81;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = Element)]
    type CellButton;
    /// For the attribute that changes in every cell at each turn: it copies no text out of wasm.
    #[wasm_bindgen(method, js_name = setAttribute)]
    fn set_flag(this: &CellButton, name: &JsValue, value: bool);
}

#[derive(Default)]
struct Cells {
    /// The game and the language that the buttons were made for.
    made_for: Option<(Kind, String)>,
    buttons: Vec<(CellButton, Option<Square>)>,
}

/// Fills `parent` with the cells.
pub fn keep_cells(parent: NodeRef<Div>) {
    let shown = select(|screen| (screen.grid.clone(), screen.language.clone()));
    let mut cells = Cells::default();
    Effect::new(move || {
        let (Some(parent), (grid, language)) = (parent.get(), &*shown.read()) else {
            return;
        };
        let wanted = Some((grid.kind, language.clone()));
        if cells.made_for != wanted {
            cells.made_for = wanted;
            cells.make(&parent, grid.squares.len());
        }
        cells.update(grid);
    });
}

pub fn glyph(class: &str) -> String {
    pen::svg(class, pen::UNIT, pen::MARKS)
}

impl Cells {
    fn make(&mut self, parent: &Element, count: usize) {
        let had_focus = parent.matches(":focus-within") == Ok(true);
        parent.set_text_content(None);
        self.buttons.clear();
        for index in 0..count {
            let Ok(button) = document().create_element("button") else {
                return;
            };
            _ = button.set_attribute("data-cell", &index.to_string());
            if count > FEW {
                _ = button.set_attribute("tabindex", if index == count / 2 { "0" } else { "-1" });
            }
            _ = parent.append_with_node_1(&button);
            self.buttons.push((button.unchecked_into(), None));
        }
        if had_focus {
            keys::focus_board();
        }
    }

    fn update(&mut self, grid: &Grid) {
        let legal = JsValue::from_str("data-legal");
        let look = |square: Square| (square.mark, square.note, square.label);
        for (index, ((button, shown), &square)) in
            self.buttons.iter_mut().zip(&grid.squares).enumerate()
        {
            let before = shown.replace(square);
            if before.map(|it| it.is_legal) != Some(square.is_legal) {
                button.set_flag(&legal, square.is_legal);
            }
            if before.map(look) != Some(look(square)) {
                draw(button, grid, index);
            }
        }
    }
}

fn draw(button: &Element, grid: &Grid, index: usize) {
    let Square { mark, note, .. } = grid.squares[index];
    let has_strokes = mark.is_some() || note != Note::Plain || grid.squares.len() <= MANY;
    if has_strokes && !button.has_child_nodes() {
        button.set_inner_html(&glyph("glyph"));
    }
    _ = button.set_attribute("data-mark", mark.map_or("", Mark::as_str));
    _ = button.set_attribute("data-note", note.as_str());
    _ = button.toggle_attribute_with_force("data-hint", note == Note::Hint);
    _ = button.set_attribute("aria-label", &grid.label(index));
}
