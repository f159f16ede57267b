//! Owner-authoritative replication, for any kind of state.
//!
//! One peer is the **owner**. The others send it requests, it alone decides them, and it sends
//! everyone the changes. When it goes, another takes over with its own copy.
//!
//! Nothing here does I/O, reads a clock or knows what is replicated. Implement [`Replica`], feed
//! an [`Authority`] its [`Input`]s and carry out the [`Effect`]s: `examples/counter.rs` does it all
//! in a page or two. Then read `peer.rs`, which follows a request there and back.

mod allowance;
mod election;
mod io;
mod liaison;
mod member;
mod message;
mod peer;
mod pending;
mod presence;
mod publisher;
mod replica;
mod rivalry;
mod subscription;
mod summons;

pub use io::{Connection, Effect, Input, LinkId, Opening, Refusal};
pub use member::Member;
pub use message::{Hello, Message, PastOwners, Purpose, Reign, Role, Stance, Summary, Version};
pub use peer::{Authority, MOST_MIRRORS};
pub use presence::Peer;
pub use replica::{Arrival, Attendance, Awaited, Replica, Whereabouts};
