//! The browser's history. A solo game has an entry of its own, so that Back leaves it and Forward
//! or a reload returns to it. So has a sheet, so that Back closes it.
//!
//! An entry cannot be removed, and going back from a script would race with whatever the player
//! does next. So one that has served is left as a spare, to be used again or stepped over.

use std::cell::RefCell;

use leptos::prelude::{location, window};
use noughts::screen::Bookmark;

#[derive(Clone, Default, PartialEq)]
struct Entry {
    /// The address from `#` on.
    room: String,
    solo: Option<usize>,
    /// With no sheet open, it shows just what the one before it does.
    is_spare: bool,
}

thread_local! {
    static LAST_SEEN: RefCell<Entry> = RefCell::default();
}

impl Entry {
    /// Its state is text, since iOS before 16.4 can trap on passing a number to wasm.
    fn current() -> Entry {
        let state = window().history().and_then(|it| it.state()).ok();
        let state = state.and_then(|it| it.as_string()).unwrap_or_default();
        Entry {
            room: location().hash().unwrap_or_default(),
            solo: state.trim_end_matches('+').parse().ok(),
            is_spare: state.ends_with('+'),
        }
    }
}

/// The solo table that the current entry is for.
pub fn solo() -> Option<usize> {
    Entry::current().solo
}

/// Makes the history say where the page now is.
pub fn record(Bookmark { solo, is_covered }: Bookmark) {
    let before = Entry::current();
    let is_true = before.solo == solo && (before.is_spare || !is_covered);
    if let Some(history) = window().history().ok().filter(|_| !is_true) {
        let table = solo.map(|it| it.to_string()).unwrap_or_default();
        let state = (table
            + if is_covered || solo.is_none() {
                "+"
            } else {
                ""
            })
        .into();
        _ = match !before.is_spare && (is_covered || before.solo.is_none()) {
            true => history.push_state(&state, ""),
            false => history.replace_state(&state, ""),
        };
    }
    LAST_SEEN.set(Entry::current());
}

/// Call it when the player has gone Back or Forward. If that changed nothing, it goes on.
pub fn step_over_spare(was: Bookmark) {
    let now = Entry::current();
    let left = LAST_SEEN.replace(now.clone());
    if left.is_spare && !was.is_covered && (left.room, left.solo) == (now.room, now.solo) {
        _ = window().history().and_then(|it| it.back());
    }
}
