//! The page: it draws a [`Screen`](noughts::screen::Screen) and reports what the player wants.
//!
//! `page` holds the model and carries out its effects, `context` passes screens to the markup in
//! `components`, and `cues` reaches beyond the document. The look is all in `style/`, keyed on attributes.

pub mod address;
pub mod awake;
pub mod components;
pub mod computer;
pub mod context;
mod cues;
pub mod device;
mod history;
pub mod keeping;
pub mod keys;
mod knocking;
pub mod language;
mod notify;
pub mod page;
pub mod start;
mod study;
pub mod text;
pub mod toast;
pub mod watch;

pub use start::start_for_two;
