//! Joins the model to the network, the address bar, the keyboard and the document.

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use noughts::screen::Screen;

use super::components::App;
use super::page::Page;
use super::{cues, device, keys, language};
use crate::net;

pub fn start() {
    let page = Page::new();
    net::start(move |snapshot| page.show(snapshot));
    page.follow_address();
    for event in ["hashchange", "popstate"] {
        device::listen(event, move |_| page.follow_address());
    }
    device::listen(language::CHANGED, move |_| page.follow_language());
    // In a later task, so that the page is built while its hello is on the way to the owner.
    Timeout::new(0, move || mount(page)).forget();
}

fn mount(page: Page) {
    // The placeholder from index.html gives way within this task, so no frame is blank.
    if let Some(placeholder) = device::find("main") {
        placeholder.remove();
    }
    mount_to_body(move || {
        let screen = Memo::new(move |_| Screen::of(&page.model.read()));
        let on_intent = Callback::new(move |intent| page.act(intent));
        cues::follow(screen);
        device::listen("keydown", move |event| {
            keys::press(&event, screen, on_intent)
        });
        view! { <App screen on_intent /> }
    });
}
