//! The whole page.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase, drawing};
use noughts_games::engine::Level;
use noughts_games::rules::Mark;

use super::button::{Button, Choice};
use super::games::{Lesson, Picker};
use super::handout::Handout;
use super::invite::Invite;
use super::margins::{Footer, Notices, Sound, Warnings};
use super::people::People;
use super::question::Question;
use super::recent::Recent;
use super::rules::Rules;
use super::table::Table;
use crate::ui::context::{select, text, words};

#[component]
pub fn App() -> impl IntoView {
    let is_outside = select(|screen| screen.is_outside);
    view! {
        <Warnings />
        <main
            data-seat=text(|screen| screen.seat.map_or("none", Mark::as_str))
            data-owner=select(|screen| screen.is_owner.to_string())
            data-link=text(|screen| screen.route.as_str())
            data-connection=text(|screen| screen.connection)
            data-game=text(|screen| drawing(screen.grid.kind).key())
            data-phase=text(|screen| screen.phase.as_str())
        >
            <header>
                <h1>{"Noughts"}</h1>
                <Sound />
                <Button intent=Intent::NewRoom label=Phrase("New room") class="new" />
            </header>
            <Table />
            <div class="cards">
                <Handout />
                <Picker />
                <Lesson />
                <Notices />
                <Invite hidden=is_outside />
                <OtherWays />
                <Recent />
                <People hidden=is_outside />
                <Rules locked=select(|screen| !screen.can_change_rules) hidden=is_outside />
                <Footer />
            </div>
            <Question />
        </main>
    }
}

/// The computer and a shared screen, while there is nobody to play, and a group at any time.
#[component]
fn OtherWays() -> impl IntoView {
    let hidden = select(|screen| !screen.offers_solo);
    view! {
        <section class="card alone">
            <h2 hidden=hidden prop:textContent=words(Phrase("Play the computer"))></h2>
            <div class="row" hidden=hidden>
                <Choice intent=Intent::Solo(Some(Level::Easy)) label=words(Phrase("Easy")) />
                <Choice intent=Intent::Solo(Some(Level::Medium)) label=words(Phrase("Medium")) />
                <Choice intent=Intent::Solo(Some(Level::Hard)) label=text(|screen| &screen.hardest_level) />
            </div>
            <div class="others">
                <span hidden=hidden>
                    <Choice intent=Intent::Solo(None) label=words(Phrase("Or two people on one screen")) class="quiet" />
                </span>
                <Button intent=Intent::HostGroup label=Phrase("Host a group") class="quiet" />
            </div>
        </section>
    }
}
