//! A game is a small record that proves itself.
//!
//! Sitting down, and each move, signs the game so far, so each player's last signature proves all
//! that they did. This one record is what a player stores, what they send as a move, what they
//! offer to a new owner and what pages merge when they meet again.

use noughts_games::rules::{Board, Cell, Kind, Mark, Outcome};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::identity::{Key, PlayerId, Signature, fnv};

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
    /// The wins that take the match of which it is part. Open play has 0.
    pub first_to: u8,
    pub opening: Opening,
}

/// The moves that a game begins with. Both players sign them by sitting down, and until both have,
/// they are only a proposal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Opening {
    /// How many of the record's moves they are.
    pub moves: u8,
    /// How many of those were on the board before play began: the book's, or a challenge's one.
    pub dealt: u8,
    /// The game in which the rest were played, and which this one replaces.
    pub follows: Option<GameId>,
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
    /// Both players': the offer of a draw, then its acceptance.
    Agreed(Box<[Signature; 2]>),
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
    /// A draw too, which the forfeit's `loser` offered.
    Agreed,
}

/// How a record ends. When copies disagree, the later of these stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Unfinished,
    Called,
    Declared,
    Played,
    /// A resignation or an agreed draw. It is above a line, which whoever gave it up could go back
    /// and sign afterwards.
    Admitted,
}

impl Terms {
    /// For a game from the empty board, outside any match.
    pub fn new(id: GameId, number: u32, kind: Kind, players: [Key; 2]) -> Terms {
        Terms {
            id,
            number,
            kind,
            players,
            version: TermsVersion::default(),
            first_to: 0,
            opening: Opening::default(),
        }
    }

    pub fn ids(&self) -> [PlayerId; 2] {
        self.players.map(|key| key.id())
    }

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
    /// A game that nobody has sat down to, which begins from `board` though nobody played that.
    pub fn dealt(terms: Terms, board: Board) -> Record {
        let opening = Opening {
            moves: board.ply(),
            dealt: board.ply(),
            follows: None,
        };
        Record {
            terms: Terms { opening, ..terms },
            board,
            signatures: Some([None; 2]),
            forfeit: None,
        }
    }

    /// A game that nobody has sat down to, which goes on from this one as it was after `ply` moves.
    /// Every page works out the same one, so a player can sign it before it is on any table.
    #[must_use]
    pub fn sequel(&self, ply: u8, players: [Key; 2]) -> Record {
        let (before, board) = (self.terms, self.board.rewound(ply));
        let salt = fnv(players.iter().flat_map(|key| key.0).chain([ply]));
        let terms = Terms {
            id: GameId(before.id.0.rotate_left(29).wrapping_add(salt.into())),
            number: before.number.wrapping_add(1),
            players,
            version: TermsVersion::default(),
            opening: Opening {
                moves: board.ply(),
                dealt: before.opening.dealt,
                follows: Some(before.id),
            },
            ..before
        };
        Record {
            terms,
            ..Record::dealt(terms, board)
        }
    }

    /// The winner, if any, and why, once the game is over.
    pub fn ending(&self) -> Option<(Option<Mark>, Reason)> {
        match (&self.forfeit, self.board.outcome()) {
            (_, Some(Outcome::Won { by, .. })) => Some((Some(by), Reason::Line)),
            (_, Some(Outcome::Draw)) => Some((None, Reason::Line)),
            (None, None) => None,
            (Some(it), None) => match it.reason {
                Reason::Called | Reason::Agreed => Some((None, it.reason)),
                reason => Some((Some(it.loser.other()), reason)),
            },
        }
    }

    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    pub fn is_signed(&self) -> bool {
        self.signatures.is_some()
    }

    /// Someone has moved, in this game or one that it follows.
    pub fn has_begun(&self) -> bool {
        self.board.ply() > self.terms.opening.dealt
    }

    pub fn has_moved(&self, mark: Mark) -> bool {
        self.plies_through(mark) > self.terms.opening.dealt
    }

    /// How many moves there were once `mark` had made their last, or 0.
    pub fn plies_through(&self, mark: Mark) -> u8 {
        (self.board.ply()).saturating_sub((self.board.turn() == mark).into())
    }

    pub fn opening(&self) -> &[Cell] {
        let moves = self.board.moves();
        &moves[..moves.len().min(self.terms.opening.moves.into())]
    }

    pub fn is_agreed(&self) -> bool {
        self.is_signed() && Mark::BOTH.into_iter().all(|it| self.has_sat_down(it))
    }

    /// Whether all whom it could cost anything have signed its opening. Otherwise one player could
    /// win from a position of their own choosing.
    pub fn is_binding(&self) -> bool {
        let loser = self.ending().and_then(|(winner, _)| Some(winner?.other()));
        self.terms.opening.moves == 0
            || self.is_agreed()
            || loser.is_some_and(|it| self.has_sat_down(it))
    }

    /// The player who added to it last, and so the one who may know more than the other.
    pub fn last_word(&self) -> Mark {
        match &self.forfeit {
            Some(it) if matches!(it.backing, Backing::Admitted(_)) => it.loser,
            Some(it) => it.loser.other(),
            None => self.board.turn().other(),
        }
    }

    pub fn has_sat_down(&self, mark: Mark) -> bool {
        self.signatures.is_none_or(|it| it[mark as usize].is_some())
    }

    pub fn weight(&self) -> Weight {
        match &self.forfeit {
            _ if self.board.outcome().is_some() => Weight::Played,
            None => Weight::Unfinished,
            Some(forfeit) if forfeit.reason == Reason::Called => Weight::Called,
            Some(forfeit) => match forfeit.backing {
                Backing::Admitted(_) | Backing::Agreed(_) => Weight::Admitted,
                _ => Weight::Declared,
            },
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
        let has_played = |mark| self.plies_through(mark) > self.terms.opening.moves;
        (self.is_signed() && Mark::BOTH.into_iter().all(has_played))
            .then(|| self.terms.player(theirs))
    }

    /// How many moves another copy needs to make this one's ending void, if any can.
    ///
    /// A declared forfeit is void if both players signed later moves, and an agreed draw if whoever
    /// accepted it did. So is an ending on the board if the game went further, since whoever made
    /// it must have gone back to do so.
    pub fn void_at(&self) -> Option<u16> {
        let further = match (self.weight(), &self.forfeit) {
            (Weight::Played, _) => 1,
            (Weight::Declared, _) => 2,
            (_, Some(it)) if it.reason == Reason::Agreed => {
                1 + u16::from(self.board.turn() == it.loser)
            }
            _ => return None,
        };
        Some(u16::from(self.board.ply()) + further)
    }

    pub fn is_voided_by(&self, other: &Record) -> bool {
        (self.void_at()).is_some_and(|ply| u16::from(other.board.ply()) >= ply)
    }

    /// An unsigned game may lack its players' keys, and is known by its id alone.
    pub fn is_same_game(&self, other: &Record) -> bool {
        match self.is_signed() && other.is_signed() {
            true => self.terms == other.terms && self.opening() == other.opening(),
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
        let has_only_sat = |&mark: &Mark| rest.plies_through(mark) <= rest.terms.opening.moves;
        let others = (rest.signatures).filter(|_| rest.opening() == merged.opening());
        if let (Some(signatures), Some(others)) = (&mut merged.signatures, others) {
            for mark in Mark::BOTH.into_iter().filter(has_only_sat) {
                signatures[mark as usize] = signatures[mark as usize].or(others[mark as usize]);
            }
        }
        merged
    }
}
