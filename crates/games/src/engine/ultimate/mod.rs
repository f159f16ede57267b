//! Ultimate: a Monte Carlo tree search over bitboards, which also proves wins and losses.

mod bits;
mod search;

pub use search::choose;
