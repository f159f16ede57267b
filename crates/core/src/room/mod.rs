//! One page's copy of a room, and its player's side of it.
//!
//! [`Room`] is the [`Replica`](noughts_authority::Replica). Nothing here knows about links.

mod archive;
pub mod by_link;
mod describe;
pub mod group_view;
mod history;
mod inbox;
mod letter;
mod memory;
mod own_game;
mod player;
mod replica;
mod shared_room;
mod view;

pub use history::{Coverage, Exchange, History, Limits, Source};
pub use letter::Letter;
pub use memory::Memory;
pub use replica::Room;
pub use shared_room::SharedRoom;
pub use view::{Allowed, Connection, Countdown, Person, Stage, Standing, View};
