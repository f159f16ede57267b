//! The page for a group. It is a download of its own, so that two friends do not wait for it.
#![cfg(target_arch = "wasm32")]

mod acting;
mod app;
mod big_screen;
mod door;
mod host;
mod lists;
mod names;
#[path = "../../net/mod.rs"]
mod net;
mod parts;
mod rounds;
// It also has the page for two friends, which this one never shows.
#[allow(dead_code, unused_imports)]
#[path = "../../ui/mod.rs"]
mod ui;

use leptos::either::Either;
use leptos::prelude::*;
use noughts::screen::group;
use noughts_core::session::Session;

use app::App;
use big_screen::BigScreen;

fn main() {
    let edition = ui::start::Edition {
        is_for_groups: true,
        equip: Session::with_groups,
        screen: group::screen_of,
        act: acting::act,
    };
    ui::start::start(edition, prepare, || match ui::address::has_flag("screen") {
        true => Either::Left(view! { <BigScreen /> }),
        false => Either::Right(view! { <App /> }),
    });
}

/// What lasts while the study has the screen.
fn prepare(page: ui::page::Page) {
    ui::watch::provide(Memo::new(move |_| group::parts_of(&page.model.read())));
    door::keep();
    if let Some(root) = document()
        .document_element()
        .filter(|_| ui::address::has_flag("screen"))
    {
        _ = root.set_attribute("data-projector", "");
    }
}
