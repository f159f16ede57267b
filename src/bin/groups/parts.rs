//! What a group's own components are given, besides the screen.

use leptos::prelude::*;
use noughts::screen::group::Parts;

use crate::ui::context::select_from;

pub fn part<T: PartialEq + Send + Sync + 'static>(
    pick: impl Fn(&Parts) -> T + Send + Sync + 'static,
) -> Memo<T> {
    select_from(Box::new(pick))
}

/// The same, for text.
pub fn line(pick: fn(&Parts) -> &str) -> Memo<String> {
    part(move |parts| pick(parts).to_owned())
}
