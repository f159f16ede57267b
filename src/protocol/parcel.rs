//! What a link can carry after its room: postcard, a checksum, then a version byte.
//!
//! The checksum tells a damaged link from a sound one, and only signatures tell a true one. The
//! version goes last so that the link ends in a letter, which no chat app takes for punctuation.

use serde::{Deserialize, Serialize};

use super::bytes::{append, take};
use crate::game::{Board, Cell, Kind};
use crate::identity::{Name, Signature, fnv};
use crate::room::{Forfeit, GameId, Letter, Record, Terms};

const VERSION: u8 = 1;
/// Names are left out past this, which keeps a link under 600 characters on a host of up to 50.
const LETTER_BYTES: usize = 385;

/// All that it takes to be a player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pass {
    pub secret: [u8; 32],
    pub session: u64,
    pub name: Name,
}

/// A record between the same two as another, without their keys.
#[derive(Serialize, Deserialize)]
struct Earlier {
    id: GameId,
    number: u32,
    kind: Kind,
    is_swapped: bool,
    moves: Choices,
    signatures: Option<[Option<Signature>; 2]>,
    forfeit: Option<Forfeit>,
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

impl Pass {
    pub fn pack(&self) -> Vec<u8> {
        seal(append(Vec::new(), self))
    }

    pub fn unpack(parcel: &[u8]) -> Option<Pass> {
        take(&mut unseal(parcel)?)
    }
}

pub fn pack_letter(
    Letter {
        game,
        before,
        names,
    }: &Letter,
) -> Vec<u8> {
    let earlier = before.as_ref().map(|before| Earlier {
        id: before.terms.id,
        number: before.terms.number,
        kind: before.terms.kind,
        is_swapped: before.terms.players != game.terms.players,
        moves: Choices::of(&before.board),
        signatures: before.signatures,
        forfeit: before.forfeit,
    });
    let bare = append(Vec::new(), &(game, earlier));
    let named = append(bare.clone(), names);
    seal(if named.len() <= LETTER_BYTES {
        named
    } else {
        bare
    })
}

pub fn unpack_letter(parcel: &[u8]) -> Option<Letter> {
    let body = &mut unseal(parcel)?;
    let game: Record = take(body)?;
    let before = match take(body)? {
        None => None,
        Some(Earlier {
            id,
            number,
            kind,
            is_swapped,
            moves,
            signatures,
            forfeit,
        }) => {
            let mut players = game.terms.players;
            players.swap(0, is_swapped.into());
            let (terms, board) = (
                Terms {
                    id,
                    number,
                    kind,
                    players,
                },
                moves.replay(kind)?,
            );
            Some(Record {
                terms,
                board,
                signatures,
                forfeit,
            })
        }
    };
    let names = take(body).flatten();
    Some(Letter {
        game,
        before,
        names,
    })
}

fn seal(body: Vec<u8>) -> Vec<u8> {
    [&body[..], &checksum(&body), &[VERSION]].concat()
}

fn unseal(parcel: &[u8]) -> Option<&[u8]> {
    let (body, sum) = parcel.strip_suffix(&[VERSION])?.split_last_chunk()?;
    (*sum == checksum(body)).then_some(body)
}

fn checksum(body: &[u8]) -> [u8; 4] {
    fnv(body.iter().copied()).to_le_bytes()
}
