//! The study: Your games, a review, a position to try and the puzzles. It is a download of its own.
//!
//! A [`Study`] is a stack of pages. Its [`Screen`](super::Screen) is the same type as a room's, so
//! the same components draw it, and [`Parts`] has what only the study shows.

mod effect;
mod library;
mod model;
mod parts;
mod puzzle;
mod review;
mod rows;
mod scene;
mod show;
mod streak;
mod trial;
mod update;

pub use effect::StudyEffect;
pub use library::ROOMS_LISTED;
pub use model::{Study, Surroundings};
pub use parts::{GameRow, MoveChip, Parts, RoomRow, SoloRow};
pub use puzzle::grade_name;
