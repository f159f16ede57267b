//! What a change of screen sets off besides rendering: the tab's title, sound, notifications, the wake lock,
//! scrolling, history and word to the study. None of it waits for a timer, which a hidden tab may not get for a minute.

use leptos::prelude::*;
use noughts::screen::{Cues, Order, Phase, Screen};

use super::context::select;
use super::{awake, device, history, notify, study};

pub fn follow(screen: Memo<Screen>) {
    let bookmark = select(|screen| screen.bookmark);
    Effect::new(move || history::record(bookmark.get()));
    let missed = select(|screen| Some(screen.missed.clone()).filter(|_| screen.is_studying));
    Effect::new(move || drop(missed.get().map(|it| study::order(&Order::Tell(it)))));
    let shows_review = select(Screen::shows_review);
    Effect::new(move || _ = shows_review.get().then(study::prepare));
    let cues = move || screen.with_untracked(|screen| screen.cues);
    Effect::new(move |before: Option<(Cues, Phase)>| {
        let (cues, phase) = screen.with(|screen| (screen.cues, screen.phase));
        if document().title() != cues.title() {
            document().set_title(&cues.title());
        }
        if cues.mid_game != before.is_some_and(|(before, _)| before.mid_game) {
            awake::keep(cues.mid_game);
        }
        if cues.has_result && !before.is_some_and(|(before, _)| before.has_result) {
            device::ask_to_keep_storage();
        }
        if let Some((cues_before, phase_before)) = before {
            device::chime(cues.tune(cues_before));
            if let Some(phrase) = cues
                .notification(cues_before)
                .filter(|_| document().hidden())
            {
                notify::show(phrase.text());
            }
            if phase != phase_before {
                device::scroll_to_top();
            }
        }
        (cues, phase)
    });
    for gesture in ["keydown", "pointerup"] {
        device::listen(gesture, move |_| {
            if !cues().muted {
                device::unlock_sound();
            }
        });
    }
    // Browsers drop the wake lock when the page is hidden, and WebKit grants the first only in a tap.
    for event in ["visibilitychange", "click"] {
        device::listen(event, move |_| {
            awake::keep(cues().mid_game && !document().hidden());
        });
    }
}
