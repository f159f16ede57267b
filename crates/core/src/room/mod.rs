//! One page's copy of a room, and its player's side of it.
//!
//! [`Room`] is the [`Replica`](noughts_authority::Replica). Nothing here knows about links.

mod archive;
pub mod by_link;
mod consent;
mod deed;
mod describe;
pub mod group_view;
mod held;
mod history;
mod inbox;
mod invitation;
mod letter;
mod memory;
mod own_game;
mod player;
mod recognition;
mod replica;
mod shared_room;
mod view;

pub use deed::Deed;
pub use held::Room;
pub use history::{Coverage, Cursor, Exchange, History, Limits, Source};
pub use letter::{Invitation, Letter, Word};
pub use memory::Memory;
pub use shared_room::SharedRoom;
pub use view::{Allowed, Claimant, Connection, Countdown, Person, Stage, Standing, View};
