//! One table: who sits where, the game on it, and what the owner may do to it. A room has one, and a
//! tournament many, whose `charter` and `hall` travel in the same requests and changes.
//! Nothing here knows whose page it is on.

pub mod book;
mod change;
pub mod charter;
mod clock;
mod draft;
mod format;
pub mod hall;
pub mod minutes;
mod news;
mod permit;
mod play;
mod request;
mod resume;
mod settings;
mod state;

pub use change::Change;
pub use clock::Countdowns;
pub(crate) use draft::Draft;
pub(crate) use news::NEWS_KEPT;
pub use news::{Event, LinkFault, Named, News, Reaction};
pub use play::{Attestation, Pace, Pause, Table, Talks, Undo, Warrant};
pub(crate) use request::require;
pub use request::{Move, Numbered, Offer, Refusal, Request};
pub use settings::{FirstMove, MatchRule, Settings, TurnLimit};
pub use state::{Away, MAX_MEMBERS, Member, Place, Readiness, Roster, State};
