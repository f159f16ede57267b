//! The page's markup.
//!
//! Parts that come and go stay in the document and are `hidden`, and a line with nothing to say
//! is left empty. That is less code than swapping views, and live regions keep working.
//! Start with `app`. The others that every component uses are `part`, `built` and `say`.

pub mod app;
pub mod backup;
pub mod board;
pub mod built;
pub mod button;
pub mod cells;
pub mod face;
pub mod games;
pub mod handout;
pub mod invite;
pub mod margins;
pub mod name;
pub mod part;
pub mod people;
pub mod question;
pub mod recent;
pub mod rules;
pub mod say;
pub mod seats;
pub mod table;
