//! A group's page on a phone, and the host's.

use leptos::prelude::*;
use noughts::screen::{Phase, Phrase, Sheet, fill};

use crate::host::{HostControls, Names};
use crate::lists::{Boards, Podium, Standings};
use crate::ui::components::frame::Frame;
use crate::ui::components::header::Header;
use crate::ui::components::line::{Line, sentence};
use crate::ui::components::link::RoomLink;
use crate::ui::components::sheets::people::Others;
use crate::ui::components::sheets::sheet::Dialog;
use crate::ui::context::{is_phase, select, text, words};

#[component]
pub fn App() -> impl IntoView {
    let (is_waiting, is_playing) = (is_phase(Phase::Group), is_phase(Phase::Game));
    view! {
        <Frame top=|| view! { <Header><Progress /></Header> }>
            <Show when=move || is_waiting.get()>
                <Panel />
            </Show>
            <Dialog sheet=Sheet::People title=Phrase("Your group")>
                <Show when=move || is_playing.get()>
                    <Panel />
                </Show>
            </Dialog>
        </Frame>
    }
}

#[component]
fn Progress() -> impl IntoView {
    let time = text(|screen| &screen.group.time);
    view! {
        <Line class="rank" text=text(|screen| &screen.group.rank) />
        <b
            class="time"
            role="img"
            aria-label=select(|screen| fill(Phrase("Time left: {0}"), &[&screen.group.time.as_str()]))
            data-ending=select(|screen| screen.group.is_ending)
            hidden=move || time.read().is_empty()
            prop:textContent=time
        ></b>
    }
}

/// The group itself: the whole page between games, and a sheet during one.
#[component]
fn Panel() -> impl IntoView {
    view! {
        <div class="panel">
            <div class="column">
                <Podium />
                <HostControls />
                <Names />
                <section class="card" hidden=select(|screen| screen.group.boards.is_empty())>
                    <h2 prop:textContent=words(Phrase("While you wait"))></h2>
                    <Boards />
                </section>
            </div>
            <div class="column">
                <section class="card" aria-label=words(Phrase("Invitation")) hidden=select(|screen| !screen.group.is_host)>
                    <RoomLink />
                </section>
                <section class="card">
                    <h2 inner_html=sentence(text(|screen| &screen.group.standings_title))></h2>
                    <Line class="hint" text=text(|screen| &screen.group.format) />
                    <Line class="hint" text=text(|screen| &screen.group.name_hint) />
                    <Standings />
                    <Others />
                </section>
            </div>
        </div>
    }
}
