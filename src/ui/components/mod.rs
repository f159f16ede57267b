//! The page's markup.
//!
//! Parts that come and go stay in the document and are `hidden`, and a line with nothing to say
//! is left empty. That is less code than swapping views, and live regions keep working.

mod board;
mod button;
mod invite;
mod people;
mod table;

use leptos::prelude::*;
use noughts::game::{Level, Mark};
use noughts::room::Connection;

use super::intent::Intent;
use super::model::{Model, Phase};
use super::page::Page;
use super::words;
use button::{Button, Choice};
use invite::Invite;
use people::{People, Settings};
use table::{Question, Table};

#[component]
pub fn App(page: Page) -> impl IntoView {
    view! {
        <main
            data-seat=page.text(|model| model.seat().map_or("none", Mark::as_str).into())
            data-owner=page.text(|model| model.view().is_owner.to_string())
            data-link=page.text(|model| model.room.route.as_str().into())
            data-connection=page.text(connection)
            data-phase=page.text(phase)
        >
            <header>
                <h1>"Noughts"</h1>
                <Choice page intent=Intent::ToggleSound label="Sound" class="sound" />
                <Button page intent=Intent::NewRoom label="New room" class="new" />
            </header>
            <Table page />
            <div class="cards">
                <Notices page />
                <Invite page />
                <Alone page />
                <People page />
                <Settings page />
                <footer hidden=page.flag(Model::is_outside)>
                    <p>{page.text(words::route)}</p>
                    <p class="keys">"Keyboard: arrows and Enter, or a cell's number"</p>
                </footer>
            </div>
            <Question page />
        </main>
    }
}

#[component]
fn Notices(page: Page) -> impl IntoView {
    view! {
        <div class="notices" aria-live="polite">
            <p class="notice">{page.text(|model| model.room.refusal.clone().unwrap_or_default())}</p>
            <div class="notice" hidden=page.flag(|model| !model.view().outdated)>
                <p>"There's a newer version. Reload to get it; you keep your place."</p>
                <Button page intent=Intent::Reload label="Reload" />
            </div>
            <div class="notice" hidden=page.flag(|model| model.room.other_tab.is_none())>
                <p>{page.text(words::other_tab)}</p>
                <Button page intent=Intent::ContinueAsOtherTab label="Continue as them" />
            </div>
        </div>
    }
}

/// Things to do while there is nobody to play.
#[component]
fn Alone(page: Page) -> impl IntoView {
    view! {
        <section class="card alone" hidden=page.flag(|model| !model.offers_solo())>
            <h2>"Play the computer"</h2>
            <div class="row">
                <Choice page intent=Intent::Solo(Some(Level::Easy)) label="Easy" />
                <Choice page intent=Intent::Solo(Some(Level::Medium)) label="Medium" />
                <Choice page intent=Intent::Solo(Some(Level::Unbeatable)) label="Unbeatable" />
            </div>
            <Choice page intent=Intent::Solo(None) label="Or two people on one screen" class="quiet" />
        </section>
    }
}

fn phase(model: &Model) -> String {
    match model.phase() {
        Phase::Invite => "invite",
        Phase::Game if model.solo.is_some() => "solo",
        Phase::Game => "game",
        Phase::Outside => "outside",
    }
    .into()
}

fn connection(model: &Model) -> String {
    match model.view().connection {
        _ if model.bad_link.is_some() => "none",
        Connection::Joining => "joining",
        Connection::Live => "live",
        Connection::Reconnecting => "reconnecting",
        Connection::Offline => "offline",
        Connection::Full => "full",
        Connection::Displaced => "displaced",
        Connection::Left => "left",
    }
    .into()
}
