//! A game is a small record that proves itself.
//!
//! Sitting down, and each move, signs the game so far, so each player's last signature proves all
//! that they did. This one record is what a player stores, what they send as a move, what they
//! offer to a new owner and what pages merge when they meet again.

use noughts_games::rules::{Board, Cell, Kind, Mark, Outcome};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::identity::{Identity, Key, PlayerId, RoomName, Signature};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Forfeit {
    pub loser: Mark,
    pub reason: Reason,
    /// The loser's own signature. Without it, this is only the word of whoever declared it.
    pub admission: Option<Signature>,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Reason {
    /// On the board: a line, or a draw by the game's own rules.
    Line,
    Time,
    Resigned,
    Left,
    /// A tournament ended first. It is a draw, and the forfeit's `loser` means nothing.
    Called,
}

/// How a record ends. When copies disagree, the later of these stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Unfinished,
    Called,
    Declared,
    Admitted,
    Played,
}

/// One player in one room.
pub struct Signer {
    pub identity: Identity,
    pub room: String,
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
        match (self.forfeit, self.board.outcome()) {
            (_, Some(Outcome::Won { by, .. })) => Some((Some(by), Reason::Line)),
            (_, Some(Outcome::Draw)) => Some((None, Reason::Line)),
            _ if self.weight() == Weight::Called => Some((None, Reason::Called)),
            (forfeit, None) => forfeit.map(|it| (Some(it.loser.other()), it.reason)),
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
        match self.forfeit {
            _ if self.board.outcome().is_some() => Weight::Played,
            None => Weight::Unfinished,
            Some(forfeit) if forfeit.reason == Reason::Called => Weight::Called,
            Some(Forfeit {
                admission: None, ..
            }) => Weight::Declared,
            Some(_) => Weight::Admitted,
        }
    }

    /// The player whom someone else has declared the loser.
    pub fn accused(&self) -> Option<Mark> {
        let declared = self.forfeit.filter(|_| self.weight() == Weight::Declared);
        declared.map(|it| it.loser)
    }

    /// A declared forfeit is void if both players signed later moves.
    pub fn is_voided_by(&self, other: &Record) -> bool {
        self.weight() == Weight::Declared && other.board.ply() >= self.board.ply() + 2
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

    /// Whether the players really did all this in `room`. What `known` already proves is not
    /// checked again, so a move costs one signature.
    pub fn is_genuine(&self, room: &str, known: &[Option<&Record>]) -> bool {
        let Some(signatures) = self.signatures else {
            return false;
        };
        let known = || known.iter().flatten().filter(|it| it.terms == self.terms);
        let is_proved = |mark: Mark| {
            let Some(signature) = signatures[mark as usize] else {
                return !self.has_moved(mark);
            };
            let is_same = |it: &&Record| {
                it.signatures
                    .is_some_and(|its| its[mark as usize] == Some(signature))
                    && it.signed_moves(mark) == self.signed_moves(mark)
            };
            known().any(is_same)
                || self.terms.players[mark as usize]
                    .has_signed(&self.statement(room, mark, None), &signature)
        };
        let could_happen = |Forfeit {
                                loser,
                                reason,
                                admission,
                            }| {
            let is_fitting = match (reason, admission) {
                (Reason::Time, None) => loser == self.board.turn(),
                (Reason::Left, None) => true,
                (Reason::Called, None) => loser == Mark::X && RoomName::is_group(room),
                (Reason::Left | Reason::Resigned, Some(signature)) => {
                    let statement = self.statement(room, loser, Some(reason));
                    self.terms.players[loser as usize].has_signed(&statement, &signature)
                }
                _ => false,
            };
            is_fitting
                && self.has_sat_down(loser)
                && self.board.ply() > 0
                && self.board.outcome().is_none()
        };
        self.terms.player(Mark::X) != self.terms.player(Mark::O)
            && Mark::BOTH.into_iter().all(is_proved)
            && self.forfeit.is_none_or(could_happen)
    }

    /// Adds the signer's word for the game so far. It must be their seat, and their turn unless
    /// they are only sitting down.
    pub fn sign(&mut self, signer: &Signer, mark: Mark) {
        let statement = self.statement(&signer.room, mark, None);
        if let Some(signatures) = &mut self.signatures {
            signatures[mark as usize] = Some(signer.identity.sign(&statement));
        }
    }

    pub fn concede(&mut self, signer: &Signer, loser: Mark, reason: Reason) {
        let statement = self.statement(&signer.room, loser, Some(reason));
        let admission = Some(signer.identity.sign(&statement));
        self.forfeit = Some(Forfeit {
            loser,
            reason,
            admission,
        });
    }

    fn signed_moves(&self, mark: Mark) -> &[Cell] {
        let moves = self.board.moves();
        let is_last_theirs = self.board.turn() == mark;
        match self.has_moved(mark) {
            true => &moves[..moves.len() - usize::from(is_last_theirs)],
            false => &[],
        }
    }

    fn statement(&self, room: &str, mark: Mark, conceded: Option<Reason>) -> Vec<u8> {
        let moves = conceded.map_or(self.signed_moves(mark), |_| self.board.moves());
        let statement = (room, &self.terms, moves, conceded);
        postcard::to_extend(&statement, b"noughts game".to_vec()).unwrap_or_default()
    }
}
