//! Owner-authoritative replication, for any kind of state.
//!
//! One peer is the **owner**. The others send it requests, it alone decides them, and it sends
//! everyone the changes. When it goes, another takes over with its own copy. Nothing here does I/O,
//! reads a clock or knows what is replicated.
//!
//! | To | Implement | Then |
//! | --- | --- | --- |
//! | Make a game | [`Game`] | Give it to `noughts_transport::browser::Room` |
//! | Send less than the whole state, hide parts of it, or run clocks | [`Replica`], and [`Clocks`], [`Sharing`] and [`Attending`], whose methods are all optional | Feed a [`Node`] its [`Input`]s and carry out its [`Effect`]s, or have `noughts_transport` do that |
//!
//! To read the code, start with `node.rs`, which follows a request there and back.

mod allowance;
pub mod counter;
mod election;
mod game;
mod identity;
mod io;
mod member;
mod membership;
mod message;
mod node;
mod pending;
mod presence;
mod probe;
mod publisher;
mod replica;
mod split_brain;
mod subscription;
pub mod timing;

pub use game::{Context, Game, GameReplica, GameRequest, MAX_PLAYERS, Player, Shared};
pub use identity::{Address, Identity, Key, PlayerId, Proof, Signature};
pub use io::{Connection, Effect, Input, LinkId, Opening, Refusal};
pub use member::Member;
pub use message::{Hello, Message, PastOwners, Purpose, Role, Status, Summary, Term, Version};
pub use node::{MOST_OBSERVERS, Node};
pub use presence::Peer;
pub use replica::{
    Arrival, Attendance, Attending, Awaited, Clocks, Replica, Replicated, Sharing, Whereabouts,
};
