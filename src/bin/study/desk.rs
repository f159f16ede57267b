//! Holds the study's model, and does in the browser what it asks for.

use gloo_timers::future::TimeoutFuture;
use js_sys::{Date, Uint8Array};
use leptos::prelude::{RwSignal, Write};
use noughts::screen::study::{Study, StudyEffect, Surroundings};
use noughts::screen::{Intent, Order, Report};
use noughts_core::formats::{append, take};
use noughts_core::storage::{Setting, rooms};
use noughts_core::timing::COMPUTER_PAUSE;
use noughts_games::engine::Query;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::net::{self, archive};
use crate::shelves;
use crate::ui::keeping::store;
use crate::ui::{address, computer, device, language, toast};

const DAY_MS: f64 = 86_400_000.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = noughtsStudy, js_name = report)]
    fn pass_on(report: Vec<u8>);
    /// From picture.js.
    #[wasm_bindgen(js_name = noughtsSavePicture)]
    fn save_picture(name: &str);
}

#[derive(Clone, Copy)]
pub struct Desk {
    pub study: RwSignal<Study>,
}

impl Desk {
    pub fn new() -> Desk {
        let desk = Desk {
            study: RwSignal::default(),
        };
        desk.follow_language();
        desk
    }

    pub fn follow_language(self) {
        self.study.write().language = language::adopt();
    }

    pub fn obey(self, order: Order) {
        self.change(|study| study.obey(order));
    }

    pub fn act(self, intent: Intent) {
        if matches!(intent, Intent::Play(_) | Intent::Aim(_)) {
            self.fade_toast();
        }
        self.change(|study| study.apply(intent));
    }

    fn change(self, change: impl FnOnce(&mut Study) -> Vec<StudyEffect>) {
        let mut study = self.study.write();
        study.surroundings = surroundings();
        let effects = change(&mut study);
        drop(study);
        effects.into_iter().for_each(|it| self.carry_out(it));
    }

    fn carry_out(self, effect: StudyEffect) {
        match effect {
            StudyEffect::Report(it) => report(&it),
            StudyEffect::Ask {
                query,
                is_for_a_move,
            } => spawn_local(self.ask(query, is_for_a_move)),
            StudyEffect::List => spawn_local(shelves::list(self.study)),
            StudyEffect::ListRooms => spawn_local(shelves::list_all_rooms(self.study)),
            StudyEffect::ListMore => spawn_local(shelves::list_more(self.study)),
            StudyEffect::Split(room) => spawn_local(shelves::split(self.study, room)),
            StudyEffect::Forget(room) => spawn_local(async move {
                report(&Report::Forgot(room.clone()));
                archive::remove(&rooms::forget(&store(), &room)).await;
                shelves::list(self.study).await;
            }),
            StudyEffect::StoreStreak(streak) => store().set(Setting::Streak, &streak),
            StudyEffect::Copy(link) => device::copy(link, move |has_copied| {
                self.study.write().hear_clipboard(has_copied);
                self.fade_toast();
            }),
            StudyEffect::Share { message, link } => device::share(&message, &link),
            StudyEffect::SavePicture => save_picture(&format!("noughts-{}.png", device::today())),
        }
    }

    async fn ask(self, query: Query, is_for_a_move: bool) {
        // Starting the worker would hold up the board.
        TimeoutFuture::new(shelves::PAINT_MS).await;
        let answer = JsFuture::from(computer::ask("study", &append(Vec::new(), &query)));
        if is_for_a_move {
            TimeoutFuture::new(COMPUTER_PAUSE as u32).await;
        }
        let bytes = answer.await.map(|it| Uint8Array::new(&it).to_vec());
        let reply = bytes.ok().and_then(|it| take(&mut &it[..]));
        self.change(|study| study.hear_computer(&query, reply));
    }

    fn fade_toast(self) {
        toast::fade_later(move || self.act(Intent::Fade));
    }
}

fn report(report: &Report) {
    pass_on(append(Vec::new(), report));
}

fn surroundings() -> Surroundings {
    let now = Date::new_0();
    let room = address::read().ok().and_then(|it| it.room);
    Surroundings {
        today: ((now.get_time() - now.get_timezone_offset() * 60_000.0) / DAY_MS) as u32,
        streak: store().setting(Setting::Streak).unwrap_or_default(),
        room: room.map(|it| it.as_str().to_owned()).unwrap_or_default(),
        site: address::invitation_base().0,
        can_share: device::can_share(),
        luck: u16::from_le_bytes(net::random()),
    }
}
