//! The ways back to a room: those played in lately, and in the installed app a pasted link.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase, RecentRow};
use web_sys::Event;

use super::button::{Button, press};
use super::face::face;
use crate::ui::address;
use crate::ui::context::{select, words};

#[component]
pub fn Recent() -> impl IntoView {
    let rooms = select(|screen| screen.recent.clone());
    let key = |(index, row): &(usize, RecentRow)| {
        (
            *index,
            row.link.clone(),
            row.forget.clone(),
            row.detail.clone(),
        )
    };
    let open = |event: Event| address::open_pasted(&event_target_value(&event));
    view! {
        <section class="card recent" hidden=select(|screen| screen.recent.is_empty())>
            <h2 prop:textContent=words(Phrase("Recent rooms"))></h2>
            <ul>
                <For each=move || rooms.get().into_iter().enumerate() key=key children=room />
            </ul>
            <Button intent=Intent::ShowAllRooms label=Phrase("Show all") class="quiet" />
        </section>
        // The installed app has no address bar.
        <label class="card" hidden=!address::is_app()>
            <b prop:textContent=words(Phrase("Open a link"))></b>
            <input inputmode="url" enterkeyhint="go" autocapitalize="off" on:change=open />
        </label>
    }
}

fn room((index, row): (usize, RecentRow)) -> impl IntoView {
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
