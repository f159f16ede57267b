//! Who people are and what things are called: keys, signatures, names and room names.

mod generated;
mod hash;
mod join_code;
mod name;
mod reach;
mod room_name;
mod unicode;

pub use generated::is_hosted_by;
pub use hash::fnv;
pub use join_code::{CodeError, JoinCode};
pub use name::Name;
pub use noughts_authority::{Address, Identity, Key, PlayerId, Signature};
pub use reach::Reach;
pub use room_name::{LinkError, RoomName, split_parameter};
pub use unicode::rough_characters;
