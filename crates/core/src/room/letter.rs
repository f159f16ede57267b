//! A game as it travels in a link.

use crate::identity::Name;
use crate::results::Record;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Letter {
    pub game: Record,
    /// How the same two players' last game ended, if the reader may not know.
    pub before: Option<Record>,
    /// Of X and O, for a reader who has not met them. Nobody signs these.
    pub names: Option<[Name; 2]>,
}
