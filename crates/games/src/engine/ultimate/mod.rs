//! Ultimate: a Monte Carlo tree search over bitboards, which also proves wins and losses.

mod bits;
mod ending;
mod search;

pub use ending::Ending;
pub use search::{choose, weigh};
