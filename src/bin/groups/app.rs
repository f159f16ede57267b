//! A group's page on a phone, and the host's.

use leptos::prelude::*;
use noughts::game::Mark;
use noughts::screen::{Intent, Phrase, drawing, fill};

use crate::host::{HostControls, Names};
use crate::lists::{Boards, Podium, Standings};
use crate::ui::components::button::{Button, Controls};
use crate::ui::components::games::Lesson;
use crate::ui::components::handout::Handout;
use crate::ui::components::invite::Invite;
use crate::ui::components::margins::{Footer, Notices, Sound};
use crate::ui::components::name::NameField;
use crate::ui::components::part::{drawn, flag, text, words};
use crate::ui::components::question::Question;
use crate::ui::components::say::{Line, say};
use crate::ui::components::table::Table;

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
            data-host=drawn(screen, |screen| screen.group.is_host.to_string())
            data-round=text(screen, |screen| screen.group.round)
        >
            <header>
                <h1 class=text(screen, |screen| if screen.group.rank.is_empty() { "" } else { "unseen" })>"Noughts"</h1>
                <Line class="rank" text=text(screen, |screen| &screen.group.rank) />
                <b
                    class="time"
                    role="img"
                    aria-label=drawn(screen, |screen| fill(Phrase("Time left: {0}"), &[&screen.group.time.as_str()]))
                    data-ending=flag(screen, |screen| screen.group.is_ending)
                    hidden=flag(screen, |screen| screen.group.time.is_empty())
                    use:say=text(screen, |screen| &screen.group.time)
                ></b>
                <Sound controls />
            </header>
            <Table controls />
            <div class="cards">
                <Button controls intent=Intent::Queue label=Phrase("I'm back") class="primary" />
                <Handout controls />
                <Notices screen controls />
                <div class="column" hidden=is_outside>
                    <Podium screen />
                    <HostControls controls />
                    <Names controls />
                    <Lesson controls />
                    <section class="card" hidden=flag(screen, |screen| screen.group.boards.is_empty())>
                        <h2 use:say=words(Phrase("While you wait"))></h2>
                        <Boards screen />
                    </section>
                </div>
                <div class="column" hidden=is_outside>
                    <Invite screen controls hidden=flag(screen, |screen| !screen.group.is_host) />
                    <section class="card people">
                        <NameField controls index=2 />
                        <Line class="hint" text=text(screen, |screen| &screen.group.name_hint) />
                        <h2 use:say=text(screen, |screen| &screen.group.standings_title)></h2>
                        <Line class="hint" text=text(screen, |screen| &screen.group.format) />
                        <Standings screen />
                        <Button controls intent=Intent::UseAnotherDevice label=Phrase("Use another device") class="quiet" />
                    </section>
                </div>
                <Footer screen />
            </div>
            <Question controls />
        </main>
    }
}
