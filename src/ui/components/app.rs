//! The whole page.

use leptos::prelude::*;
use noughts::engine::Level;
use noughts::game::Mark;
use noughts::screen::{self, Intent, Phrase, Screen, drawing};

use super::button::{Button, Choice, Controls};
use super::games::{Lesson, Picker};
use super::invite::Invite;
use super::part::{drawn, flag, text, words};
use super::people::People;
use super::question::Question;
use super::rules::Rules;
use super::say::{Line, say};
use super::table::Table;
use crate::ui::language::offer_languages;

#[component]
pub fn App(screen: Memo<Screen>, on_intent: Callback<Intent>) -> impl IntoView {
    let controls = Controls { screen, on_intent };
    let is_outside = flag(screen, |screen| screen.is_outside);
    view! {
        <main
            data-seat=text(screen, |screen| screen.seat.map_or("none", Mark::as_str))
            data-owner=drawn(screen, |screen| screen.is_owner.to_string())
            data-link=text(screen, |screen| screen.route.as_str())
            data-connection=text(screen, |screen| screen.connection)
            data-game=text(screen, |screen| drawing(screen.grid.kind).key())
            data-phase=text(screen, |screen| screen.phase.as_str())
        >
            <header>
                <h1>"Noughts"</h1>
                <Choice controls intent=Intent::ToggleSound label=words(screen, Phrase("Sound")) class="sound" />
                <Button controls intent=Intent::NewRoom label=Phrase("New room") class="new" />
            </header>
            <Table controls />
            <div class="cards">
                <Picker controls />
                <Lesson controls />
                <Notices screen controls />
                <Invite screen controls hidden=is_outside />
                <Alone controls hidden=flag(screen, |screen| !screen.offers_solo) />
                <People screen controls hidden=is_outside />
                <Rules controls locked=flag(screen, |screen| !screen.can_change_rules) hidden=is_outside />
                <footer>
                    <select aria-label=words(screen, Phrase("Language")) use:offer_languages></select>
                    <Line text=text(screen, |screen| if screen.is_outside { "" } else { &screen.footer }) />
                    <p class="keys" hidden=is_outside use:say=words(screen, Phrase("Keyboard: arrows and Enter, or a cell's number"))></p>
                </footer>
            </div>
            <Question controls />
        </main>
    }
}

#[component]
fn Notices(screen: Memo<Screen>, controls: Controls) -> impl IntoView {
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
                <p use:say=words(screen, Phrase("There's a newer version. Reload to get it; you keep your place."))></p>
                <Button controls intent=Intent::Reload label=Phrase("Reload") />
            </div>
            {(0..screen::Notices::OTHERS).map(other).collect_view()}
        </div>
    }
}

/// Things to do while there is nobody to play.
#[component]
fn Alone(controls: Controls, hidden: Memo<bool>) -> impl IntoView {
    let screen = controls.screen;
    view! {
        <section class="card alone" hidden=hidden>
            <h2 use:say=words(screen, Phrase("Play the computer"))></h2>
            <div class="row">
                <Choice controls intent=Intent::Solo(Some(Level::Easy)) label=words(screen, Phrase("Easy")) />
                <Choice controls intent=Intent::Solo(Some(Level::Medium)) label=words(screen, Phrase("Medium")) />
                <Choice controls intent=Intent::Solo(Some(Level::Hard)) label=text(screen, |screen| &screen.hardest_level) />
            </div>
            <Choice controls intent=Intent::Solo(None) label=words(screen, Phrase("Or two people on one screen")) class="quiet" />
        </section>
    }
}
