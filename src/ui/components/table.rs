//! The game itself: who is playing, what is happening, the board and what can be done about it.

use leptos::prelude::*;
use noughts::screen::{Intent, Screen};
use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

use super::board::{Glyph, Grid};
use super::button::{Button, Controls};
use super::part::{drawn, text};
use crate::ui::device;

#[component]
pub fn Table(screen: Memo<Screen>, controls: Controls) -> impl IntoView {
    view! {
        <div class="table">
            <div class="seats">
                <Seat screen side=0 />
                <Clock screen />
                <Seat screen side=1 />
            </div>
            <div class="news">
                <p class="status" role="status">{text(screen, |screen| &screen.headline.status)}</p>
                <p class="note" aria-live="polite">{text(screen, |screen| &screen.headline.note)}</p>
                <p class="unseen" aria-live="polite">{text(screen, |screen| &screen.headline.announcement)}</p>
            </div>
            <Grid screen on_intent=controls.on_intent />
            <div class="actions">
                <Button controls intent=Intent::Reset label="Reset" class="quiet first" />
                <Button controls intent=Intent::Resign label="Resign" class="quiet first" />
                <Button controls intent=Intent::PlayAgain label="Play again?" class="primary" />
                <Button controls intent=Intent::ClaimWin label="Claim the win" class="primary" />
                <Button controls intent=Intent::JoinFriend label="Join them" class="primary join" />
                <Button controls intent=Intent::Rejoin label="Rejoin" class="primary" />
                <Button controls intent=Intent::JoinAsNew label="Join as a second player" />
                <p class="next-game">{text(screen, |screen| &screen.next_game)}</p>
                <Button controls intent=Intent::Leave label="Leave" class="quiet last" />
                <Button controls intent=Intent::EndSolo label="Back" class="quiet last" />
                <Button controls intent=Intent::NewRoom label="New room" class="new" />
            </div>
        </div>
    }
}

#[component]
fn Seat(screen: Memo<Screen>, side: usize) -> impl IntoView {
    view! {
        <div class="seat" data-side=text(screen, move |screen| screen.seats[side].mark.as_str()) data-state=text(screen, move |screen| screen.seats[side].state)>
            <Glyph />
            <bdi>{text(screen, move |screen| &screen.seats[side].name)}</bdi>
            <small>{text(screen, move |screen| &screen.seats[side].detail)}</small>
        </div>
    }
}

/// A timer is not a live region, so screen readers do not recite it.
#[component]
fn Clock(screen: Memo<Screen>) -> impl IntoView {
    let seconds = drawn(screen, |screen| {
        let seconds = screen.clock.seconds;
        seconds.map(|left| left.to_string()).unwrap_or_default()
    });
    view! {
        <div
            class="clock"
            role="timer"
            aria-label="Seconds left"
            data-state=text(screen, |screen| screen.clock.state)
            style:--left=drawn(screen, |screen| screen.clock.percent_left.to_string())
        >
            {seconds}
        </div>
    }
}

/// Asks before Reset and Resign. `window.confirm` would freeze the page, and with it the room.
#[component]
pub fn Question(question: Memo<String>, controls: Controls) -> impl IntoView {
    Effect::new(move || {
        let is_asked = !question.read().is_empty();
        if let Some(dialog) = device::find("dialog") {
            let dialog: HtmlDialogElement = dialog.unchecked_into();
            if !is_asked {
                dialog.close();
            } else if !dialog.open() {
                _ = dialog.show_modal();
            }
        }
    });
    let cancel = move |_: web_sys::Event| controls.on_intent.run(Intent::Cancel);
    view! {
        <dialog class="card" aria-label="Are you sure?" on:cancel=cancel>
            <h2>"Are you sure?"</h2>
            <p>{question}</p>
            <div class="row">
                <Button controls intent=Intent::Cancel label="Keep playing" />
                <Button controls intent=Intent::Confirm label="Confirm" class="primary" />
            </div>
        </dialog>
    }
}
