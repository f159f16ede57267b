//! Games that prove themselves, and the set of them from which every score is derived.

mod ledger;
mod pair;
mod persons;
mod proposal;
mod record;
mod score;
mod set;
mod signing;
pub mod standings;
mod transcript;
mod vouch;

pub use ledger::Ledger;
pub use pair::{Pair, Series, Tally};
pub use persons::Persons;
pub use proposal::{Motion, Proposal};
pub(crate) use record::Weight;
pub use record::{Backing, Forfeit, GameId, Opening, Reason, Record, Ruling, Terms, TermsVersion};
pub use score::{GameResult, Score};
pub use set::{Filing, Results, Verdict};
pub(crate) use set::{GROUPS, group, group_of_vouch};
pub use signing::Signer;
pub use transcript::Transcript;
pub use vouch::{Claim, Vouch};
