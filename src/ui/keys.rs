//! Playing by keyboard: arrows move about the board, and a digit takes that cell.

use leptos::prelude::*;
use noughts::screen::{Intent, Screen};
use noughts_games::rules::Cell;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent};

use super::device;

/// A key and what had the focus, unless it is a shortcut or is meant for a field or a sheet.
pub fn for_the_board(event: &Event) -> Option<(&KeyboardEvent, Element)> {
    let target: Element = event.target()?.dyn_into().ok()?;
    // Autofill sends plain events under this name.
    let event: &KeyboardEvent = event.dyn_ref()?;
    let is_shortcut = event.ctrl_key() || event.alt_key() || event.meta_key();
    let taker = target.closest("input:not([type]), select, dialog").ok()?;
    (!is_shortcut && taker.is_none()).then_some((event, target))
}

pub fn press(event: &Event, screen: Memo<Screen>, act: Callback<Intent>) {
    let Some((event, target)) = for_the_board(event) else {
        return;
    };
    let key = event.key();
    let (side, keypad) = screen.with_untracked(|screen| (screen.grid.side(), screen.grid.keypad));
    // On some keyboards the key that is marked with a digit types something else without Shift.
    let code = event.code();
    let digit = code.strip_prefix("Digit").unwrap_or(&key);
    if let ([digit @ b'1'..=b'9'], Some(Cell(first))) = (digit.as_bytes(), keypad) {
        let place = digit - b'1';
        let cell = Cell(first + place / 3 * side as u8 + place % 3);
        focus_cell(cell.index());
        act.run(Intent::Play(cell));
    } else if let Some(to) = cell_of(&target).and_then(|from| neighbour(from, side, &key)) {
        event.prevent_default();
        focus_cell(to);
    }
}

/// The cell that `element` is, or is in.
pub fn cell_of(element: &Element) -> Option<Cell> {
    let button = element.closest("[data-cell]").ok()??;
    button.get_attribute("data-cell")?.parse().ok().map(Cell)
}

/// Goes to the board's first stop for Tab.
pub fn focus_board() {
    focus("[data-cell]:not([tabindex='-1'])");
}

fn focus_cell(index: usize) {
    focus(&format!("[data-cell='{index}']"));
}

fn focus(selector: &str) {
    if let Some(button) = device::find(selector) {
        _ = button.focus();
    }
}

/// The index of the cell that an arrow key leads to. The edges of the board stop it.
fn neighbour(from: Cell, side: usize, key: &str) -> Option<usize> {
    let (row, column, last) = (from.index() / side, from.index() % side, side - 1);
    let (row, column) = match key {
        "ArrowUp" => (row.saturating_sub(1), column),
        "ArrowDown" => (last.min(row + 1), column),
        "ArrowLeft" => (row, column.saturating_sub(1)),
        "ArrowRight" => (row, last.min(column + 1)),
        _ => return None,
    };
    Some(row * side + column)
}
