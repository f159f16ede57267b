//! The computer player. Every game here is seeded, and every budget is in steps.

mod analysis;
mod checker;
mod classic;
mod five;
mod levels;
mod minimax;
mod openings;
mod people;
mod play;
mod puzzles;
mod vanishing;
mod windows;
