//! The game itself: who is playing, what is happening, the board and what can be done about it.

use leptos::prelude::*;
use noughts::screen::{Bench, Intent, Phrase, look};
use noughts_core::table::Reaction;

use super::board::Grid;
use super::button::{Button, Worded, press};
use super::games::Lesson;
use super::line::{Line, sentence};
use super::name::Badge;
use super::seats::Seats;
use crate::ui::context::{select, text, words};

#[component]
pub fn Table() -> impl IntoView {
    view! {
        <div class="table">
            <Seats />
            <News />
            <Grid />
            <Actions />
            <Beneath />
            <Lesson />
            <Reactions />
        </div>
    }
}

#[component]
fn News() -> impl IntoView {
    let title = text(|screen| &screen.headline.title);
    let status = text(|screen| &screen.headline.status);
    let note = text(|screen| &screen.headline.note);
    let reactions = text(|screen| &screen.headline.reactions);
    let announcement = text(|screen| &screen.headline.announcement);
    view! {
        <div class="news" data-mood=text(|screen| screen.headline.mood)>
            <h2 class="headline" tabindex="-1" inner_html=sentence(title)></h2>
            <p class="unseen" role="status" inner_html=sentence(status)></p>
            <p class="note" data-news=select(|screen| screen.headline.is_news.to_string()) aria-live="polite" inner_html=sentence(note)></p>
            <p class="unseen" aria-live="polite" inner_html=sentence(announcement)></p>
            <p class="unseen" aria-live="polite" inner_html=sentence(reactions)></p>
        </div>
    }
}

#[component]
fn Actions() -> impl IntoView {
    view! {
        <div class="actions">
            <div>
                <Button intent=Intent::Undo label=Phrase("Undo move") class="aside" />
                <Button intent=Intent::Reset label=Phrase("Reset") class="quiet" />
                <Button intent=Intent::Resign label=Phrase("Resign") class="quiet" />
                <Button intent=Intent::TakeTurns label=Phrase("Take turns") class="aside" />
            </div>
            <div>
                <Button intent=Intent::PlayAgain label=Phrase("Play again?") class="primary" />
                <Button intent=Intent::PutBack label=Phrase("Put it back") class="primary" />
                <Button intent=Intent::Resume label=Phrase("Resume game") class="primary" />
                <Button intent=Intent::SendMove label=Phrase("Send my move") class="primary" />
                <Button intent=Intent::ClaimWin label=Phrase("Claim the win") class="primary" />
                <Button intent=Intent::JoinFriend label=Phrase("Join them") class="primary join" />
                <Button intent=Intent::ThinkAgain label=Phrase("Try again") class="primary" />
                <Button intent=Intent::Rejoin label=Phrase("Rejoin") class="primary" />
                <Button intent=Intent::ContinueHere label=Phrase("Continue here") class="primary" />
                <Button intent=Intent::OpenRoom label=Phrase("Just open the room") />
                <Button intent=Intent::JoinAsNew label=Phrase("Join as a second player") />
                <Button intent=Intent::NewRoom label=Phrase("New room") class="new" />
                <Line class="countdown" text=text(|screen| &screen.countdown) />
            </div>
            <div>
                <Button intent=Intent::Leave label=Phrase("Leave") class="quiet" />
                <Button intent=Intent::EndSolo label=Phrase("Back") class="quiet" />
            </div>
        </div>
    }
}

/// Who is waiting, and what might come after this game.
#[component]
fn Beneath() -> impl IntoView {
    let place = |index| {
        view! {
            <span class="waiting" hidden=select(move |screen| screen.bench.people.len() <= index)>
                <Badge pick=|screen, index| screen.bench.people.get(index) index />
            </span>
        }
    };
    view! {
        <div class="bench">
            <Button intent=Intent::SendMoveAside label=Phrase("Send my move") />
            <Button intent=Intent::ClaimWinAside label=Phrase("Claim the win") class="quiet" />
            <Button intent=Intent::PlayAgainAside label=Phrase("Play again?") />
            <Line class="hint" text=text(|screen| &screen.bench.caption) />
            {(0..Bench::PLACES).map(place).collect_view()}
            <Line class="hint" text=text(|screen| &screen.bench.more) />
            <Worded intent=Intent::NextLevel label=text(|screen| &screen.next_level) />
            <Button intent=Intent::TryAnotherGame label=Phrase("Try another game") />
        </div>
    }
}

#[component]
fn Reactions() -> impl IntoView {
    let button = |reaction| {
        let (picture, meaning) = look(reaction);
        let send = press(Intent::React(reaction));
        view! { <button aria-label=words(meaning) on:click=send>{picture}</button> }
    };
    let hidden = select(|screen| !screen.offers_reactions);
    view! {
        <div class="reactions" role="group" aria-label=words(Phrase("Reactions")) hidden=hidden>
            {Reaction::ALL.into_iter().map(button).collect_view()}
        </div>
    }
}
