//! What a change of screen sets off besides rendering: the tab's title, sound, the wake lock and
//! scrolling.

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use noughts::screen::{Cues, Phase, Screen};

use super::device;

pub fn follow(screen: Memo<Screen>) {
    Effect::new(move |before: Option<(Cues, Phase)>| {
        let now = screen.with(|screen| (screen.cues, screen.phase));
        if before != Some(now) {
            // In a later task, so that the board is drawn first.
            Timeout::new(0, move || give(now, before)).forget();
        }
        now
    });
    let cues = move || screen.read_untracked().cues;
    for gesture in ["keydown", "pointerup"] {
        device::listen(gesture, move |_| {
            if !cues().muted {
                device::unlock_sound();
            }
        });
    }
    // Browsers drop the wake lock whenever the page is hidden.
    device::listen("visibilitychange", move |_| {
        device::keep_awake(cues().mid_game && !document().hidden());
    });
}

fn give((cues, phase): (Cues, Phase), before: Option<(Cues, Phase)>) {
    document().set_title(cues.title());
    if cues.mid_game != before.is_some_and(|(before, _)| before.mid_game) {
        device::keep_awake(cues.mid_game);
    }
    if let Some((cues_before, phase_before)) = before {
        device::chime(cues.tune(cues_before));
        if phase != phase_before {
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    }
}
