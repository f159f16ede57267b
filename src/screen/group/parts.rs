//! What a group shows besides a [`Screen`](crate::screen::Screen).

use noughts_core::identity::{JoinCode, Name, PlayerId};

use crate::screen::actions::Action;
use crate::screen::who::Who;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parts {
    pub name: String,
    /// As eight digits, while it lets people in.
    pub code: String,
    /// How to get in, or why one cannot.
    pub way_in: String,
    /// The code that this page is to answer.
    pub door: Option<JoinCode>,
    /// Such as `9:05`, while a round is on.
    pub time: String,
    /// Under a minute is left.
    pub is_ending: bool,
    /// This player's, while a round is on.
    pub rank: String,
    /// The game, the turn limit and the length.
    pub format: String,
    pub standings_title: String,
    /// Why they may not be whole.
    pub caveat: String,
    pub standings: Vec<Place>,
    /// The standings are only a list of who is here.
    pub is_roll_call: bool,
    /// Between rounds, how many are here.
    pub here: String,
    /// Once the round is over, whoever has points and is ranked third or better.
    pub podium: Vec<Place>,
    pub boards: Vec<LiveBoard>,
    /// A sentence for each tie of the play-off.
    pub ties: Vec<String>,
    /// For someone who has come back.
    pub greeting: String,
    pub hosting: Hosting,
}

/// What only the host sees.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hosting {
    pub title: String,
    /// What Start needs, or who is not playing.
    pub note: String,
    pub requests: Vec<Request>,
    pub names_button: String,
    pub shows_names: bool,
    pub names: Vec<NameRow>,
    /// Whom the open sheet is about, and whom they might be the same person as.
    pub edited: Option<(PlayerId, String)>,
    pub namesakes: Vec<Action>,
    /// Newest first.
    pub rounds: Vec<RoundRow>,
    /// Of the round on show.
    pub games: Vec<Action>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub who: Who,
    /// Empty in a list of who is here.
    pub rank: String,
    pub points: u32,
    /// For scripts: any of `you` and `away`.
    pub tags: String,
    pub score: String,
    pub points_in_words: String,
    /// What parts them from others with as many points.
    pub tie_break: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LiveBoard {
    pub ids: [PlayerId; 2],
    /// X, then O.
    pub players: [Who; 2],
    /// The value of `data-game`.
    pub game: &'static str,
    pub svg: String,
    pub label: String,
    pub is_projected: bool,
}

/// Something that a player has asked of the host.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub text: String,
    pub answers: Vec<Action>,
}

/// One player, as the host alone sees them.
#[derive(Clone, Debug, PartialEq)]
pub struct NameRow {
    pub id: PlayerId,
    /// By their typed name, if they have one.
    pub who: Who,
    pub unapproved: Option<Name>,
    pub is_removed: bool,
    /// What everyone else sees meanwhile, or that they are away or removed.
    pub detail: String,
    /// The names of its buttons. The last undoes a removal, if there has been one.
    pub approve: String,
    pub edit: String,
    pub remove: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RoundRow {
    pub number: u32,
    pub title: String,
    pub detail: String,
    /// In milliseconds since 1970, or 0 if that is not known.
    pub at: u64,
    pub is_left_out: bool,
    /// The name of the switch for that.
    pub counts: String,
}
