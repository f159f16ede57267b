//! The drawing of each kind of game.

use noughts_games::rules::Kind;

use super::classic::Classic;
use super::five::Five;
use super::look::Drawing;
use super::ultimate::Ultimate;
use super::vanishing::Vanishing;

pub fn drawing(kind: Kind) -> &'static dyn Drawing {
    match kind {
        Kind::Classic => &Classic,
        Kind::Ultimate => &Ultimate,
        Kind::Five => &Five,
        Kind::Vanishing => &Vanishing,
    }
}
