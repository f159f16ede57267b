//! What is around any kind of room: the sound switch, notices and the footer.

use leptos::prelude::*;
use noughts::screen::{self, Intent, Phrase, Screen};

use super::button::{Button, Choice, Controls};
use super::part::{flag, text, words};
use super::say::{Line, say};
use crate::ui::language::offer_languages;

#[component]
pub fn Sound(controls: Controls) -> impl IntoView {
    view! { <Choice controls intent=Intent::ToggleSound label=words(Phrase("Sound")) class="sound" /> }
}

#[component]
pub fn Notices(screen: Memo<Screen>, controls: Controls) -> impl IntoView {
    let other = |index| {
        let about = text(screen, move |screen| {
            screen.notices.others.get(index).map_or("", String::as_str)
        });
        view! {
            <div class="notice" hidden=flag(screen, move |screen| screen.notices.others.len() <= index)>
                <Line text=about />
                <Button controls intent=Intent::ContinueAs(index) label=Phrase("Continue as them") />
            </div>
        }
    };
    view! {
        <div class="notices" aria-live="polite">
            <Line class="notice" text=text(screen, |screen| &screen.notices.refusal) />
            <Line class="notice" text=text(screen, |screen| &screen.notices.storage) />
            <Line class="notice" text=text(screen, |screen| &screen.notices.older_page) />
            <div class="notice" hidden=flag(screen, |screen| !screen.offers.has(&Intent::Reload))>
                <p use:say=words(Phrase("There's a newer version. Reload to get it; you keep your place."))></p>
                <Button controls intent=Intent::Reload label=Phrase("Reload") />
            </div>
            {(0..screen::Notices::OTHERS).map(other).collect_view()}
        </div>
    }
}

#[component]
pub fn Footer(screen: Memo<Screen>) -> impl IntoView {
    let is_outside = flag(screen, |screen| screen.is_outside);
    view! {
        <footer>
            <select aria-label=words(Phrase("Language")) use:offer_languages></select>
            <Line text=text(screen, |screen| if screen.is_outside { "" } else { &screen.footer }) />
            <p class="keys" hidden=is_outside use:say=words(Phrase("Keyboard: arrows and Enter, or a cell's number"))></p>
        </footer>
    }
}
