//! A group's page on a phone, and the host's.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase, drawing, fill};
use noughts_games::rules::Mark;

use crate::host::{HostControls, Names};
use crate::lists::{Boards, Podium, Standings};
use crate::ui::components::button::Button;
use crate::ui::components::games::Lesson;
use crate::ui::components::handout::Handout;
use crate::ui::components::invite::Invite;
use crate::ui::components::line::{Line, sentence};
use crate::ui::components::margins::{Footer, Notices, Sound, Warnings};
use crate::ui::components::name::NameField;
use crate::ui::components::question::Question;
use crate::ui::components::table::Table;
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
            data-host=select(|screen| screen.group.is_host.to_string())
            data-round=text(|screen| screen.group.round)
        >
            <header>
                <h1 class=text(|screen| if screen.group.rank.is_empty() { "" } else { "unseen" })>"Noughts"</h1>
                <Line class="rank" text=text(|screen| &screen.group.rank) />
                <b
                    class="time"
                    role="img"
                    aria-label=select(|screen| fill(Phrase("Time left: {0}"), &[&screen.group.time.as_str()]))
                    data-ending=select(|screen| screen.group.is_ending)
                    hidden=select(|screen| screen.group.time.is_empty()) inner_html=sentence(text(|screen| &screen.group.time))></b>
                <Sound />
            </header>
            <Table />
            <div class="cards">
                <Button intent=Intent::Queue label=Phrase("I'm back") class="primary" />
                <Handout />
                <Notices />
                <div class="column" hidden=is_outside>
                    <Podium />
                    <HostControls />
                    <Names />
                    <Lesson />
                    <section class="card" hidden=select(|screen| screen.group.boards.is_empty())>
                        <h2 prop:textContent=words(Phrase("While you wait"))></h2>
                        <Boards />
                    </section>
                </div>
                <div class="column" hidden=is_outside>
                    <Invite hidden=select(|screen| !screen.group.is_host) />
                    <section class="card people">
                        <NameField index=2 />
                        <Line class="hint" text=text(|screen| &screen.group.name_hint) />
                        <h2 inner_html=sentence(text(|screen| &screen.group.standings_title))></h2>
                        <Line class="hint" text=text(|screen| &screen.group.format) />
                        <Standings />
                        <Button intent=Intent::UseAnotherDevice label=Phrase("Use another device") class="quiet" />
                    </section>
                </div>
                <Footer />
            </div>
            <Question />
        </main>
    }
}
