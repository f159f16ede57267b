//! The game itself: who is playing, what is happening, the board and what can be done about it.

use leptos::prelude::*;
use noughts::room::Reaction;
use noughts::screen::{Bench, Intent, Phrase, Screen, look};

use super::board::Grid;
use super::button::{Button, Controls, Worded, raise};
use super::games::Lesson;
use super::name::Badge;
use super::part::{drawn, flag, text, words};
use super::say::{Line, say};
use super::seats::Seats;

#[component]
pub fn Table(controls: Controls) -> impl IntoView {
    let screen = controls.screen;
    view! {
        <div class="table">
            <Seats controls />
            <News screen />
            <Grid controls />
            <Actions controls />
            <Beneath controls />
            <Lesson controls />
            <Reactions controls />
        </div>
    }
}

#[component]
fn News(screen: Memo<Screen>) -> impl IntoView {
    let title = text(screen, |screen| &screen.headline.title);
    let status = text(screen, |screen| &screen.headline.status);
    let note = text(screen, |screen| &screen.headline.note);
    let reactions = text(screen, |screen| &screen.headline.reactions);
    let announcement = text(screen, |screen| &screen.headline.announcement);
    view! {
        <div class="news" data-mood=text(screen, |screen| screen.headline.mood)>
            <h2 class="headline" tabindex="-1" use:say=title></h2>
            <p class="unseen" role="status" use:say=status></p>
            <p class="note" data-news=drawn(screen, |screen| screen.headline.is_news.to_string()) aria-live="polite" use:say=note></p>
            <p class="unseen" aria-live="polite" use:say=announcement></p>
            <p class="unseen" aria-live="polite" use:say=reactions></p>
        </div>
    }
}

#[component]
fn Actions(controls: Controls) -> impl IntoView {
    view! {
        <div class="actions">
            <div>
                <Button controls intent=Intent::Undo label=Phrase("Undo move") class="aside" />
                <Button controls intent=Intent::Reset label=Phrase("Reset") class="quiet" />
                <Button controls intent=Intent::Resign label=Phrase("Resign") class="quiet" />
                <Button controls intent=Intent::TakeTurns label=Phrase("Take turns") class="aside" />
            </div>
            <div>
                <Button controls intent=Intent::PlayAgain label=Phrase("Play again?") class="primary" />
                <Button controls intent=Intent::PutBack label=Phrase("Put it back") class="primary" />
                <Button controls intent=Intent::SendMove label=Phrase("Send my move") class="primary" />
                <Button controls intent=Intent::ClaimWin label=Phrase("Claim the win") class="primary" />
                <Button controls intent=Intent::JoinFriend label=Phrase("Join them") class="primary join" />
                <Button controls intent=Intent::ThinkAgain label=Phrase("Try again") class="primary" />
                <Button controls intent=Intent::Rejoin label=Phrase("Rejoin") class="primary" />
                <Button controls intent=Intent::JoinAsNew label=Phrase("Join as a second player") />
                <Button controls intent=Intent::NewRoom label=Phrase("New room") class="new" />
                <Line class="countdown" text=text(controls.screen, |screen| &screen.countdown) />
            </div>
            <div>
                <Button controls intent=Intent::Leave label=Phrase("Leave") class="quiet" />
                <Button controls intent=Intent::EndSolo label=Phrase("Back") class="quiet" />
            </div>
        </div>
    }
}

/// Who is waiting, and what might come after this game.
#[component]
fn Beneath(controls: Controls) -> impl IntoView {
    let screen = controls.screen;
    let place = |index| {
        view! {
            <span class="waiting" hidden=flag(screen, move |screen| screen.bench.people.len() <= index)>
                <Badge screen pick=|screen, index| screen.bench.people.get(index) index />
            </span>
        }
    };
    view! {
        <div class="bench">
            <Button controls intent=Intent::SendMoveAside label=Phrase("Send my move") />
            <Button controls intent=Intent::ClaimWinAside label=Phrase("Claim the win") class="quiet" />
            <Button controls intent=Intent::PlayAgainAside label=Phrase("Play again?") />
            <Line class="hint" text=text(screen, |screen| &screen.bench.caption) />
            {(0..Bench::PLACES).map(place).collect_view()}
            <Line class="hint" text=text(screen, |screen| &screen.bench.more) />
            <Worded controls intent=Intent::NextLevel label=text(screen, |screen| &screen.next_level) />
            <Button controls intent=Intent::TryAnotherGame label=Phrase("Try another game") />
        </div>
    }
}

#[component]
fn Reactions(controls: Controls) -> impl IntoView {
    let screen = controls.screen;
    let button = |reaction| {
        let (picture, meaning) = look(reaction);
        let send = raise(controls.on_intent, Intent::React(reaction));
        view! { <button aria-label=words(meaning) on:click=send>{picture}</button> }
    };
    let hidden = flag(screen, |screen| !screen.offers_reactions);
    view! {
        <div class="reactions" role="group" aria-label=words(Phrase("Reactions")) hidden=hidden>
            {Reaction::ALL.into_iter().map(button).collect_view()}
        </div>
    }
}
