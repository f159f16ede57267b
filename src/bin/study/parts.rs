//! What the study's own components are given, besides the screen.

use leptos::prelude::*;
use noughts::screen::study::Parts;

/// One of the parts, which wakes its readers only when it differs.
pub fn part<T>(pick: impl Fn(&Parts) -> T + Send + Sync + 'static) -> Memo<T>
where
    T: PartialEq + Send + Sync + 'static,
{
    let parts: Memo<Parts> = expect_context();
    Memo::new(move |_| pick(&parts.read()))
}
