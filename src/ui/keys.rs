//! Playing by keyboard: arrows move about the board, and a digit takes that cell.

use leptos::prelude::{Callable, Callback};
use noughts::game::Cell;
use noughts::screen::Intent;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent};

use super::device;

pub fn press(event: &Event, on_intent: Callback<Intent>) {
    let Some(target) = event
        .target()
        .and_then(|target| target.dyn_into::<Element>().ok())
    else {
        return;
    };
    // Autofill sends plain events under this name.
    let Some(event) = event.dyn_ref::<KeyboardEvent>() else {
        return;
    };
    let key = event.key();
    // Leaving a name is what saves it, and puts a phone's keyboard away.
    if key == "Enter" && !event.is_composing() && target.matches(".name input") == Ok(true) {
        _ = target.unchecked_ref::<HtmlElement>().blur();
    }
    let is_shortcut = event.ctrl_key() || event.alt_key() || event.meta_key();
    if is_shortcut || matches!(target.closest("input:not([type]), dialog"), Ok(Some(_))) {
        return;
    }
    if let [digit @ b'1'..=b'9'] = key.as_bytes() {
        let cell = Cell(digit - b'1');
        focus_cell(cell.index());
        on_intent.run(Intent::Play(cell));
    } else if let Some(index) = target.get_attribute("data-cell")
        && let Some(from) = (0..9).map(Cell).find(|cell| cell.index().to_string() == index)
        && let Some(to) = neighbour(from, &key)
    {
        event.prevent_default();
        focus_cell(to);
    }
}

pub fn focus_cell(index: usize) {
    if let Some(button) = device::find(&format!("[data-cell='{index}']")) {
        _ = button.focus();
    }
}

/// The index of the cell that an arrow key leads to. The edges of the board stop it.
fn neighbour(from: Cell, key: &str) -> Option<usize> {
    let (row, column, last) = (from.index() / 3, from.index() % 3, 2);
    let (row, column) = match key {
        "ArrowUp" => (row.saturating_sub(1), column),
        "ArrowDown" => (last.min(row + 1), column),
        "ArrowLeft" => (row, column.saturating_sub(1)),
        "ArrowRight" => (row, last.min(column + 1)),
        _ => return None,
    };
    Some(row * 3 + column)
}
