//! The list of games.

use serde::{Deserialize, Serialize};

use super::classic::Classic;
use super::five::Five;
use super::ultimate::Ultimate;
use super::vanishing::Vanishing;
use super::variant::Rules;

/// Signed and stored by its place in this list, so a new one goes at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Kind {
    #[default]
    Classic,
    Ultimate,
    Five,
    Vanishing,
}

impl Kind {
    pub const ALL: [Kind; 4] = [Kind::Classic, Kind::Ultimate, Kind::Five, Kind::Vanishing];

    pub fn rules(self) -> &'static dyn Rules {
        match self {
            Kind::Classic => &Classic,
            Kind::Ultimate => &Ultimate,
            Kind::Five => &Five,
            Kind::Vanishing => &Vanishing,
        }
    }
}
