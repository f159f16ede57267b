//! What a host keeps of their group from one lesson to the next. It is part of the charter.

use serde::{Deserialize, Serialize};

use crate::identity::{JoinCode, Name, PlayerId};
use crate::table::format::Format;

/// With these limits the whole state of a full group fits one packet.
pub const MOST_ROUNDS: usize = 150;
pub const NAMES_BYTES: usize = 6_000;

pub const MOST_MINUTES_ADDED: u8 = 60;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Book {
    pub name: Option<Name>,
    pub lesson: Option<Lesson>,
    /// The big screen that the host opens.
    pub screen: Option<PlayerId>,
    /// The next round has one.
    pub has_playoff: bool,
    /// Counts each Pause and each Resume, so it is odd while the round is paused.
    pub pauses: u32,
    /// Added to the latest round.
    pub extra_minutes: u8,
    /// Oldest first, with the latest.
    pub rounds: Vec<Kept>,
    /// Whoever has played, by their first key. Finished rounds show these.
    pub names: Vec<Listed>,
    /// Those of the room that the group was made from, which need no approval.
    pub welcomed: Vec<Name>,
    /// Removed players in whose browsers someone else may join.
    pub vacated: Vec<PlayerId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lesson {
    pub code: JoinCode,
    /// By the host's wall clock, in milliseconds since 1970.
    pub began_at: u64,
}

/// A round. Its games are among the results, and its standings follow from them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kept {
    pub number: u32,
    pub format: Format,
    /// As a lesson's, or 0 if that is not known.
    pub began_at: u64,
    pub has_playoff: bool,
    /// Of the standings over all rounds.
    pub is_left_out: bool,
    /// The host has seen it end.
    pub is_closed: bool,
    /// How many games it had, once that is known.
    pub games: Option<u32>,
    /// If the host's page was the owner throughout, the only places where a game could be missing.
    pub gaps: Option<Vec<Gap>>,
    /// By the play-off, the winner first.
    pub placing: Vec<PlayerId>,
}

/// Game numbers for which an owner cannot say what someone was playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gap {
    pub who: PlayerId,
    pub first: u32,
    pub last: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listed {
    pub id: PlayerId,
    pub name: Name,
    /// The host chose it, so what they type does not replace it.
    pub is_given: bool,
}

impl Book {
    pub fn listed(&self, id: PlayerId) -> Option<&Listed> {
        self.names.iter().find(|it| it.id == id)
    }

    /// When the list is full, whoever was put on it longest ago goes back to a generated name.
    pub fn list(&mut self, listed: Listed) {
        match self.names.iter_mut().find(|it| it.id == listed.id) {
            Some(held) => *held = listed,
            None => self.names.push(listed),
        }
        let size = |it: &Listed| size_of::<PlayerId>() + it.name.as_str().len();
        while self.names.iter().map(size).sum::<usize>() > NAMES_BYTES {
            self.names.remove(0);
        }
    }

    pub fn round(&self, number: u32) -> Option<&Kept> {
        self.rounds.iter().rfind(|it| it.number == number)
    }
}
