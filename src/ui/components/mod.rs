//! The page's markup.
//!
//! Parts that come and go stay in the document and are `hidden`, and a line with nothing to say
//! is left empty. That is less code than swapping views, and live regions keep working.

mod app;
mod board;
mod button;
mod cells;
mod face;
mod games;
mod invite;
mod name;
mod part;
mod people;
mod question;
mod rules;
mod say;
mod seats;
mod table;

pub use app::App;
