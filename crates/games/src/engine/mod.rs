//! The computer player. It reads no clock and no source of randomness: its caller lends it both.

pub mod classic;
mod five;
mod level;
mod player;
mod ultimate;
mod vanishing;

pub use level::{Effort, Level, Luck};
pub use player::choose;
pub use vanishing::marks_to_end;
