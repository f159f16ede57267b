//! What a group adds to the screen: for its players, its host and the big screen.

mod csv;
mod intent;
pub(super) mod parts;
mod patch;
mod words;

pub use csv::csv;
pub use intent::{GroupEffect, apply};
pub use parts::{GroupScreen, LiveBoard, NameRow, Place};
pub use patch::screen_of;
