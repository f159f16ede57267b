//! The page for a group. It is a download of its own, so that two friends do not wait for it.
#![cfg(target_arch = "wasm32")]

mod app;
mod big_screen;
mod host;
mod lists;
#[path = "../../net/mod.rs"]
mod net;
// It also has the page for two friends, which this one never shows.
#[allow(dead_code)]
#[path = "../../ui/mod.rs"]
mod ui;

use leptos::prelude::*;
use noughts::endpoint::Endpoint;
use noughts::screen::group;

fn main() {
    ui::start(ui::Edition {
        is_for_groups: true,
        equip: Endpoint::with_groups,
        screen: group::screen_of,
        mount: |page, screen| {
            let controls = ui::controls(screen, move |intent| host::act(page, intent));
            match ui::address::asks_for_screen() {
                true => mount_to_body(move || view! { <big_screen::BigScreen screen /> }),
                false => mount_to_body(move || view! { <app::App controls /> }),
            }
        },
    });
}
