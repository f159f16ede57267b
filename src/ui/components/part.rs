//! Signals for the parts of the screen.
//!
//! Each new screen is compared with every part, and sets only those that differ. Memos would do the
//! same, but a move would wake them all and their attributes, which takes longer than the move.

use leptos::prelude::*;
use noughts::screen::{Phrase, Screen};

use crate::ui::stage;
use crate::ui::watch::watch;

/// Leptos compiles its code afresh for each type that it renders, at about a kilobyte of download
/// apiece. So nearly everything in the markup is one of these two.
pub type Text = RwSignal<String>;
pub type Flag = RwSignal<bool>;

/// For text or an attribute.
#[inline(never)]
pub fn text(pick: fn(&Screen) -> &str) -> Text {
    drawn(move |screen| pick(screen).to_owned())
}

/// For words that change only with the language.
#[inline(never)]
pub fn words(phrase: Phrase) -> Text {
    drawn(move |_| phrase.text())
}

/// For text that has to be put together, or that depends on more than the screen.
pub fn drawn(draw: impl Fn(&Screen) -> String + 'static) -> Text {
    part(Box::new(draw))
}

/// For a boolean attribute.
#[inline(never)]
pub fn flag(pick: fn(&Screen) -> bool) -> Flag {
    part(Box::new(pick))
}

/// For what is too costly to draw again each time that the screen changes.
pub fn drawn_from(text: Text, draw: fn(&str) -> String) -> Text {
    let drawing = Text::default();
    watch(Box::new(move || *drawing.write() = draw(&text.read())));
    drawing
}

/// It lasts as long as the page, so a view that comes and goes must make none.
#[inline(never)]
pub fn part<T>(pick: Box<dyn Fn(&Screen) -> T>) -> RwSignal<T>
where
    T: Default + PartialEq + Send + Sync + 'static,
{
    let part = RwSignal::default();
    stage::follow(Box::new(move |screen| {
        let value = pick(screen);
        if *part.read_untracked() != value {
            *part.write() = value;
        }
    }));
    part
}
