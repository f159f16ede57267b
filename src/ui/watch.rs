//! Effects, as one type: Leptos would otherwise compile its own code afresh for each closure.

use leptos::prelude::RenderEffect;

/// Runs `effect` now, and for the life of the page whenever something that it read has changed.
#[inline(never)]
pub fn watch(effect: Box<dyn Fn()>) {
    std::mem::forget(RenderEffect::new(move |_| effect()));
}
