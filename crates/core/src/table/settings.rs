//! The house rules.

use noughts_authority::timing::{Millis, SECOND};
use noughts_games::rules::{Board, Cell, Kind};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub winner_stays: bool,
    pub turn_limit: TurnLimit,
    /// Of the next game.
    pub kind: Kind,
    /// The wins that take a match, or 0 for open play.
    pub first_to: u8,
    pub fair_openings: bool,
}

/// A change to how games are dealt and counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatchRule {
    /// Choosing a match also turns fair openings on.
    FirstTo(u8),
    FairOpenings(bool),
}

/// What someone who is waiting for an opponent has tapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FirstMove {
    pub kind: Kind,
    pub cell: Cell,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TurnLimit {
    Seconds10,
    #[default]
    Seconds30,
    Seconds60,
    None,
    /// These two are for all of one player's turns together.
    Minutes3,
    Minutes10,
}

impl Settings {
    pub const MATCHES: [u8; 4] = [0, 2, 3, 5];

    pub fn adopt(&mut self, rule: MatchRule) {
        match rule {
            MatchRule::FirstTo(wins) => {
                self.fair_openings |= wins > 0 && wins != self.first_to;
                self.first_to = wins;
            }
            MatchRule::FairOpenings(is_on) => self.fair_openings = is_on,
        }
    }

    /// The positions that the next game may be dealt. With none, it starts as its players like.
    pub fn book(self) -> Vec<Board> {
        let book = Board::fair_openings(self.kind);
        book.filter(|_| self.fair_openings).collect()
    }
}

impl FirstMove {
    /// `None` unless a game under these `settings` can start with it.
    pub fn board(self, settings: Settings) -> Option<Board> {
        let fits = self.kind == settings.kind && settings.book().is_empty();
        Board::new(self.kind).play(self.cell).ok().filter(|_| fits)
    }
}

impl TurnLimit {
    pub const ALL: [TurnLimit; 6] = [
        TurnLimit::Seconds10,
        TurnLimit::Seconds30,
        TurnLimit::Seconds60,
        TurnLimit::None,
        TurnLimit::Minutes3,
        TurnLimit::Minutes10,
    ];

    /// Those that a tournament can have.
    pub const FOR_A_TURN: [TurnLimit; 3] = [
        TurnLimit::Seconds10,
        TurnLimit::Seconds30,
        TurnLimit::Seconds60,
    ];

    pub fn seconds(self) -> Option<u32> {
        match self {
            TurnLimit::Seconds10 => Some(10),
            TurnLimit::Seconds30 => Some(30),
            TurnLimit::Seconds60 => Some(60),
            TurnLimit::None => None,
            TurnLimit::Minutes3 => Some(180),
            TurnLimit::Minutes10 => Some(600),
        }
    }

    pub fn is_for_whole_game(self) -> bool {
        matches!(self, TurnLimit::Minutes3 | TurnLimit::Minutes10)
    }

    pub fn millis(self) -> Millis {
        Millis::from(self.seconds().unwrap_or(0)) * SECOND
    }
}
