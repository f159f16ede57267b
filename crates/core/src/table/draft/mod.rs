//! The owner's working copy of the state, and every change that can be made to it.
//!
//! `grant` and `attendance` are the two ways in. They use `seating`, which uses `games`.

mod attendance;
mod copy;
mod games;
mod grant;
mod seating;

pub use copy::Draft;
