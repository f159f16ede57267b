//! A round of a tournament, and the numbers that tie games to it.

use std::ops::RangeInclusive;

use noughts_authority::timing::{Millis, SECOND};
use noughts_games::rules::Kind;
use serde::{Deserialize, Serialize};

use super::settings::TurnLimit;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Format {
    pub kind: Kind,
    pub turn_limit: TurnLimit,
    pub length: Length,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Length {
    Minutes5,
    #[default]
    Minutes10,
    Minutes20,
}

/// One tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// From 1.
    pub number: u32,
    pub format: Format,
    /// By End now.
    pub is_cut_short: bool,
}

impl Length {
    pub const ALL: [Length; 3] = [Length::Minutes5, Length::Minutes10, Length::Minutes20];

    pub fn minutes(self) -> u32 {
        5 << self as u32
    }

    pub fn millis(self) -> Millis {
        Millis::from(self.minutes()) * 60 * SECOND
    }
}

impl Round {
    const NUMBERS: u32 = 10_000;
    /// More seconds than a round has. The play-off's numbers begin here.
    const SECONDS: u32 = 9_000;

    /// What its players sign as a game's number, which ties the game to this round.
    pub fn game_number(self, elapsed: Millis) -> u32 {
        let second = (elapsed / SECOND).min(Millis::from(Round::SECONDS) - 1);
        Round::numbers(self.number)
            .start()
            .saturating_add(second as u32)
    }

    /// The same in the play-off, where a tie has up to two games.
    pub fn playoff_number(self, tie: usize, is_replay: bool) -> u32 {
        let place = Round::SECONDS + 2 * tie as u32 + u32::from(is_replay);
        Round::numbers(self.number).start().saturating_add(place)
    }

    /// Those of all the games of the round that has this number.
    pub fn numbers(round: u32) -> RangeInclusive<u32> {
        let first = round.saturating_mul(Round::NUMBERS);
        first..=first.saturating_add(Round::NUMBERS - 1)
    }

    /// The number of the round that a game's number belongs to.
    pub fn of_game(number: u32) -> u32 {
        number / Round::NUMBERS
    }

    pub fn has_game(self, number: u32) -> bool {
        Round::of_game(number) == self.number
    }

    pub fn is_playoff(number: u32) -> bool {
        number % Round::NUMBERS >= Round::SECONDS
    }
}
