//! Memos of one part of a larger value.
//!
//! Leptos compiles its rendering code afresh for each type that it is given, and every closure is
//! a type. Giving it memos made from function pointers keeps those types few and the page small.

use leptos::prelude::*;

pub trait Value: PartialEq + Send + Sync + 'static {}
impl<T: PartialEq + Send + Sync + 'static> Value for T {}

pub fn part<W: Value, P: Value>(whole: Memo<W>, pick: fn(&W) -> P) -> Memo<P> {
    memo(Box::new(move || pick(&whole.read())))
}

/// A part that is shown as text or as an attribute.
pub fn text<W: Value>(whole: Memo<W>, pick: fn(&W) -> &str) -> Memo<String> {
    memo(Box::new(move || pick(&whole.read()).to_owned()))
}

#[inline(never)]
pub fn memo<P: Value>(compute: Box<dyn Fn() -> P + Send + Sync>) -> Memo<P> {
    Memo::new(move |_| compute())
}
