//! Games that prove themselves, and the set of them from which every score is derived.

mod ledger;
mod record;
mod score;
mod set;
mod signing;
pub mod standings;

pub use ledger::Ledger;
pub(crate) use record::Weight;
pub use record::{Backing, Forfeit, GameId, Reason, Record, Ruling, Terms, TermsVersion};
pub use score::{GameResult, Pair, Score};
pub use set::{Filing, Results, Verdict};
pub(crate) use set::{GROUPS, group};
pub use signing::Signer;
