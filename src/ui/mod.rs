//! The page: it shows a view of the room and reports what the player wants.
//!
//! Everything on screen comes from one [`Model`](model::Model). Components read it through a
//! [`Page`] and raise [`Intent`](intent::Intent)s, `words` says what it means in English, and
//! `cues` carries it beyond the document: the title, sound and the wake lock. The look is all in
//! `style/`, keyed on attributes.

mod address;
mod components;
mod cues;
mod device;
mod intent;
mod keys;
mod model;
mod page;
mod solo;
mod words;

use gloo_timers::callback::Timeout;
use leptos::prelude::*;

use crate::net;
use page::Page;

pub fn start() {
    let page = Page::new();
    net::start(move |snapshot| page.update(|model| model.room = snapshot));
    address::follow(page);
    page.listen("hashchange", |page, _| address::follow(page));
    // In a later task, so that the page is built while its hello is on the way to the owner.
    Timeout::new(0, move || mount(page)).forget();
}

fn mount(page: Page) {
    // The placeholder from index.html gives way within this task, so no frame is blank.
    if let Some(placeholder) = device::find("main") {
        placeholder.remove();
    }
    mount_to_body(move || view! { <components::App page /> });
    page.listen("keydown", keys::press);
    page.listen("pointerup", |page, _| cues::prepare_sound(page));
    page.listen("visibilitychange", |page, _| cues::renew_wake_lock(page));
}
