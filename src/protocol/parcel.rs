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
    moves: Vec<Cell>,
    signatures: Option<[Option<Signature>; 2]>,
    forfeit: Option<Forfeit>,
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
        moves: before.board.moves().to_vec(),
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
                Board::replay(kind, &moves).ok()?,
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
