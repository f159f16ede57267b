//! The page's markup.
//!
//! Most parts that come and go are `hidden`, and a line with nothing to say is left empty, so that
//! live regions keep working. Start with `app`.

pub mod actions;
pub mod app;
pub mod board;
pub mod button;
pub mod cells;
// Only the other programs have dates.
#[allow(dead_code, reason = "only the later downloads show dates")]
pub mod day;
pub mod face;
pub mod frame;
pub mod games;
pub mod header;
pub mod icon;
pub mod line;
pub mod link;
pub mod news;
pub mod notice;
pub mod seats;
pub mod sheets;
pub mod tools;
