//! What the study's own components are given, besides the screen.

use leptos::prelude::*;
use noughts::screen::study::Parts;

use crate::ui::context::select_from;

pub fn part<T: PartialEq + Send + Sync + 'static>(
    pick: impl Fn(&Parts) -> T + Send + Sync + 'static,
) -> Memo<T> {
    select_from(Box::new(pick))
}
