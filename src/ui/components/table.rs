//! The game itself: who is playing, what is happening, the board and what can be done about it.

use leptos::prelude::*;
use noughts::game::Mark;
use noughts::room::{Countdown, Stage};

use super::board::{Glyph, Grid};
use super::button::Button;
use crate::ui::intent::Intent;
use crate::ui::model::Model;
use crate::ui::page::Page;
use crate::ui::words;

#[component]
pub fn Table(page: Page) -> impl IntoView {
    view! {
        <div class="table">
            <div class="seats">
                <Seat page mark=Mark::X />
                <Clock page />
                <Seat page mark=Mark::O />
            </div>
            <div class="news">
                <p class="status" role="status">{page.text(words::status)}</p>
                <p class="note" aria-live="polite">{page.text(words::note)}</p>
                <p class="unseen" aria-live="polite">{page.text(words::announcement)}</p>
            </div>
            <Grid page />
            <div class="actions">
                <Button page intent=Intent::Reset label="Reset" class="quiet first" />
                <Button page intent=Intent::Resign label="Resign" class="quiet first" />
                <Button page intent=Intent::PlayAgain label="Play again?" class="primary" />
                <Button page intent=Intent::ClaimWin label="Claim the win" class="primary" />
                <Button page intent=Intent::JoinFriend label="Join them" class="primary join" />
                <Button page intent=Intent::Rejoin label="Rejoin" class="primary" />
                <Button page intent=Intent::JoinAsNew label="Join as a second player" />
                <p class="next-game">{page.text(words::next_game)}</p>
                <Button page intent=Intent::Leave label="Leave" class="quiet last" />
                <Button page intent=Intent::EndSolo label="Back" class="quiet last" />
                <Button page intent=Intent::NewRoom label="New room" class="new" />
            </div>
        </div>
    }
}

#[component]
fn Seat(page: Page, mark: Mark) -> impl IntoView {
    view! {
        <div class="seat" data-side=mark.as_str() data-state=page.text_of(mark, seat_state)>
            <Glyph />
            <bdi>{page.text_of(mark, words::seat_name)}</bdi>
            <small>{page.text_of(mark, words::seat_detail)}</small>
        </div>
    }
}

fn seat_state(model: &Model, mark: Mark) -> String {
    match (model.player(mark), model.stage()) {
        (None, _) if model.solo.is_none() => "free",
        (Some(player), _) if player.is_away => "away",
        (_, Stage::Turn(turn)) if turn == mark => "turn",
        (_, Stage::Over { winner, .. }) if winner == Some(mark) => "won",
        _ => "",
    }
    .into()
}

/// A timer is not a live region, so screen readers do not recite it.
#[component]
fn Clock(page: Page) -> impl IntoView {
    view! {
        <div
            class="clock"
            role="timer"
            aria-label="Seconds left"
            data-state=page.text(clock_state)
            style:--left=page.text(percent_left)
        >
            {page.text(words::seconds_left)}
        </div>
    }
}

fn percent_left(model: &Model) -> String {
    let percent = |clock: Countdown| clock.seconds.saturating_mul(100).checked_div(clock.limit);
    model.clock().and_then(percent).unwrap_or(0).to_string()
}

fn clock_state(model: &Model) -> String {
    match model.clock() {
        None => "off",
        Some(clock) if !clock.running => "paused",
        Some(clock) if clock.seconds <= words::HURRY_SECONDS => "low",
        Some(_) => "running",
    }
    .into()
}

/// Asks before Reset and Resign. `window.confirm` would freeze the page, and with it the room.
#[component]
pub fn Question(page: Page) -> impl IntoView {
    let cancel = move |_: web_sys::Event| Intent::Cancel.carry_out(page);
    view! {
        <dialog class="card" aria-label="Are you sure?" on:cancel=cancel>
            <h2>"Are you sure?"</h2>
            <p>{page.text(words::question)}</p>
            <div class="row">
                <Button page intent=Intent::Cancel label="Keep playing" />
                <Button page intent=Intent::Confirm label="Confirm" class="primary" />
            </div>
        </dialog>
    }
}
