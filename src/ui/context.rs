//! What every component is given: the screen to show, and whom to tell what the player wants.

use leptos::prelude::*;
use noughts::screen::{Intent, Offers, Phase, Phrase, Screen};

use super::watch::{self, part_of};

pub fn provide(screen: Memo<Screen>, act: Callback<Intent>) {
    watch::provide(screen);
    provide_context(act);
    // Apart from the screen, so that a move translates nothing again.
    watch::provide(Memo::new(move |_| Language(screen.read().language.clone())));
}

#[derive(PartialEq)]
struct Language(String);

pub fn use_act() -> Callback<Intent> {
    expect_context()
}

/// One part of the screen, which wakes its readers only when it differs.
pub fn select<T>(pick: impl Fn(&Screen) -> T + Send + Sync + 'static) -> ReadSignal<T>
where
    T: PartialEq + Send + Sync + 'static,
{
    part_of(Box::new(pick))
}

/// The same, for text that the screen already has.
pub fn text(pick: fn(&Screen) -> &str) -> ReadSignal<String> {
    select(move |screen| pick(screen).to_owned())
}

/// Words that change only with the language.
pub fn words(phrase: Phrase) -> ReadSignal<String> {
    part_of(Box::new(move |_: &Language| phrase.text()))
}

/// Something about which controls are there, or in force.
pub fn offered(pick: impl Fn(&Offers) -> bool + Send + Sync + 'static) -> ReadSignal<bool> {
    select(move |screen| pick(&screen.offers))
}

pub fn is_phase(phase: Phase) -> ReadSignal<bool> {
    select(move |screen| screen.phase == phase)
}

pub fn is_not_phase(phase: Phase) -> ReadSignal<bool> {
    select(move |screen| screen.phase != phase)
}
