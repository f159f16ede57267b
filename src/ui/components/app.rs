//! The whole page.

use leptos::prelude::*;
use noughts::engine::Level;
use noughts::game::Mark;
use noughts::screen::{Intent, Phrase, drawing};

use super::button::{Button, Choice, Controls};
use super::games::{Lesson, Picker};
use super::handout::Handout;
use super::invite::Invite;
use super::margins::{Footer, Notices, Sound};
use super::part::{drawn, flag, text, words};
use super::people::People;
use super::question::Question;
use super::recent::Recent;
use super::rules::Rules;
use super::say::say;
use super::table::Table;

#[component]
pub fn App(controls: Controls) -> impl IntoView {
    let screen = controls.screen;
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
                <Sound controls />
                <Button controls intent=Intent::NewRoom label=Phrase("New room") class="new" />
            </header>
            <Table controls />
            <div class="cards">
                <Handout controls />
                <Picker controls />
                <Lesson controls />
                <Notices screen controls />
                <Invite screen controls hidden=is_outside />
                <OtherWays controls />
                <Recent controls />
                <People screen controls hidden=is_outside />
                <Rules controls locked=flag(screen, |screen| !screen.can_change_rules) hidden=is_outside />
                <Footer screen />
            </div>
            <Question controls />
        </main>
    }
}

/// The computer and a shared screen, while there is nobody to play, and a group at any time.
#[component]
fn OtherWays(controls: Controls) -> impl IntoView {
    let screen = controls.screen;
    let hidden = flag(screen, |screen| !screen.offers_solo);
    view! {
        <section class="card alone">
            <h2 hidden=hidden use:say=words(Phrase("Play the computer"))></h2>
            <div class="row" hidden=hidden>
                <Choice controls intent=Intent::Solo(Some(Level::Easy)) label=words(Phrase("Easy")) />
                <Choice controls intent=Intent::Solo(Some(Level::Medium)) label=words(Phrase("Medium")) />
                <Choice controls intent=Intent::Solo(Some(Level::Hard)) label=text(screen, |screen| &screen.hardest_level) />
            </div>
            <div class="others">
                <span hidden=hidden>
                    <Choice controls intent=Intent::Solo(None) label=words(Phrase("Or two people on one screen")) class="quiet" />
                </span>
                <Button controls intent=Intent::HostGroup label=Phrase("Host a group") class="quiet" />
            </div>
        </section>
    }
}
