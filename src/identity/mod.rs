//! Who people are and what things are called: keys, signatures, names and room names.

mod hash;
mod key;
mod name;
mod reach;
mod room_name;
mod unicode;

pub use hash::fnv;
pub use key::{Address, Identity, Key, PlayerId, Proof, Signature};
pub use name::Name;
pub use reach::Reach;
pub use room_name::{LinkError, RoomName, split_parameter};
pub use unicode::rough_characters;
