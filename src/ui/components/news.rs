//! Above the board: what is happening, and how long there is.

use leptos::prelude::*;
use noughts::screen::Phrase;

use super::line::sentence;
use crate::ui::context::{select, text, words};

#[component]
pub fn News() -> impl IntoView {
    let title = text(|screen| &screen.headline.title);
    let status = text(|screen| &screen.headline.status);
    let note = text(|screen| &screen.headline.note);
    let reactions = text(|screen| &screen.headline.reactions);
    let announcement = text(|screen| &screen.headline.announcement);
    view! {
        <div class="news">
            <bdi class="room" translate="no" prop:textContent=text(|screen| &screen.room)></bdi>
            <div class="lead">
                <h2 class="headline" tabindex="-1" inner_html=sentence(title)></h2>
                <Clock />
            </div>
            <p class="unseen" role="status" inner_html=sentence(status)></p>
            <p class="note" data-news=select(|screen| screen.headline.is_news.to_string()) aria-live="polite" inner_html=sentence(note)></p>
            <p class="unseen" aria-live="polite" inner_html=sentence(announcement)></p>
            <p class="unseen" aria-live="polite" inner_html=sentence(reactions)></p>
        </div>
    }
}

/// A timer is not a live region, so screen readers do not recite it.
#[component]
fn Clock() -> impl IntoView {
    view! {
        <div
            class="clock"
            role="timer"
            aria-label=words(Phrase("Seconds left"))
            data-state=text(|screen| screen.clock.state)
            data-long=select(|screen| screen.clock.left.len() > 2)
            style:--left=select(|screen| screen.clock.percent_left.to_string())
            prop:textContent=seconds()
        ></div>
    }
}

/// The time left in the turn, if it has a limit.
pub fn seconds() -> ReadSignal<String> {
    text(|screen| &screen.clock.left)
}
