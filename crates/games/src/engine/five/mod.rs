//! Five in a row: alpha-beta over the most promising cells, following threats to their end.

mod field;
mod search;
mod shapes;
mod threats;

pub use search::{choose, weigh};
pub use threats::Threats;
