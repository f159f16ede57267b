//! What the study's own components are given, besides the screen.

use leptos::prelude::*;
use noughts::screen::study::Parts;

use crate::ui::watch::part_of;

pub fn part<T: PartialEq + Send + Sync + 'static>(
    pick: impl Fn(&Parts) -> T + Send + Sync + 'static,
) -> ReadSignal<T> {
    part_of(Box::new(pick))
}
