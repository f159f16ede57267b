//! Link 1: what a link can carry after its room. It is postcard of frozen types, a checksum, then
//! a version byte.
//!
//! The checksum tells a damaged link from a sound one, and only signatures tell a true one. The
//! version goes last so that the link ends in a letter, which no chat app takes for punctuation.

use noughts_games::rules::{Board, Cell, Kind};
use serde::{Deserialize, Serialize};

use super::bytes::{append, take};
use super::freeze::{Freeze, same_fields};
use super::storage2 as v2;
use crate::identity::{Name, fnv};
use crate::results::Record;
use crate::room::Letter;

const VERSION: u8 = 1;
/// Names are left out past this, which keeps a link under 600 characters on a host of up to 50.
const LETTER_BYTES: usize = 385;

/// All that it takes to be a player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pass {
    pub secret: [u8; 32],
    pub session: u64,
    pub name: Name,
}

#[derive(Serialize, Deserialize)]
struct FrozenPass {
    secret: [u8; 32],
    session: u64,
    name: String,
}

same_fields!(
    Pass = FrozenPass {
        secret,
        session,
        name
    }
);

/// A record between the same two as another, without their keys.
#[derive(Serialize, Deserialize)]
struct Earlier {
    id: v2::GameId,
    number: u32,
    kind: v2::Kind,
    is_swapped: bool,
    moves: Choices,
    signatures: Option<[Option<v2::Signature>; 2]>,
    forfeit: Option<v2::Forfeit>,
}

/// Moves as one number, with a digit for each: which of the legal moves it was. An Ultimate game
/// shrinks to a third, which leaves room for a resignation.
#[derive(Serialize, Deserialize)]
struct Choices {
    count: u8,
    /// Big-endian.
    number: Vec<u8>,
}

impl Choices {
    fn of(board: &Board) -> Choices {
        let mut number = Vec::new();
        for (ply, cell) in board.moves().iter().enumerate().rev() {
            let before = Board::replay(board.kind(), &board.moves()[..ply]);
            let legal: Vec<Cell> = before.iter().flat_map(Board::legal_moves).collect();
            let mut carry = legal.iter().take_while(|&it| it != cell).count();
            for byte in number.iter_mut().rev() {
                carry += usize::from(*byte) * legal.len();
                (*byte, carry) = (carry as u8, carry >> 8);
            }
            if carry > 0 {
                number.insert(0, carry as u8);
            }
        }
        let count = board.ply();
        Choices { count, number }
    }

    fn replay(mut self, kind: Kind) -> Option<Board> {
        (0..self.count).try_fold(Board::new(kind), |board, _| {
            let (base, mut rest) = (board.legal_moves().count().max(1), 0);
            for byte in &mut self.number {
                rest = rest << 8 | usize::from(*byte);
                (*byte, rest) = ((rest / base) as u8, rest % base);
            }
            let cell = board.legal_moves().nth(rest)?;
            board.play(cell).ok()
        })
    }
}

impl Earlier {
    fn of(before: &Record, game: &Record) -> Earlier {
        let v2::Record {
            terms,
            signatures,
            forfeit,
            ..
        } = before.freeze();
        Earlier {
            id: terms.id,
            number: terms.number,
            kind: terms.kind,
            is_swapped: before.terms.players != game.terms.players,
            moves: Choices::of(&before.board),
            signatures,
            forfeit,
        }
    }

    fn restore(self, mut players: [v2::Key; 2]) -> Option<Record> {
        let Earlier {
            id,
            number,
            kind,
            signatures,
            forfeit,
            ..
        } = self;
        players.swap(0, self.is_swapped.into());
        Record::thaw(v2::Record {
            terms: v2::Terms {
                id,
                number,
                kind,
                players,
            },
            moves: self.moves.replay(Kind::thaw(kind)?)?.freeze().moves,
            signatures,
            forfeit,
        })
    }
}

impl Pass {
    pub fn pack(&self) -> Vec<u8> {
        seal(append(Vec::new(), &self.freeze()))
    }

    pub fn unpack(payload: &[u8]) -> Option<Pass> {
        Pass::thaw(take(&mut unseal(payload)?)?)
    }
}

pub fn pack_letter(
    Letter {
        game,
        before,
        names,
    }: &Letter,
) -> Vec<u8> {
    let earlier = before.as_ref().map(|before| Earlier::of(before, game));
    let bare = append(Vec::new(), &(game.freeze(), earlier));
    let named = append(bare.clone(), &names.freeze());
    seal(if named.len() <= LETTER_BYTES {
        named
    } else {
        bare
    })
}

pub fn unpack_letter(payload: &[u8]) -> Option<Letter> {
    let body = &mut unseal(payload)?;
    let (game, earlier): (v2::Record, Option<Earlier>) = take(body)?;
    let before = match earlier {
        Some(earlier) => Some(earlier.restore(game.terms.players)?),
        None => None,
    };
    Some(Letter {
        game: Record::thaw(game)?,
        before,
        names: take(body).and_then(Freeze::thaw).flatten(),
    })
}

fn seal(body: Vec<u8>) -> Vec<u8> {
    [&body[..], &checksum(&body), &[VERSION]].concat()
}

fn unseal(payload: &[u8]) -> Option<&[u8]> {
    let (body, sum) = payload.strip_suffix(&[VERSION])?.split_last_chunk()?;
    (*sum == checksum(body)).then_some(body)
}

fn checksum(body: &[u8]) -> [u8; 4] {
    fnv(body.iter().copied()).to_le_bytes()
}
