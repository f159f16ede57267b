//! The drawing of each kind of game.

use super::classic::Classic;
use super::five::Five;
use super::look::Drawing;
use super::ultimate::Ultimate;
use super::vanishing::Vanishing;
use crate::game::Kind;

pub fn drawing(kind: Kind) -> &'static dyn Drawing {
    match kind {
        Kind::Classic => &Classic,
        Kind::Ultimate => &Ultimate,
        Kind::Five => &Five,
        Kind::Vanishing => &Vanishing,
    }
}
