//! How long a toast stays.

use std::cell::Cell;

use gloo_timers::callback::Timeout;
use noughts_core::timing::TOAST_SHOWN;

thread_local! {
    /// Replacing it cancels it, so a new toast gets its whole time.
    static FADING: Cell<Option<Timeout>> = const { Cell::new(None) };
}

pub fn fade_later(fade: impl FnOnce() + 'static) {
    FADING.set(Some(Timeout::new(TOAST_SHOWN as u32, fade)));
}
