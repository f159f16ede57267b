//! A group's page on a phone, and the host's.

use leptos::prelude::*;
use noughts::screen::{GroupIntent, Intent, Phase, Phrase, Sheet, Shown, fill};

use crate::host::{HostControls, Requests, WayIn};
use crate::lists::{Boards, Podium, Standings, Ties};
use crate::names::{Names, Pupil};
use crate::parts::{line, part};
use crate::rounds::{Games, Rounds};
use crate::ui::components::button::Button;
use crate::ui::components::frame::Frame;
use crate::ui::components::header::Header;
use crate::ui::components::line::{Line, sentence};
use crate::ui::components::sheets::Claim;
use crate::ui::components::sheets::people::Others;
use crate::ui::components::sheets::sheet::Dialog;
use crate::ui::context::{is_phase, select, text};

#[component]
pub fn App() -> impl IntoView {
    let (is_waiting, is_playing) = (is_phase(Phase::Group), is_phase(Phase::Game));
    let is_arriving = select(|screen| screen.sheet == Some(Sheet::Arrival));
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
            <Dialog sheet=Sheet::Arrival title=line(|it| &it.greeting)>
                <div class="row">
                    <Button intent=Intent::Close label=Phrase("Yes, that's me") class="primary" />
                    <Button intent=Intent::JoinAsNew label=Phrase("I'm someone else") />
                </div>
                <Show when=move || is_arriving.get()>
                    <Others />
                </Show>
            </Dialog>
            <Claim />
            <Pupil />
        </Frame>
    }
}

#[component]
fn Progress() -> impl IntoView {
    let time = line(|it| &it.time);
    view! {
        <Line class="rank" text=line(|it| &it.rank) />
        <b
            class="time"
            role="img"
            aria-label=part(|it| fill(Phrase("Time left: {0}"), &[&it.time.as_str()]))
            data-ending=part(|it| it.is_ending)
            hidden=move || time.read().is_empty()
            prop:textContent=time
        ></b>
    }
}

/// The group itself: the whole page between games, and a sheet during one.
#[component]
fn Panel() -> impl IntoView {
    let is_host = select(|screen| screen.group.is_host);
    let boards_title = select(|screen| match screen.group.is_host {
        true => Phrase("Tap a game for the big screen").text(),
        false => Phrase("While you wait").text(),
    });
    view! {
        <bdi class="group-title" translate="no" hidden=is_host prop:textContent=line(|it| &it.name)></bdi>
        <div class="panel">
            <Show when=move || is_host.get()>
                <div class="column">
                    <Requests />
                    <HostControls />
                </div>
            </Show>
            <div class="column">
                <section class="card" hidden=part(|it| it.boards.is_empty() && it.ties.is_empty())>
                    <h2 prop:textContent=boards_title></h2>
                    <Ties />
                    <Boards />
                </section>
                <Show when=move || is_host.get() fallback=Podium>
                    <WayIn />
                    <Rounds />
                </Show>
            </div>
            <div class="column">
                <Show when=move || is_host.get()>
                    <Names />
                    <Podium />
                </Show>
                <section class="card">
                    <div class="titled">
                        <h2 inner_html=sentence(line(|it| &it.standings_title))></h2>
                        <Button intent=Intent::Group(GroupIntent::Show(Shown::All)) label=Phrase("All rounds") class="switch quiet" is_choice=true />
                    </div>
                    <Line class="hint" text=line(|it| &it.format) />
                    <Line class="hint" text=text(|screen| &screen.group.name_hint) />
                    <Line class="notice" text=line(|it| &it.caveat) />
                    <Standings />
                    <div class="row">
                        <Button intent=Intent::Group(GroupIntent::DownloadWorkbook) label=Phrase("Download workbook") />
                        <Button intent=Intent::Group(GroupIntent::Download) label=Phrase("Download results") />
                    </div>
                </section>
                <Games />
            </div>
        </div>
    }
}
