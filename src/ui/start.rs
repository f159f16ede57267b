//! Joins the model to the network, the address bar, the keyboard and the document.

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use noughts::screen::{Download, Intent, Model, Screen};
use noughts_core::session::Session;

use super::components::app::App;
use super::page::Page;
use super::{context, cues, device, keeping, keys, language, study};
use crate::net;

#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();

/// What differs between the two downloads: the page for a room, and the one for a group.
pub struct Edition {
    pub is_for_groups: bool,
    pub equip: fn(Session) -> Session,
    pub screen: fn(&Model) -> Screen,
    pub act: fn(Page, Intent),
}

pub fn start_for_two() {
    let edition = Edition {
        is_for_groups: false,
        equip: |session| session,
        screen: Screen::of,
        act: Page::act,
    };
    start(edition, |_| (), || view! { <App /> });
}

/// `prepare` runs once, and `root` whenever the page has the screen.
pub fn start<V: IntoView + 'static>(edition: Edition, prepare: fn(Page), root: fn() -> V) {
    console_error_panic_hook::set_once();
    let page = Page::new(edition.is_for_groups);
    let session = (edition.equip)(Session::new(keeping::store()));
    net::start(session, move |snapshot| page.show(snapshot));
    study::listen(move |report| page.hear_study(report));
    page.follow_address();
    device::listen("hashchange", move |_| page.follow_address());
    device::listen("popstate", move |_| page.follow_history());
    device::listen("storage", move |event| page.follow_other_tabs(&event));
    device::listen(language::CHANGED, move |_| page.follow_language());
    device::listen(language::COMING, move |_| {
        page.hear_download(Download::Coming)
    });
    device::listen(language::FAILED, move |_| {
        page.hear_download(Download::Failed)
    });
    // From upgrade.js.
    device::listen("noughts-outdated", move |_| {
        page.model.write().is_outdated = true
    });
    // In a later task, so that the page is built while its hello is on the way to the owner.
    Timeout::new(0, move || mount(page, edition, prepare, root)).forget();
}

fn mount<V: IntoView + 'static>(page: Page, edition: Edition, prepare: fn(Page), root: fn() -> V) {
    // The placeholder from index.html gives way within this task, so no frame is blank.
    if let Some(placeholder) = device::find("main") {
        placeholder.remove();
    }
    mount_to_body(move || {
        let screen = Memo::new(move |_| (edition.screen)(&page.model.read()));
        let act = Callback::new(move |intent| (edition.act)(page, intent));
        context::provide(screen, act);
        provide_context(page);
        prepare(page);
        cues::follow(screen);
        let is_shown = context::select(|screen| !screen.is_studying);
        device::listen("keydown", move |event| {
            if is_shown.get_untracked() {
                keys::press(&event, screen, act);
            }
        });
        view! { <Show when=move || is_shown.get()>{root()}</Show> }
    });
}
