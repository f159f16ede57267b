//! The computer player. Every game here is seeded, and every budget is in steps.

mod classic;
mod five;
mod levels;
mod openings;
mod people;
mod play;
mod vanishing;
