//! Your games, reviews and puzzles. It is a download of its own, which runs beside the room's page
//! and takes the screen from it. `src/ui/study.js` loads it.
#![cfg(target_arch = "wasm32")]

mod app;
mod desk;
mod lists;
mod parts;
mod review;
mod sheets;
mod shelves;
// Of these it uses the components and the storage, and never joins a room.
#[allow(dead_code, unused_imports)]
#[path = "../../net/mod.rs"]
mod net;
#[allow(dead_code, unused_imports)]
#[path = "../../ui/mod.rs"]
mod ui;

use leptos::prelude::*;
use noughts_core::formats::take;
use wasm_bindgen::prelude::*;

use app::App;
use desk::Desk;

thread_local! {
    static DESK: Desk = Desk::new();
}

/// Takes an `Order`, in postcard.
#[wasm_bindgen]
pub fn obey(mut order: &[u8]) {
    if let Some(order) = take(&mut order) {
        DESK.with(|desk| desk.obey(order));
    }
}

fn main() {
    console_error_panic_hook::set_once();
    let desk = DESK.with(|desk| *desk);
    ui::device::listen(ui::language::CHANGED, move |_| desk.follow_language());
    mount_to_body(move || {
        let screen = Memo::new(move |_| desk.study.read().screen());
        ui::context::provide(screen, Callback::new(move |intent| desk.act(intent)));
        ui::watch::provide(Memo::new(move |_| desk.study.read().parts()));
        view! { <App screen /> }
    });
}
