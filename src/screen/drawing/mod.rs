//! How the games look. Each is one file of [`Drawing`], and nothing else on the screen draws one.

mod classic;
mod five;
mod list;
mod look;
pub mod pen;
mod ultimate;
mod vanishing;

pub use list::drawing;
pub use look::{Drawing, Note, Square};
