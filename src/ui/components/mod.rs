//! The page's markup.
//!
//! Parts that come and go are `hidden`, and a line with nothing to say is left empty, so that live
//! regions keep working. Start with `app`.

pub mod app;
pub mod backup;
pub mod board;
pub mod button;
pub mod cells;
pub mod face;
pub mod games;
pub mod handout;
pub mod invite;
pub mod line;
pub mod margins;
pub mod name;
pub mod people;
pub mod question;
pub mod recent;
pub mod rules;
pub mod seats;
pub mod table;
