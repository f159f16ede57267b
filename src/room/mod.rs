//! What the owner owns: who is in the room, who sits where, the game and its results.
//!
//! [`Room`] is the [`Replica`](crate::authority::Replica), and [`group`] has many such tables. Nothing here knows about links.

mod archive;
mod change;
mod clock;
mod describe;
mod draft;
pub mod group;
mod history;
mod inbox;
mod ledger;
mod letter;
mod memory;
mod news;
mod own_game;
mod permit;
mod player;
pub mod post;
mod record;
mod replica;
mod request;
mod results;
mod resume;
mod score;
mod state;
mod venue;
mod view;

pub use change::Change;
pub use clock::Countdowns;
pub use history::{Coverage, Exchange, History, Limits, Source};
pub use ledger::Ledger;
pub use letter::Letter;
pub use memory::Memory;
pub use news::{Event, LinkFault, Named, News, Reaction};
pub use record::{Forfeit, GameId, Reason, Record, Signer, Terms};
pub use replica::Room;
pub use request::{Move, Numbered, Offer, Refusal, Request};
pub use results::{Filing, Results, Verdict};
pub use score::{GameResult, Pair, Score};
pub use state::{
    Away, MAX_MEMBERS, Member, Place, Readiness, Roster, Settings, State, Table, Testimony,
    TurnLimit, Undo,
};
pub use venue::Venue;
pub use view::{Allowed, Connection, Countdown, Person, Stage, Standing, View};
