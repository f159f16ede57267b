//! The top of every screen: where one is, who is here, and the menu.

use leptos::prelude::*;
use noughts::screen::{Intent, Phase, Phrase, RecentRow, Screen, Sheet, fill, sentence_html};

use super::button::{Button, Control};
use super::face::Face;
use super::icon::{self, Icon};
use crate::ui::context::{select, words};

#[component]
pub fn Header(children: Children) -> impl IntoView {
    view! {
        <header>
            <Button intent=Intent::EndSolo label=Phrase("Back") icon=icon::BACK class="quiet back" />
            <h1>"Noughts"</h1>
            {children()}
            <Company />
            <Button intent=Intent::Open(Sheet::Menu) label=Phrase("Menu") icon=icon::MENU class="quiet bare" />
        </header>
    }
}

/// Until anyone else has come, the way back to other rooms has the place of the company.
fn is_alone(screen: &Screen) -> bool {
    screen.phase == Phase::Invite && screen.people.rows.len() < 2
}

/// How many are here, with the faces of some who are not at the table.
#[component]
fn Company() -> impl IntoView {
    let count = select(|screen| screen.people.present.to_string());
    let label = select(|screen| fill(Phrase("People here: {0}"), &[&screen.people.present]));
    let bench = select(|screen| screen.bench.people.clone());
    view! {
        <span hidden=select(is_alone)>
            <Control intent=Intent::Open(Sheet::People) class="quiet company">
                <span class="unseen" prop:textContent=label></span>
                {move || bench.get().into_iter().map(|who| view! { <Face who /> }).collect_view()}
                <Icon shape=icon::PEOPLE />
                <span aria-hidden="true" data-count=count></span>
            </Control>
        </span>
    }
}

/// On the first page: a room in which it is this player's move, or else their games, or for a
/// newcomer the puzzles.
#[component]
pub fn WayBack() -> impl IntoView {
    let waiting = select(|screen| screen.waiting.clone().filter(|_| is_alone(screen)));
    let link = |room: RecentRow| {
        view! {
            <a class="waiting" href=room.link>
                <small prop:textContent=words(Phrase("Your move"))></small>
                <span class="called" translate="no" inner_html=sentence_html(&room.people)></span>
            </a>
        }
    };
    let is_hidden = |needs_games: bool| {
        select(move |it| !is_alone(it) || it.waiting.is_some() || it.has_games != needs_games)
    };
    view! {
        {move || waiting.get().map(link)}
        <div hidden=is_hidden(true)>
            <Button intent=Intent::YourGames label=Phrase("Your games") class="quiet" />
        </div>
        <div hidden=is_hidden(false)>
            <Button intent=Intent::Puzzles label=Phrase("Puzzles") class="quiet" />
        </div>
    }
}
