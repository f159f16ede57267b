//! Why something changed, when it was not a move, and people's reactions.

use noughts_games::rules::Kind;
use serde::{Deserialize, Serialize};

use crate::identity::{Name, PlayerId};
use crate::results::{GameResult, Motion};

/// More than anyone would read at once.
pub const NEWS_KEPT: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Named {
    pub id: PlayerId,
    pub name: Name,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum News {
    Reset(Named),
    PutBack(Named),
    /// Tapped Leave.
    Left(Named),
    /// Their seat went to the queue, or was claimed.
    StayedAway(Named),
    /// They ran out of time without having moved, so they now only watch.
    NeverMoved(Named),
    /// Gave up their seat between games.
    StoodUp(Named),
    /// Winner stays sent them to the back of the queue.
    Rotated(Named),
    /// Tapped Play again.
    Rematch(Named),
    /// An unfinished game was put aside, unscored.
    Dropped {
        x: Named,
        o: Named,
    },
    /// A returning player's game took the table.
    Resumed {
        x: Named,
        o: Named,
    },
    /// A game ended out of sight.
    Result(GameResult),
    /// Copies disagreed, and this is how the game counts now.
    Corrected(GameResult),
    /// Copies disagreed or a forfeit was void, so the game no longer counts.
    Unscored {
        x: Named,
        o: Named,
    },
    /// Changed the game.
    Chose(Named, Kind),
    /// What the link that opened this page carried was of no use.
    Link(LinkFault),
    /// Changed what the match is played to.
    ChoseMatch(Named, u8),
    /// Turned a proposal down.
    Declined(Named, Motion),
    /// Had a move taken back.
    TookBack(Named),
    /// Is known again, under a new key.
    Vouched(Named),
    /// Claimed to have played here, and an opponent said not.
    Doubted(Named),
    /// Someone else answered this person's invitation first.
    Taken(Named),
    /// Answered this player's invitation, after someone else had.
    AlsoAnswered(Named),
}

impl News {
    /// Such news is owed to its reader whatever is on the board by now.
    pub fn is_about_a_result(&self) -> bool {
        use News::{
            AlsoAnswered, Corrected, Dropped, Link, Result, Taken, TookBack, Unscored, Vouched,
        };
        matches!(
            self,
            Dropped { .. }
                | Result(_)
                | Corrected(_)
                | Unscored { .. }
                | Link(_)
                | Taken(_)
                | AlsoAnswered(_)
                | Vouched(_)
                | TookBack(_)
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LinkFault {
    /// Cut short, altered, or made for another room.
    Damaged,
    /// Play has gone on since.
    Stale,
    /// A move was made in a game that had already ended.
    Late,
}

/// News that the state keeps for a while, so that those who were away get it too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// Random, like a game's.
    pub id: u32,
    pub news: News,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reaction {
    First,
    Second,
    Third,
    Fourth,
    Fifth,
    Sixth,
}

impl Reaction {
    pub const ALL: [Reaction; 6] = [
        Reaction::First,
        Reaction::Second,
        Reaction::Third,
        Reaction::Fourth,
        Reaction::Fifth,
        Reaction::Sixth,
    ];

    pub fn index(self) -> usize {
        self as usize
    }
}
