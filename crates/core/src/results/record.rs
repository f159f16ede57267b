//! A game is a small record that proves itself.
//!
//! Sitting down, and each move, signs the game so far, so each player's last signature proves all
//! that they did. This one record is what a player stores, what they send as a move, what they
//! offer to a new owner and what pages merge when they meet again.

use noughts_games::rules::{Board, Cell, Kind, Mark, Outcome};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::identity::{Key, PlayerId, Signature};

/// Random, so that two owners never pick the same one.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct GameId(pub u64);

/// What two players sit down to. All of it names the game, so nobody can contradict a result by
/// playing a game of their own under its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Terms {
    pub id: GameId,
    /// The table's round when it began, which puts a room's games in order.
    pub number: u32,
    pub kind: Kind,
    /// X, then O.
    pub players: [Key; 2],
    pub version: TermsVersion,
}

/// What the signatures on a game stand for. It is signed too, so a game cannot pass for an older one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum TermsVersion {
    /// A forfeit may be [`Backing::Bare`], and a game called though one player never sat down.
    First,
    #[default]
    Second,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Record {
    pub terms: Terms,
    pub board: Board,
    /// Each player's, over the terms and the moves up to their own last one, once they have sat
    /// down. `None` for a game from before there were signatures.
    pub signatures: Option<[Option<Signature>; 2]>,
    pub forfeit: Option<Forfeit>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Forfeit {
    pub loser: Mark,
    pub reason: Reason,
    pub backing: Backing,
}

/// On whose word a forfeit stands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Backing {
    /// Nobody's, which will do only for an unsigned game or one under the first terms.
    Bare,
    /// The loser's.
    Admitted(Signature),
    /// The winner's, who was the owner.
    Claimed(Signature),
    /// Another owner's.
    Ruled(Box<Ruling>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ruling {
    pub owner: Key,
    pub signature: Signature,
    /// The winner's signature, by which they let this owner declare a forfeit in this game. It is
    /// given in advance, so that a ruling counts the moment that it is made.
    pub warrant: Signature,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Reason {
    /// On the board: a line, or a draw by the game's own rules.
    Line,
    Time,
    Resigned,
    Left,
    /// A tournament ended first. It is a draw, and the forfeit's `loser` only says who did not back it.
    Called,
}

/// How a record ends. When copies disagree, the later of these stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Unfinished,
    Called,
    Declared,
    Played,
    /// Above a line, which whoever resigned could go back and sign afterwards.
    Admitted,
}

impl Terms {
    pub fn player(&self, mark: Mark) -> PlayerId {
        self.players[mark as usize].id()
    }

    pub fn mark_of(&self, id: PlayerId) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.player(mark) == id)
    }
}

/// Replays the moves by the rules that the terms name.
impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Record, D::Error> {
        let (terms, moves, signatures, forfeit): (Terms, Vec<Cell>, _, _) =
            Deserialize::deserialize(deserializer)?;
        let board = Board::replay(terms.kind, &moves).map_err(|_| D::Error::custom("illegal"))?;
        Ok(Record {
            terms,
            board,
            signatures,
            forfeit,
        })
    }
}

impl Record {
    /// The winner, if any, and why, once the game is over.
    pub fn ending(&self) -> Option<(Option<Mark>, Reason)> {
        match (&self.forfeit, self.board.outcome()) {
            (_, Some(Outcome::Won { by, .. })) => Some((Some(by), Reason::Line)),
            (_, Some(Outcome::Draw)) => Some((None, Reason::Line)),
            _ if self.weight() == Weight::Called => Some((None, Reason::Called)),
            (forfeit, None) => forfeit
                .as_ref()
                .map(|it| (Some(it.loser.other()), it.reason)),
        }
    }

    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    pub fn is_signed(&self) -> bool {
        self.signatures.is_some()
    }

    pub fn has_moved(&self, mark: Mark) -> bool {
        self.board.ply() > mark as u8
    }

    pub fn has_sat_down(&self, mark: Mark) -> bool {
        self.signatures.is_none_or(|it| it[mark as usize].is_some())
    }

    pub fn weight(&self) -> Weight {
        match &self.forfeit {
            _ if self.board.outcome().is_some() => Weight::Played,
            None => Weight::Unfinished,
            Some(forfeit) if forfeit.reason == Reason::Called => Weight::Called,
            Some(forfeit) if matches!(forfeit.backing, Backing::Admitted(_)) => Weight::Admitted,
            Some(_) => Weight::Declared,
        }
    }

    /// The player whom someone else has declared the loser.
    pub fn accused(&self) -> Option<Mark> {
        let forfeit = self.forfeit.as_ref()?;
        (self.weight() == Weight::Declared).then_some(forfeit.loser)
    }

    /// Whom `id` has played in this game, once each has signed a move.
    pub fn opponent_of(&self, id: PlayerId) -> Option<PlayerId> {
        let theirs = self.terms.mark_of(id)?.other();
        (self.is_signed() && self.has_moved(Mark::O)).then(|| self.terms.player(theirs))
    }

    /// A declared forfeit is void if both players signed later moves. So is an ending on the board
    /// if the game went further, since whoever made it must have gone back to do so.
    pub fn is_voided_by(&self, other: &Record) -> bool {
        let further = other.board.ply().saturating_sub(self.board.ply());
        match self.weight() {
            Weight::Declared => further >= 2,
            Weight::Played => further >= 1,
            _ => false,
        }
    }

    /// An unsigned game may lack its players' keys, and is known by its id alone.
    pub fn is_same_game(&self, other: &Record) -> bool {
        match self.is_signed() && other.is_signed() {
            true => self.terms == other.terms,
            false => self.terms.id == other.terms.id,
        }
    }

    /// This copy, brought up to date with another of the same game. Of equals, this one stays.
    #[must_use]
    pub fn merged(&self, other: &Record) -> Record {
        let progress = |it: &Record| (it.weight(), it.board.ply());
        let is_behind = self.is_voided_by(other)
            || (progress(self) < progress(other) && !other.is_voided_by(self));
        let (mut merged, rest) = if is_behind {
            (other.clone(), self)
        } else {
            (self.clone(), other)
        };
        // X may have opened in a copy to which O had yet to sit down.
        if let (Some(signatures), Some(others)) = (&mut merged.signatures, rest.signatures) {
            for mark in Mark::BOTH.into_iter().filter(|&it| !rest.has_moved(it)) {
                signatures[mark as usize] = signatures[mark as usize].or(others[mark as usize]);
            }
        }
        merged
    }
}
