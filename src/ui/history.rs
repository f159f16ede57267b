//! The browser's history. Back closes a sheet or a page of the study, then leaves a solo game, and then leaves the room.
//! Forward or a reload returns to the solo game.
//!
//! For that there is an entry for each, above the room's own. An entry cannot be removed, and going
//! back from a script would race with whatever the player does next. So those that have served stay,
//! to be used again or stepped over.

use std::cell::RefCell;

use leptos::prelude::{location, window};
use noughts::screen::Bookmark;
use wasm_bindgen::JsValue;

#[derive(Default)]
struct Entry {
    /// The address from `#` on.
    room: String,
    /// How far above the room's own entry it is.
    height: u8,
    solo: Option<usize>,
}

thread_local! {
    static LAST_SEEN: RefCell<Entry> = RefCell::default();
}

impl Entry {
    /// Its state is read as text whatever it is, since iOS before 16.4 can trap on passing a number
    /// to wasm.
    fn current() -> Entry {
        let state = window().history().and_then(|it| it.state());
        let state = (state.unwrap_or_default() + JsValue::from(" ")).as_string();
        let mut parts = state.iter().flat_map(|it| it.split(' '));
        Entry {
            room: location().hash().unwrap_or_default(),
            solo: parts.next().and_then(|it| it.parse().ok()),
            height: parts.next().and_then(|it| it.parse().ok()).unwrap_or(0),
        }
    }
}

/// The solo table that the current entry is for.
pub fn solo() -> Option<usize> {
    Entry::current().solo
}

/// Makes the history say where the page now is.
pub fn record(Bookmark { solo, covers }: Bookmark) {
    let now = Entry::current();
    let is_too_low = now.height < u8::from(solo.is_some()) + covers;
    let table = solo.map(|it| it.to_string()).unwrap_or_default();
    let state = format!("{table} {}", now.height + u8::from(is_too_low)).into();
    _ = window().history().and_then(|history| match is_too_low {
        true => history.push_state(&state, ""),
        false if now.solo != solo => history.replace_state(&state, ""),
        false => Ok(()),
    });
    LAST_SEEN.set(Entry::current());
}

/// Call it when the player has gone Back or Forward from `was`. Within a room, it makes Back undo
/// just one thing. Returns whether it was such a step.
pub fn follow(was: Bookmark) -> bool {
    let (left, now) = (LAST_SEEN.replace(Entry::current()), Entry::current());
    let is_a_step_back = now.room == left.room && now.height < left.height;
    if is_a_step_back {
        record(Bookmark {
            solo: was.solo.filter(|_| was.covers > 0),
            covers: was.covers.saturating_sub(1),
        });
        if was.covers == 0 && was.solo.is_none() {
            let steps = i32::from(now.height) + 1;
            _ = window().history().and_then(|it| it.go_with_delta(-steps));
        }
    }
    is_a_step_back
}
