//! Memos of the parts of a screen.
//!
//! Leptos compiles its code afresh for each type of memo and each closure that it renders, at
//! about a kilobyte of download apiece. So everything in the markup is one of these two types.

use leptos::prelude::*;
use noughts::screen::{Phrase, Screen};

use crate::ui::language;

/// For text or an attribute.
pub fn text(
    screen: Memo<Screen>,
    pick: impl Fn(&Screen) -> &str + Send + Sync + 'static,
) -> Memo<String> {
    memo(screen, Box::new(move |screen| pick(screen).to_owned()))
}

/// For words that change only with the language. Whatever reads the screen is woken by every move.
#[inline(never)]
pub fn words(phrase: Phrase) -> Memo<String> {
    boxed(Box::new(move || {
        language::track();
        phrase.text()
    }))
}

/// For a boolean attribute.
pub fn flag(
    screen: Memo<Screen>,
    pick: impl Fn(&Screen) -> bool + Send + Sync + 'static,
) -> Memo<bool> {
    memo(screen, Box::new(pick))
}

/// For text that has to be put together.
pub fn drawn(
    screen: Memo<Screen>,
    draw: impl Fn(&Screen) -> String + Send + Sync + 'static,
) -> Memo<String> {
    memo(screen, Box::new(draw))
}

/// For what is too costly to draw again each time that the screen changes.
pub fn drawn_from(text: Memo<String>, draw: fn(&str) -> String) -> Memo<String> {
    boxed(Box::new(move || draw(&text.read())))
}

#[inline(never)]
fn memo<T: PartialEq + Send + Sync + 'static>(
    screen: Memo<Screen>,
    pick: Box<dyn Fn(&Screen) -> T + Send + Sync>,
) -> Memo<T> {
    boxed(Box::new(move || pick(&screen.read())))
}

/// For what reads something other than the screen.
#[inline(never)]
pub fn boxed<T: PartialEq + Send + Sync + 'static>(
    compute: Box<dyn Fn() -> T + Send + Sync>,
) -> Memo<T> {
    Memo::new(move |_| compute())
}
