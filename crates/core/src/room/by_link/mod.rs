//! Playing by post: writing a [`Letter`](super::Letter) to an opponent who is away, and reading one.

mod read;
mod write;

pub use read::read;
pub use write::write;
