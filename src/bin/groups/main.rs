//! The page for a group. It is a download of its own, so that two friends do not wait for it.
#![cfg(target_arch = "wasm32")]

mod app;
mod big_screen;
mod host;
mod lists;
#[path = "../../net/mod.rs"]
mod net;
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
        act: host::act,
    };
    ui::start::start(edition, || match ui::address::has_flag("screen") {
        true => Either::Left(view! { <BigScreen /> }),
        false => Either::Right(view! { <App /> }),
    });
}
