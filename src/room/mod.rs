//! What the owner owns: who is in the room, who sits where, the game and its results.
//!
//! [`Room`] is the [`Replica`](crate::authority::Replica). Nothing here knows about links.

mod archive;
mod change;
mod clock;
mod describe;
mod draft;
mod history;
mod inbox;
mod ledger;
mod memory;
mod news;
mod own_game;
mod permit;
mod player;
mod record;
mod replica;
mod request;
mod results;
mod resume;
mod score;
mod state;
mod view;

pub use change::Change;
pub use clock::Countdowns;
pub use history::{Exchange, History, MOST_FROM_ONE_PAGE, MOST_RESULTS, Source};
pub use ledger::Ledger;
pub use memory::Memory;
pub use news::{Event, Named, News, Reaction};
pub use record::{Forfeit, GameId, Reason, Record, Signer, Terms};
pub use replica::Room;
pub use request::{Move, Numbered, Offer, Refusal, Request};
pub use results::{Filing, Results, Verdict};
pub use score::{GameResult, Pair, Score};
pub use state::{
    Away, MAX_MEMBERS, Member, Place, Readiness, Roster, Settings, State, Table, Testimony,
    TurnLimit, Undo,
};
pub use view::{Allowed, Connection, Countdown, Person, Stage, Standing, View};
