//! What a link can carry to someone who is away.

use noughts_games::rules::{Cell, Mark};

use crate::identity::{Key, Name};
use crate::results::{Claim, Proposal, Record, Score, Series, Vouch};
use crate::table::Settings;

/// A game. Only its records, its proposal and its word on who is who are signed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Letter {
    pub game: Record,
    /// How the same two players' last game ended, if the reader may not know.
    pub before: Option<Record>,
    /// Of X and O, for a reader who has not met them.
    pub names: Option<[Name; 2]>,
    /// The seat of whoever it is for.
    pub to: Mark,
    pub settings: Option<Settings>,
    pub proposal: Option<Proposal>,
    /// The reader's proposal after this many moves has been turned down.
    pub declined: Option<u8>,
    pub word: Option<Word>,
}

/// On a lost key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Word {
    Claim(Claim),
    /// With how X stands against O, this game included if it is over.
    Vouch(Vouch, Score, Series),
}

/// A game that has one player so far. Whoever answers it makes the terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub key: Key,
    pub name: Name,
    pub settings: Settings,
    pub first_move: Option<Cell>,
}
