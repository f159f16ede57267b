//! What every component is given: the screen to show, and whom to tell what the player wants.

use leptos::prelude::*;
use noughts::screen::{Intent, Offers, Phase, Phrase, Screen};

pub fn provide(screen: Memo<Screen>, act: Callback<Intent>) {
    provide_context(screen);
    provide_context(act);
    // Most of the page reads only these, and so sleeps through a move.
    provide_context(select(|screen| Language(screen.language.clone())));
    provide_context(select(|screen| screen.offers.clone()));
}

#[derive(PartialEq)]
struct Language(String);

pub fn use_screen() -> Memo<Screen> {
    expect_context()
}

pub fn use_act() -> Callback<Intent> {
    expect_context()
}

/// One part of the screen, which wakes its readers only when it differs.
pub fn select<T>(pick: impl Fn(&Screen) -> T + Send + Sync + 'static) -> Memo<T>
where
    T: PartialEq + Send + Sync + 'static,
{
    select_from(Box::new(pick))
}

/// The same, of any `Memo` that has been provided. It is compiled once for each type, and not for each
/// of the page's many closures.
#[inline(never)]
pub fn select_from<Whole, T>(pick: Box<dyn Fn(&Whole) -> T + Send + Sync>) -> Memo<T>
where
    Whole: Send + Sync + 'static,
    T: PartialEq + Send + Sync + 'static,
{
    let whole: Memo<Whole> = expect_context();
    Memo::new(move |_| pick(&whole.read()))
}

/// The same, for text that the screen already has.
pub fn text(pick: fn(&Screen) -> &str) -> Memo<String> {
    select(move |screen| pick(screen).to_owned())
}

/// Words that change only with the language.
pub fn words(phrase: Phrase) -> Memo<String> {
    select_from(Box::new(move |_: &Language| phrase.text()))
}

/// Something about which controls are there, or in force.
pub fn offered(pick: impl Fn(&Offers) -> bool + Send + Sync + 'static) -> Memo<bool> {
    select_from(Box::new(pick))
}

pub fn is_phase(phase: Phase) -> Memo<bool> {
    select(move |screen| screen.phase == phase)
}

pub fn is_not_phase(phase: Phase) -> Memo<bool> {
    select(move |screen| screen.phase != phase)
}
