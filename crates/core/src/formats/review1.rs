//! A finished game in a link, wrapped as link 2's payloads are. It holds no room, key or signature.

use serde::{Deserialize, Serialize};

use super::bytes::{append, take};
use super::freeze::{Freeze, same_fields};
use super::link::{VERSION, unwrap, wrap};
use super::storage3 as v3;
use crate::results::Transcript;

#[derive(Serialize, Deserialize)]
struct FrozenTranscript {
    board: v3::Board,
    winner: Option<v3::Mark>,
    reason: v3::Reason,
    names: [Option<String>; 2],
}

same_fields! { Transcript = FrozenTranscript { board, winner, reason, names } }

pub fn pack_transcript(transcript: &Transcript) -> Vec<u8> {
    wrap(append(Vec::new(), &transcript.freeze()))
}

pub fn unpack_transcript(payload: &[u8]) -> Option<Transcript> {
    let (mut body, _) = unwrap(payload).filter(|it| it.1 == VERSION)?;
    Transcript::thaw(take(&mut body)?).filter(Transcript::is_possible)
}
