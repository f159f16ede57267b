//! Everything that a room agrees on. Only the owner writes it.
//!
//! Times are durations as of sending, which each peer runs on with its own clock, so no two
//! devices' clocks are ever compared.

use serde::{Deserialize, Serialize};

use crate::game::{Board, Mark, Outcome};
use crate::identity::{Name, PlayerId};

pub const MAX_MEMBERS: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// Grows when ownership changes.
    pub epoch: u32,
    /// Grows with each change that an owner publishes.
    pub seq: u32,
    pub owner: PlayerId,
    /// In join order.
    pub members: Vec<Member>,
    pub game: Game,
    pub settings: Settings,
    pub last: Option<GameResult>,
    /// How many games have been scored.
    pub finished: u32,
    /// How many games two players have sat down to, including this one.
    pub started: u32,
    /// The scores of people who were dropped to make room.
    pub forgotten: Score,
    /// The last ticket handed out for a seat or a place in the queue.
    pub tickets: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub id: PlayerId,
    pub name: Name,
    pub place: Place,
    pub score: Score,
    pub away: Option<Away>,
    /// The counter of their last granted [`Request`](super::Request).
    pub granted: u32,
}

/// Each member has exactly one place, so nobody can be seated or queued twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    /// The lower ticket has sat longer.
    Seated {
        mark: Mark,
        ticket: u32,
    },
    /// The lowest ticket is next.
    Queued {
        ticket: u32,
    },
    Watching,
    /// Tapped Leave. The score is kept in case they come back.
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Away {
    pub for_ms: u32,
    /// Their page said that it was closing, so their seat is held for less long.
    pub said_goodbye: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

/// Random, so that two owners never pick the same one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GameId(pub u64);

/// One game between one pair of players.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    pub id: GameId,
    pub board: Board,
    /// Both seats were taken when it began, so whoever remains is "the player who stayed".
    pub paired: bool,
    pub forfeit: Option<Forfeit>,
    /// Time left for this turn.
    pub clock_ms: u32,
    /// The player to move has had this turn's extra time for coming back.
    pub grace_used: bool,
    /// Time since the game ended.
    pub over_ms: u32,
    /// Who cleared the board to start this game.
    pub reset_by: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    pub loser: Mark,
    pub reason: Reason,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// Three in a row, or a full board.
    Line,
    Time,
    Resigned,
    Left,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameResult {
    pub game: GameId,
    pub x: Name,
    pub o: Name,
    /// `None` for a draw.
    pub winner: Option<Mark>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub winner_stays: bool,
    pub turn_limit: TurnLimit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TurnLimit {
    Seconds10,
    #[default]
    Seconds30,
    Seconds60,
    None,
}

impl TurnLimit {
    pub const ALL: [TurnLimit; 4] = [
        TurnLimit::Seconds10,
        TurnLimit::Seconds30,
        TurnLimit::Seconds60,
        TurnLimit::None,
    ];

    pub fn seconds(self) -> Option<u32> {
        match self {
            TurnLimit::Seconds10 => Some(10),
            TurnLimit::Seconds30 => Some(30),
            TurnLimit::Seconds60 => Some(60),
            TurnLimit::None => None,
        }
    }
}

impl Game {
    /// The winner, if any, and why, once the game is over.
    pub fn ending(&self) -> Option<(Option<Mark>, Reason)> {
        match (self.forfeit, self.board.outcome()) {
            (Some(Forfeit { loser, reason }), _) => Some((Some(loser.other()), reason)),
            (None, Some(Outcome::Won { by, .. })) => Some((Some(by), Reason::Line)),
            (None, Some(Outcome::Draw)) => Some((None, Reason::Line)),
            (None, None) => None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    /// Someone has moved, and the game is not over.
    pub fn is_under_way(&self) -> bool {
        self.board.ply() > 0 && !self.is_over()
    }
}

impl Member {
    pub fn mark(&self) -> Option<Mark> {
        match self.place {
            Place::Seated { mark, .. } => Some(mark),
            _ => None,
        }
    }
}

impl State {
    pub fn member(&self, id: PlayerId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub fn player(&self, mark: Mark) -> Option<&Member> {
        self.members.iter().find(|m| m.mark() == Some(mark))
    }

    pub fn is_paired(&self) -> bool {
        Mark::BOTH.iter().all(|&mark| self.player(mark).is_some())
    }

    /// Checks what the types alone cannot. Call it on any state from a peer or from storage.
    pub fn is_valid(&self) -> bool {
        let clash =
            |a: &Member, b: &Member| a.id == b.id || (a.mark().is_some() && a.mark() == b.mark());
        let mut members = self.members.iter().enumerate();
        self.members.len() <= MAX_MEMBERS
            && members.all(|(i, a)| !self.members[..i].iter().any(|b| clash(a, b)))
            && self.member(self.owner).is_some()
            && (self.is_paired() || !self.game.is_under_way())
    }
}
