//! Your games.

use leptos::prelude::*;
use noughts::screen::study::{GameRow, RoomRow, SoloRow};
use noughts::screen::{Intent, Phrase, StudyIntent, sentence_html};
use web_sys::{Event, MouseEvent};

use crate::parts::part;
use crate::ui::address;
use crate::ui::components::button::{Button, press};
use crate::ui::components::day::Day;
use crate::ui::components::face::face;
use crate::ui::components::icon::{self, Icon};
use crate::ui::context::{use_act, words};

const BARS: &str = "M6 20v-7M12 20V5M18 20V10";

#[component]
pub fn Library() -> impl IntoView {
    let (waiting, solos) = (part(|it| it.waiting.clone()), part(|it| it.solos.clone()));
    let (rooms, games) = (part(|it| it.rooms.clone()), part(|it| it.games.clone()));
    let open = |event: Event| open_pasted(&event_target_value(&event));
    view! {
        <div class="library">
            <section hidden=move || waiting.read().is_empty() && solos.read().is_empty()>
                <h3 prop:textContent=words(Phrase("Waiting for you"))></h3>
                <Rooms rooms=waiting />
                <ul class="rows">{move || solos.get().into_iter().map(solo).collect_view()}</ul>
            </section>
            <section hidden=move || rooms.read().is_empty()>
                <h3 prop:textContent=words(Phrase("People and groups"))></h3>
                <Rooms rooms />
                <Button intent=Intent::Study(StudyIntent::MoreRooms) label=Phrase("Show all") class="quiet" />
            </section>
            <section hidden=move || games.read().is_empty()>
                <h3 prop:textContent=words(Phrase("Finished games"))></h3>
                <ul class="rows">
                    <For each=move || games.get().into_iter().enumerate() key=|(index, it)| (*index, it.detail.clone()) children=finished />
                </ul>
                <Button intent=Intent::Study(StudyIntent::MoreGames) label=Phrase("Show more") class="quiet" />
            </section>
            // The installed app has no address bar.
            <label class="name" hidden=!address::is_app()>
                <b prop:textContent=words(Phrase("Open a link"))></b>
                <input inputmode="url" enterkeyhint="go" autocapitalize="off" on:change=open />
            </label>
        </div>
    }
}

#[component]
fn Rooms(rooms: ReadSignal<Vec<RoomRow>>) -> impl IntoView {
    let key = |it: &RoomRow| {
        (
            it.room.clone(),
            it.recent.forget.clone(),
            it.recent.detail.clone(),
        )
    };
    view! {
        <ul class="rows">
            <For each=move || rooms.get() key=key let:row>
                <Room row rooms />
            </For>
        </ul>
    }
}

#[component]
fn Room(row: RoomRow, rooms: ReadSignal<Vec<RoomRow>>) -> impl IntoView {
    let (room, act) = (StoredValue::new(row.room), use_act());
    let split = Memo::new(move |_| {
        let rooms = rooms.read();
        rooms
            .iter()
            .find(|it| it.room == *room.read_value())?
            .split
            .clone()
    });
    // The room's page may have something to ask first. A new tab leaves this one as it is.
    let visit = move |event: MouseEvent| {
        if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
            event.prevent_default();
            act.run(Intent::Visit(room.get_value()));
        }
    };
    let score = |[game, score]: [String; 2]| view! { <dt>{game}</dt><dd>{score}</dd> };
    view! {
        <li>
            <a data-recent="" href=row.recent.link on:click=visit>
                <span class="face" inner_html=face(row.recent.picture)></span>
                <span class="called" translate="no">{row.recent.people}</span>
                <small>{row.recent.detail}<Day at=row.at /></small>
            </a>
            <button
                class="quiet bare"
                aria-label=words(Phrase("Score by game"))
                aria-expanded=move || split.read().is_some().to_string()
                on:click=press(Intent::Study(StudyIntent::Split(room.get_value())))
            >
                <Icon shape=BARS />
            </button>
            <button
                class="quiet bare"
                hidden=!row.can_forget
                aria-label=row.recent.forget
                on:click=press(Intent::Study(StudyIntent::Forget(room.get_value())))
            >
                <Icon shape=icon::CLOSE />
            </button>
            {move || split.get().map(|all| view! { <dl>{all.into_iter().map(score).collect_view()}</dl> })}
        </li>
    }
}

fn solo(SoloRow { resume, game }: SoloRow) -> impl IntoView {
    view! { <li><button on:click=press(resume)><Game game /></button></li> }
}

fn finished((index, game): (usize, GameRow)) -> impl IntoView {
    let review = press(Intent::Study(StudyIntent::Review(index)));
    view! { <li><button data-finished="" on:click=review><Game game /></button></li> }
}

#[component]
fn Game(game: GameRow) -> impl IntoView {
    view! {
        <span class="mini" data-table=game.key inner_html=game.svg></span>
        <span class="called" inner_html=sentence_html(&game.title)></span>
        <small><span inner_html=sentence_html(&game.detail)></span><Day at=game.at /></small>
    }
}

/// Takes a link, a message with one in it, or a room's name.
fn open_pasted(text: &str) {
    let is_link = |word: &&str| word.starts_with("https://") || word.starts_with("http://");
    _ = match text.split(' ').find(is_link) {
        Some(link) => location().assign(link),
        None => location().set_hash(text.split_once('#').map_or(text, |it| it.1)),
    };
}
