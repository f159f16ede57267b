//! The games. Each is one file of [`Rules`], and nothing else in the room knows one from another.

mod board;
mod book;
mod classic;
mod five;
mod kind;
mod position;
pub mod ultimate;
mod vanishing;
mod variant;

pub use board::{Board, IllegalMove};
pub use kind::Kind;
pub use position::{Cell, Line, Mark, Outcome, Position};
pub use variant::Rules;
