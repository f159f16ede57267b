//! The projector's page, to be read from the back of a room.

use gloo_timers::callback::Interval;
use leptos::prelude::*;
use noughts::screen::{Phrase, Topic};
use wasm_bindgen_futures::spawn_local;

use crate::lists::{Boards, Code, Podium, Standings, Ties};
use crate::parts::{line, part};
use crate::ui::awake;
use crate::ui::components::line::{Line, sentence};
use crate::ui::components::link::Qr;
use crate::ui::components::notice::Notice;
use crate::ui::context::{select, text, words};

/// The stylesheet has room for this many.
const ROWS_TO_A_PAGE: usize = 10;
const PAGE_MS: u32 = 6_000;

#[component]
pub fn BigScreen() -> impl IntoView {
    let (turns, rows) = (RwSignal::new(0), part(|it| it.standings.len()));
    StoredValue::new_local(Interval::new(PAGE_MS, move || *turns.write() += 1));
    let page = move || (turns.get() % rows.get().div_ceil(ROWS_TO_A_PAGE).max(1)).to_string();
    let stage = text(|screen| match screen.group.round {
        "playing" | "paused" => "boards",
        round => round,
    });
    Effect::watch(move || stage.track(), move |(), _, _| turns.set(0), false);
    let (link, code) = (text(|screen| &screen.invite.link), line(|it| &it.code));
    // The others are about a player's browser or room.
    let notice = select(|screen| {
        (screen.notice.clone()).filter(|it| matches!(it.topic, Topic::Upgrade | Topic::Refusal))
    });
    view! {
        <main
            class="big"
            data-seat="none"
            data-owner="false"
            data-host="false"
            data-round=text(|screen| screen.group.round)
            data-stage=stage
            data-connection=text(|screen| screen.connection)
            data-link=text(|screen| screen.route.as_str())
            data-mood=text(|screen| screen.headline.mood)
        >
            <div class="news">
                <bdi class="group-name" translate="no" prop:textContent=line(|it| &it.name)></bdi>
                <h1 class="headline" aria-live="polite" inner_html=sentence(text(|screen| &screen.headline.title))></h1>
                <Line class="note" text=text(|screen| &screen.headline.note) />
                <Line class="notice" text=line(|it| &it.caveat) />
                {move || notice.get().map(|notice| view! { <Notice notice /> })}
                <Ties />
            </div>
            <p class="time" data-ending=part(|it| it.is_ending) inner_html=sentence(line(|it| &it.time))></p>
            <section class="join">
                <Code />
                <div hidden=move || code.read().is_empty()>
                    <Qr link label=Phrase("QR code of the invitation") />
                </div>
            </section>
            <section class="ranks" style:--page=page>
                <h2 inner_html=sentence(line(|it| &it.standings_title))></h2>
                <div class="window"><Standings /></div>
            </section>
            <Boards />
            <Podium />
            <Wake />
        </main>
    }
}

/// Any tap takes the wake lock, so this has only to ask for one.
#[component]
fn Wake() -> impl IntoView {
    let is_wanted = RwSignal::new(false);
    spawn_local(async move { _ = is_wanted.try_set(awake::needs_tap().await) });
    view! {
        <button class="wake" hidden=move || !is_wanted.get() on:click=move |_| is_wanted.set(false) prop:textContent=words(Phrase("Keep this screen awake"))></button>
    }
}
