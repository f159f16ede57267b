//! The parts themselves.

use noughts_core::identity::{Name, PlayerId};

use crate::screen::who::Who;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GroupScreen {
    /// `lobby`, `playing` or `over`.
    pub round: &'static str,
    pub is_host: bool,
    /// Such as `9:05`, while a round is on.
    pub time: String,
    /// Under a minute is left.
    pub is_ending: bool,
    /// This player's, while a round is on.
    pub rank: String,
    /// The game, the turn limit and the length.
    pub format: String,
    pub standings_title: String,
    pub standings: Vec<Place>,
    /// Once the round is over, whoever has points and is ranked third or better.
    pub podium: Vec<Place>,
    pub boards: Vec<LiveBoard>,
    /// Why this player's name may not be the one that others see.
    pub name_hint: String,
    pub host_title: String,
    pub names_button: String,
    pub shows_names: bool,
    pub names: Vec<NameRow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub who: Who,
    /// Empty in the lobby.
    pub rank: String,
    pub points: u32,
    /// For scripts: any of `you` and `away`.
    pub tags: String,
    pub score: String,
    pub points_in_words: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LiveBoard {
    /// X, then O.
    pub players: [Who; 2],
    /// The value of `data-game`.
    pub game: &'static str,
    pub svg: String,
    pub label: String,
}

/// One player, as the host alone sees them.
#[derive(Clone, Debug, PartialEq)]
pub struct NameRow {
    pub id: PlayerId,
    /// By their typed name, if they have one.
    pub who: Who,
    pub unapproved: Option<Name>,
    /// What everyone else sees meanwhile.
    pub detail: String,
    pub approve: String,
    pub remove: String,
}
