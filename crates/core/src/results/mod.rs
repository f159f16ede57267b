//! Games that prove themselves, and the set of them from which every score is derived.

mod ledger;
mod record;
mod score;
mod set;
pub mod standings;

pub use ledger::Ledger;
pub(crate) use record::Weight;
pub use record::{Forfeit, GameId, Reason, Record, Signer, Terms};
pub use score::{GameResult, Pair, Score};
pub use set::{Filing, Results, Verdict};
pub(crate) use set::{GROUPS, group};
