//! Everything that a room agrees on. Only the owner writes it.

use serde::{Deserialize, Serialize};

use super::record::{GameId, Reason, Record};
use crate::game::{Board, Mark};
use crate::identity::{Name, PlayerId};
use crate::timing::{Millis, SECOND};

pub const MAX_MEMBERS: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub roster: Roster,
    pub table: Table,
}

/// The people, and the rules that they play by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roster {
    pub owner: PlayerId,
    /// In join order.
    pub members: Vec<Member>,
    pub settings: Settings,
    /// The last ticket handed out for a seat or a place in the queue.
    pub tickets: u32,
    pub ledger: Ledger,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    /// `None` until two have sat down together. It stays on show if one of them goes.
    pub game: Option<Record>,
    /// How many games two players have sat down to, including this one.
    pub started: u32,
    /// The player to move has had this turn's extra time for coming back.
    pub grace_used: bool,
    pub last: Option<GameResult>,
    /// Who cleared the board to start this game.
    pub reset_by: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub id: PlayerId,
    pub name: Name,
    pub place: Place,
    pub away: Option<Away>,
    /// The counter of their last granted request.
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
    /// Tapped Leave.
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Away {
    /// The lowest has been away longest.
    pub order: u32,
    /// Their page said that it was closing, so their seat is held for less long.
    pub said_goodbye: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

/// Running totals.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    /// How many games it has counted.
    pub finished: u32,
    pub scores: Vec<(PlayerId, Score)>,
    /// The scores of people who were dropped to make room.
    pub forgotten: Score,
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

    pub fn millis(self) -> Millis {
        Millis::from(self.seconds().unwrap_or(0)) * SECOND
    }
}

impl Score {
    /// What one game is worth to the player of `mark`.
    pub fn of_game(winner: Option<Mark>, mark: Mark) -> Score {
        Score {
            wins: u32::from(winner == Some(mark)),
            draws: u32::from(winner.is_none()),
            losses: u32::from(winner == Some(mark.other())),
        }
    }

    #[must_use]
    pub fn plus(self, other: Score) -> Score {
        Score {
            wins: self.wins.saturating_add(other.wins),
            draws: self.draws.saturating_add(other.draws),
            losses: self.losses.saturating_add(other.losses),
        }
    }
}

impl Ledger {
    pub fn score(&self, id: PlayerId) -> Score {
        let entry = self.scores.iter().find(|(player, _)| *player == id);
        entry.map(|&(_, score)| score).unwrap_or_default()
    }

    pub fn credit(&mut self, id: PlayerId, score: Score) {
        match self.scores.iter_mut().find(|(player, _)| *player == id) {
            Some((_, total)) => *total = total.plus(score),
            None if score == Score::default() => {}
            None => self.scores.push((id, score)),
        }
    }

    pub fn forget(&mut self, id: PlayerId) {
        self.forgotten = self.forgotten.plus(self.score(id));
        self.scores.retain(|(player, _)| *player != id);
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

impl Table {
    pub fn id(&self) -> GameId {
        self.game.as_ref().map(|game| game.id).unwrap_or_default()
    }

    pub fn board(&self) -> Board {
        self.game.as_ref().map(|it| it.board).unwrap_or_default()
    }

    pub fn ending(&self) -> Option<(Option<Mark>, Reason)> {
        self.game.as_ref()?.ending()
    }

    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    /// Someone has moved, and the game is not over.
    pub fn is_under_way(&self) -> bool {
        self.board().ply() > 0 && !self.is_over()
    }
}

impl State {
    /// A new room, in which its founder waits as X.
    pub fn founded_by(id: PlayerId, name: Name) -> State {
        let (mark, ticket) = (Mark::X, 1);
        let founder = Member {
            id,
            name,
            place: Place::Seated { mark, ticket },
            away: None,
            granted: 0,
        };
        let roster = Roster {
            owner: id,
            members: vec![founder],
            settings: Settings::default(),
            tickets: ticket,
            ledger: Ledger::default(),
        };
        let table = Table::default();
        State { roster, table }
    }

    pub fn member(&self, id: PlayerId) -> Option<&Member> {
        self.roster.members.iter().find(|member| member.id == id)
    }

    pub fn player(&self, mark: Mark) -> Option<&Member> {
        self.roster.members.iter().find(|m| m.mark() == Some(mark))
    }

    pub fn is_paired(&self) -> bool {
        Mark::BOTH.iter().all(|&mark| self.player(mark).is_some())
    }

    /// The first in the queue who is present.
    pub fn next_up(&self) -> Option<PlayerId> {
        let present = self.roster.members.iter().filter(|it| it.away.is_none());
        let queued = present.filter_map(|member| match member.place {
            Place::Queued { ticket } => Some((ticket, member.id)),
            _ => None,
        });
        queued.min().map(|(_, id)| id)
    }

    /// Winner stays is on and someone is waiting for a seat.
    pub fn is_rotating(&self) -> bool {
        self.roster.settings.winner_stays && self.next_up().is_some()
    }

    /// Checks what the types alone cannot. Call it on any state from a peer or from storage.
    pub fn is_valid(&self) -> bool {
        let members = &self.roster.members;
        let clash =
            |a: &Member, b: &Member| a.id == b.id || (a.mark().is_some() && a.mark() == b.mark());
        let seated = Mark::BOTH.map(|mark| self.player(mark).map(|member| member.id));
        let players = self.table.game.as_ref().map(|game| game.players.map(Some));
        members.len() <= MAX_MEMBERS
            && (0..members.len()).all(|n| !members[..n].iter().any(|it| clash(it, &members[n])))
            && self.member(self.roster.owner).is_some()
            && match self.is_paired() {
                true => players == Some(seated),
                false => !self.table.is_under_way(),
            }
    }
}
