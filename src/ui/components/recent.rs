//! The ways back to a room: those played in lately, and in the installed app a pasted link.

use leptos::prelude::*;
use noughts::screen::{Intent, Phrase, RecentRow};
use web_sys::Event;

use super::button::{Controls, raise};
use super::face::face;
use super::part::{flag, words};
use super::say::say;
use crate::ui::address;

#[component]
pub fn Recent(controls: Controls) -> impl IntoView {
    let screen = controls.screen;
    let row = move |(index, row): (usize, RecentRow)| {
        view! {
            <li>
                <a data-recent="" href=row.link>
                    <span class="face" inner_html=face(row.picture)></span>
                    <span class="called" translate="no" prop:textContent=row.people></span>
                    <small prop:textContent=row.detail></small>
                </a>
                <button class="quiet" aria-label=row.forget on:click=raise(controls.on_intent, Intent::Forget(index))>"×"</button>
            </li>
        }
    };
    let rows = move || {
        screen
            .read()
            .recent
            .iter()
            .cloned()
            .enumerate()
            .map(row)
            .collect_view()
    };
    let open = |event: Event| address::open_pasted(&event_target_value(&event));
    view! {
        <section class="card recent" hidden=flag(screen, |screen| screen.recent.is_empty())>
            <h2 use:say=words(Phrase("Recent rooms"))></h2>
            <ul>{rows}</ul>
        </section>
        // The installed app has no address bar.
        <label class="card paste" hidden=!address::is_app()>
            <b use:say=words(Phrase("Open a link"))></b>
            <input inputmode="url" enterkeyhint="go" autocapitalize="off" on:change=open />
        </label>
    }
}
