//! A group's page on a phone, and the host's.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase};

use crate::host::{HostControls, Names};
use crate::lists::{Boards, Podium, Standings};
use crate::ui::components::{Button, Controls, Footer, Frame, Handout, Invite, Lesson, Line, NameField, Notices, Question, Sound, Table, drawn, flag, say, text, words};

#[component]
pub fn App(controls: Controls) -> impl IntoView {
    let screen = controls.screen;
    let is_outside = flag(screen, |screen| screen.is_outside);
    view! {
        <Frame screen attr:data-host=drawn(screen, |screen| screen.group.is_host.to_string()) attr:data-round=text(screen, |screen| screen.group.round)>
            <header>
                <h1>"Noughts"</h1>
                <Line class="rank" text=text(screen, |screen| &screen.group.rank) />
                <b
                    class="time"
                    role="img"
                    aria-label=drawn(screen, |screen| [&Phrase("Time left").text()[..], &screen.group.time].join(" "))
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
                        <h2 use:say=words(screen, Phrase("While you wait"))></h2>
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
        </Frame>
    }
}
