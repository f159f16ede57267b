//! What a group's own components are given, besides the screen.

use leptos::prelude::*;
use noughts::screen::group::Parts;

use crate::ui::watch::part_of;

pub fn part<T: PartialEq + Send + Sync + 'static>(
    pick: impl Fn(&Parts) -> T + Send + Sync + 'static,
) -> ReadSignal<T> {
    part_of(Box::new(pick))
}

/// The same, for text.
pub fn line(pick: fn(&Parts) -> &str) -> ReadSignal<String> {
    part(move |parts| pick(parts).to_owned())
}
