//! The ways back to a room: those played in lately, and in the installed app a pasted link.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase, RecentRow, Sheet};
use web_sys::Event;

use super::sheet::Dialog;
use crate::ui::address;
use crate::ui::components::button::{Button, press};
use crate::ui::components::face::face;
use crate::ui::components::icon::{self, Icon};
use crate::ui::context::{select, words};

#[component]
pub fn Rooms() -> impl IntoView {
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
        <Dialog sheet=Sheet::Rooms title=Phrase("Recent rooms")>
            <p hidden=select(|screen| !screen.recent.is_empty()) prop:textContent=words(Phrase("Rooms in which you have played someone are listed here."))></p>
            <ul class="recent">
                <For each=move || rooms.get().into_iter().enumerate() key=key children=room />
            </ul>
            <Button intent=Intent::ShowAllRooms label=Phrase("Show all") class="quiet" />
            // The installed app has no address bar.
            <label class="name" hidden=!address::is_app()>
                <b prop:textContent=words(Phrase("Open a link"))></b>
                <input inputmode="url" enterkeyhint="go" autocapitalize="off" on:change=open />
            </label>
        </Dialog>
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
            <button class="quiet bare" aria-label=row.forget on:click=press(Intent::Forget(index))>
                <Icon shape=icon::CLOSE />
            </button>
        </li>
    }
}
