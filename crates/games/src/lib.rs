//! The four games of Noughts, and its computer player. This is not a public API.

pub mod engine;
pub mod puzzles;
pub mod rules;
