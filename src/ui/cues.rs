//! What a change in the model sets off besides rendering: the tab's title, sound, the wake lock,
//! the confirmation dialog and scrolling.

use gloo_timers::callback::Timeout;
use leptos::prelude::{document, window};
use noughts::room::Stage;
use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

use super::device;
use super::model::{Model, Phase};
use super::page::Page;

#[derive(Clone, Copy, PartialEq)]
pub struct Cues {
    news: News,
    muted: bool,
    mid_game: bool,
    asking: bool,
    phase: Phase,
}

/// What someone who is looking elsewhere would want to know about the room.
#[derive(Clone, Copy, PartialEq)]
enum News {
    Nothing,
    /// Someone is there to play, and it is not this player's move.
    Company,
    YourTurn,
    Won,
    /// Lost or drawn.
    Ended,
}

impl Cues {
    pub fn of(model: &Model) -> Cues {
        let view = model.view();
        let news = match view.stage {
            _ if view.seat.is_none() || model.is_outside() => News::Nothing,
            Stage::Waiting => News::Nothing,
            Stage::Turn(mark) if view.seat == Some(mark) && view.sent.is_none() => News::YourTurn,
            Stage::Turn(_) => News::Company,
            Stage::Over { winner, .. } if winner == view.seat => News::Won,
            Stage::Over { .. } => News::Ended,
        };
        Cues {
            news,
            muted: model.muted,
            mid_game: matches!(model.stage(), Stage::Turn(_)),
            asking: model.question.is_some(),
            phase: model.phase(),
        }
    }

    /// Acts on what differs from `before`, in a later task so that the board is drawn first.
    pub fn give(self, before: Cues) {
        if self != before {
            Timeout::new(0, move || self.give_now(before)).forget();
        }
    }

    fn give_now(self, before: Cues) {
        if self.news != before.news {
            document().set_title(match self.news {
                News::YourTurn => "● Your turn · Noughts",
                _ => "Noughts",
            });
            match self.news {
                _ if self.muted => {}
                News::Company if before.news == News::Nothing => device::chime(&[523.0, 659.0]),
                News::YourTurn => device::chime(&[659.0, 880.0]),
                News::Won => device::chime(&[523.0, 659.0, 784.0, 1047.0]),
                News::Ended => device::chime(&[440.0, 349.0]),
                News::Nothing | News::Company => {}
            }
        }
        if self.mid_game != before.mid_game {
            device::keep_awake(self.mid_game);
        }
        if self.asking != before.asking
            && let Some(dialog) = device::find("dialog")
        {
            let dialog: HtmlDialogElement = dialog.unchecked_into();
            if self.asking {
                _ = dialog.show_modal()
            } else {
                dialog.close()
            }
        }
        if self.phase != before.phase {
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    }
}

/// Browsers drop the wake lock whenever the page is hidden.
pub fn renew_wake_lock(page: Page) {
    device::keep_awake(Cues::of(&page.peek()).mid_game && !document().hidden());
}

/// Call on each tap or key press.
pub fn prepare_sound(page: Page) {
    if !page.peek().muted {
        device::unlock_sound();
    }
}
