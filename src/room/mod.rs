//! What the owner owns: who is in the room, who sits where, the game and the score.
//!
//! [`Room`] is the [`Replica`](crate::authority::Replica). Nothing here knows about links.

mod clock;
mod describe;
mod draft;
mod permit;
mod record;
mod replica;
mod request;
mod state;
mod view;

pub use clock::Countdowns;
pub use record::{Forfeit, GameId, Reason, Record};
pub use replica::{Change, Room};
pub use request::{Move, Numbered, Refusal, Request};
pub use state::{
    Away, GameResult, Ledger, MAX_MEMBERS, Member, Place, Roster, Score, Settings, State, Table,
    TurnLimit,
};
pub use view::{Allowed, Connection, Countdown, Person, Stage, Standing, View};
