//! What a group adds to the screen: for its players, its host and the big screen.

mod hosting;
mod intent;
mod listing;
mod parts;
mod patch;
mod report;
mod shown;
mod words;

pub use intent::{GroupEffect, apply};
pub use listing::parts_of;
pub use parts::{LiveBoard, NameRow, Parts, Place, Request, RoundRow};
pub use patch::screen_of;
pub use report::{Field, Report, Table};
