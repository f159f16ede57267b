//! What is around any kind of room: the sound switch, notices and the footer.

use leptos::html::Select;
use leptos::prelude::*;
use noughts::screen;
use noughts::screen::{Intent, Phrase};

use super::backup::Backup;
use super::button::{Button, Choice};
use super::line::Line;
use crate::ui::context::{select, text, words};
use crate::ui::language::offer_languages;

#[component]
pub fn Sound() -> impl IntoView {
    view! { <Choice intent=Intent::ToggleSound label=words(Phrase("Sound")) class="sound" /> }
}

/// Above everything else, since they are about what could be lost.
#[component]
pub fn Warnings() -> impl IntoView {
    let hidden =
        select(|screen| screen.notices.storage.is_empty() && screen.notices.damage.is_empty());
    view! {
        <aside class="notice warnings" aria-live="polite" hidden=hidden>
            <Line text=text(|screen| &screen.notices.storage) />
            <Line text=text(|screen| &screen.notices.damage) />
            <Button intent=Intent::BackUpNow label=Phrase("Back up") />
            <Button intent=Intent::Dismiss label=Phrase("Got it") class="quiet" />
        </aside>
    }
}

#[component]
pub fn Notices() -> impl IntoView {
    let other = |index| {
        let about = select(move |screen| {
            screen
                .notices
                .others
                .get(index)
                .cloned()
                .unwrap_or_default()
        });
        view! {
            <div class="notice" hidden=select(move |screen| screen.notices.others.len() <= index)>
                <Line text=about />
                <Button intent=Intent::ContinueAs(index) label=Phrase("Continue as them") />
            </div>
        }
    };
    view! {
        <div class="notices" aria-live="polite">
            <Line class="notice" text=text(|screen| &screen.notices.refusal) />
            <Line class="notice" text=text(|screen| &screen.notices.results) />
            <Line class="notice" text=text(|screen| &screen.notices.unsigned) />
            <div class="notice" hidden=select(|screen| !screen.offers.has(&Intent::Reload))>
                <p prop:textContent=words(Phrase("There's a newer version. Reload to get it; you keep your place."))></p>
                <Button intent=Intent::Reload label=Phrase("Reload") />
            </div>
            {(0..screen::Notices::OTHERS).map(other).collect_view()}
        </div>
    }
}

#[component]
pub fn Footer() -> impl IntoView {
    let is_outside = select(|screen| screen.is_outside);
    let languages = NodeRef::<Select>::new();
    languages.on_load(|select| offer_languages(&select));
    view! {
        <footer>
            <Backup />
            <select node_ref=languages aria-label=words(Phrase("Language"))></select>
            <Line text=text(|screen| if screen.is_outside { "" } else { &screen.footer }) />
            <p class="keys" hidden=is_outside prop:textContent=words(Phrase("Keyboard: arrows and Enter, or a cell's number"))></p>
        </footer>
    }
}
