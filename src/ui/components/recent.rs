//! The ways back to a room: those played in lately, and in the installed app a pasted link.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase, RecentRow};
use web_sys::Event;

use super::built::{built, rows};
use super::button::press;
use super::face::face;
use super::part::{flag, words};
use super::say::say;
use crate::ui::address;

#[component]
pub fn Recent() -> impl IntoView {
    let open = |event: Event| address::open_pasted(&event_target_value(&event));
    built(view! {
        <section class="card recent" hidden=flag(|screen| screen.recent.is_empty())>
            <h2>{say(words(Phrase("Recent rooms")))}</h2>
            <ul>{rows(|screen| &screen.recent, room)}</ul>
        </section>
        // The installed app has no address bar.
        <label class="card" hidden=!address::is_app()>
            <b>{say(words(Phrase("Open a link")))}</b>
            <input inputmode="url" enterkeyhint="go" autocapitalize="off" on:change=open />
        </label>
    })
}

fn room(index: usize, row: RecentRow) -> impl IntoView {
    view! {
        <li>
            <a data-recent="" href=row.link>
                <span class="face" inner_html=face(row.picture)></span>
                <span class="called" translate="no">{row.people}</span>
                <small>{row.detail}</small>
            </a>
            <button class="quiet" aria-label=row.forget on:click=press(Intent::Forget(index))>"×"</button>
        </li>
    }
}
