//! Reads Your games from storage: first what fills the screen, and the rest when it is wanted.

use std::cell::{Cell, RefCell};

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::{RwSignal, Write};
use noughts::screen::study::{ROOMS_LISTED, Study};
use noughts_core::formats::Namespace;
use noughts_core::storage::finished::{Reader, Step, scores_by_game};
use noughts_core::storage::migration::solo_tables;
use noughts_core::storage::{backup, rooms};

use crate::net::archive;
use crate::ui::keeping::store;

const GAMES_AT_A_TIME: usize = 12;
/// Long enough for a page to be drawn.
pub const PAINT_MS: u32 = 50;

thread_local! {
    /// It is away while it is reading, so that a second tap does nothing.
    static READER: RefCell<Option<Reader>> = const { RefCell::new(None) };
    /// Tells the list that is being read from one that has been closed meanwhile.
    static LISTS: Cell<u32> = const { Cell::new(0) };
}

fn list_rooms(study: RwSignal<Study>, most: usize) {
    (study.write()).list_rooms(rooms::recent(&store(), most), solo_tables(&store()));
}

pub async fn list(study: RwSignal<Study>) {
    list_rooms(study, ROOMS_LISTED);
    LISTS.set(LISTS.get() + 1);
    READER.set(Some(Reader::new(&store())));
    list_more(study).await;
    list_all_rooms(study).await;
}

/// A room from long ago may be waiting too. It is not worth holding up the page for.
pub async fn list_all_rooms(study: RwSignal<Study>) {
    TimeoutFuture::new(PAINT_MS).await;
    list_rooms(study, usize::MAX);
}

pub async fn list_more(study: RwSignal<Study>) {
    let (Some(mut reader), list) = (READER.take(), LISTS.get()) else {
        return;
    };
    let mut games = Vec::new();
    while games.len() < GAMES_AT_A_TIME {
        match reader.step() {
            Step::Game(game) => games.push(*game),
            Step::Read(job) => reader.hear(archive::run(job).await),
            Step::End => break,
        }
    }
    if list == LISTS.get() {
        (study.write()).list_games(games, reader.may_have_more(), reader.has_gaps);
        READER.set(Some(reader));
    }
}

pub async fn split(study: RwSignal<Study>, room: String) {
    let (mut games, prefix) = (
        backup::unarchived(&store()),
        Namespace::Game.prefix_in(&room),
    );
    games.retain(|(key, _)| key.starts_with(&prefix));
    let archived = archive::read(&prefix).await;
    let scores = archived.map(|it| scores_by_game(&store(), &room, [games, it].concat()).to_vec());
    study.write().split(room, scores);
}
