//! The computer player. It reads no clock and no source of randomness: its caller lends it both.

mod analysis;
pub mod classic;
mod finding;
mod five;
mod forcing;
mod level;
mod player;
mod query;
mod small;
mod solver;
mod ultimate;
mod vanishing;

pub use analysis::Analysis;
pub use finding::Finding;
pub use forcing::{Defence, defend, prove, quickest_win};
pub use level::{Effort, Level, Luck};
pub use player::choose;
pub use query::{Ask, Query, Reply};
pub use solver::Proof;
pub use vanishing::marks_to_end;
