//! Effects, as one type: Leptos would otherwise compile its own code afresh for each closure.

use leptos::prelude::Effect;

/// Runs `effect` soon, and again whenever something that it read has changed.
#[inline(never)]
pub fn watch(effect: Box<dyn Fn()>) {
    Effect::new(effect);
}
