//! The host's lists of finished rounds and games.

use leptos::prelude::*;
use noughts::screen::group::RoundRow;
use noughts::screen::{Action, GroupIntent, Intent, Phrase, Shown, sentence_html};
use noughts_core::table::charter::Decree;

use crate::parts::part;
use crate::ui::components::button::press;
use crate::ui::components::day::Day;
use crate::ui::context::{offered, words};

#[component]
pub fn Rounds() -> impl IntoView {
    let rounds = part(|it| it.hosting.rounds.clone());
    view! {
        <section class="card rounds" hidden=move || rounds.read().is_empty()>
            <h2 prop:textContent=words(Phrase("Rounds"))></h2>
            <ul>
                <For each=move || rounds.get() key=|it| (it.number, it.detail.clone()) children=round />
            </ul>
        </section>
    }
}

fn round(round: RoundRow) -> impl IntoView {
    let show = Intent::Group(GroupIntent::Show(Shown::Round(round.number)));
    let (click, leave_out) = (
        press(show.clone()),
        Decree::LeaveOut(round.number, !round.is_left_out),
    );
    let is_shown = offered(move |offers| offers.is_chosen(&show));
    view! {
        <li>
            <button data-past-round="" aria-pressed=move || is_shown.get().to_string() on:click=click>
                {round.title}
                <small>{round.detail}<Day at=round.at /></small>
            </button>
            <button
                class="quiet switch"
                aria-label=round.counts.clone()
                title=round.counts
                aria-pressed=(!round.is_left_out).to_string()
                on:click=press(Intent::Group(GroupIntent::Decree(leave_out)))
            ></button>
        </li>
    }
}

#[component]
pub fn Games() -> impl IntoView {
    let games = part(|it| it.hosting.games.clone());
    let game = |it: Action| view! { <button on:click=press(it.intent)><span inner_html=sentence_html(&it.label)></span></button> };
    view! {
        <section class="card" hidden=move || games.read().is_empty()>
            <h2 prop:textContent=words(Phrase("Review a game on the big screen"))></h2>
            <div class="list past-games">
                <For each=move || games.get() key=|it| format!("{it:?}") children=game />
            </div>
        </section>
    }
}
