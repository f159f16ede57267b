//! Links 1 and 2: what a link can carry after its room. It is postcard of frozen types, a checksum,
//! then a version byte. Their records are those of storage 2 and 3, and only link 2 has invitations,
//! devices and a letter's postscript.
//!
//! The checksum tells a damaged link from a sound one, and only signatures tell a true one. The
//! version goes last so that the link ends in a letter, which no chat app takes for punctuation.

use noughts_games::rules::{Board, Cell, Kind};
use serde::{Deserialize, Serialize};

use super::bytes::{append, take};
use super::freeze::{Freeze, same_fields, same_variants};
use super::migrate::{forfeit_2_to_3, record_2_to_3};
use super::{storage2 as v2, storage3 as v3};
use crate::identity::{PlayerId, fnv};
use crate::results::Record;
use crate::room::{Invitation, Letter, Word};

pub(super) const VERSION: u8 = 2;
/// Names that the reader has already are left out past this, which keeps a payload to 550 characters.
const LETTER_BYTES: usize = 405;

/// What lets a new device ask for a player. It is of no use without a tap on their old one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceLink {
    pub player: PlayerId,
    /// The public half of an X25519 key that was made for this link, and is sent nowhere else.
    pub exchange: [u8; 32],
    /// By the old device's wall clock.
    pub made_at: u64,
}

#[derive(Serialize, Deserialize)]
struct FrozenDeviceLink {
    player: v3::PlayerId,
    exchange: [u8; 32],
    made_at: u64,
}

#[derive(Serialize, Deserialize)]
struct FrozenInvitation {
    key: v3::Key,
    name: String,
    settings: v3::Settings,
    first_move: Option<v3::Cell>,
}

/// What a letter has after its records.
#[derive(Serialize, Deserialize)]
struct Postscript {
    to: v3::Mark,
    settings: Option<v3::Settings>,
    proposal: Option<v3::Proposal>,
    declined: Option<u8>,
    word: Option<FrozenWord>,
}

#[derive(Serialize, Deserialize)]
enum FrozenWord {
    Claim(v3::Claim),
    Vouch(v3::Vouch, v3::Score, v3::Series),
}

same_fields! {
    DeviceLink = FrozenDeviceLink { player, exchange, made_at }
    Invitation = FrozenInvitation { key, name, settings, first_move }
}

same_variants! { Word = FrozenWord { Claim(it), Vouch(it, score, series) } }

/// A record between the same two as another, without their keys. Link 2 follows it with the
/// [`Rest`] of its terms.
#[derive(Serialize, Deserialize)]
struct Earlier<Forfeit> {
    id: v2::GameId,
    number: u32,
    kind: v2::Kind,
    is_swapped: bool,
    moves: Choices,
    signatures: Option<[Option<v2::Signature>; 2]>,
    forfeit: Option<Forfeit>,
}

type Rest = (v3::TermsVersion, u8, v3::Opening);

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

impl Earlier<v3::Forfeit> {
    fn of(before: &Record, game: &Record) -> (Self, Rest) {
        let v3::Record {
            terms,
            signatures,
            forfeit,
            ..
        } = before.freeze();
        let earlier = Earlier {
            id: terms.id,
            number: terms.number,
            kind: terms.kind,
            is_swapped: before.terms.players != game.terms.players,
            moves: Choices::of(&before.board),
            signatures,
            forfeit,
        };
        (earlier, (terms.version, terms.first_to, terms.opening))
    }
}

impl<Forfeit> Earlier<Forfeit> {
    fn restore(
        self,
        game: &v3::Record,
        (version, first_to, opening): Rest,
        upgrade: fn(Forfeit) -> v3::Forfeit,
    ) -> Option<Record> {
        let (
            Earlier {
                id, number, kind, ..
            },
            mut players,
        ) = (&self, game.terms.players);
        players.swap(0, self.is_swapped.into());
        Record::thaw(v3::Record {
            terms: v3::Terms {
                version,
                first_to,
                opening,
                id: *id,
                number: *number,
                kind: *kind,
                players,
            },
            moves: self.moves.replay(Kind::thaw(self.kind)?)?.freeze().moves,
            signatures: self.signatures,
            forfeit: self.forfeit.map(upgrade),
        })
    }
}

impl DeviceLink {
    pub fn pack(&self) -> Vec<u8> {
        wrap(append(Vec::new(), &self.freeze()))
    }

    pub fn unpack(payload: &[u8]) -> Option<DeviceLink> {
        let (mut body, _) = unwrap(payload).filter(|it| it.1 == VERSION)?;
        DeviceLink::thaw(take(&mut body)?)
    }
}

pub fn pack_invitation(invitation: &Invitation) -> Vec<u8> {
    wrap(append(Vec::new(), &invitation.freeze()))
}

pub fn unpack_invitation(payload: &[u8]) -> Option<Invitation> {
    let (mut body, _) = unwrap(payload).filter(|it| it.1 == VERSION)?;
    Invitation::thaw(take(&mut body)?)
}

pub fn pack_letter(letter: &Letter) -> Vec<u8> {
    let earlier = (letter.before.as_ref()).map(|before| Earlier::of(before, &letter.game));
    let postscript = Postscript {
        to: letter.to.freeze(),
        settings: letter.settings.freeze(),
        proposal: letter.proposal.freeze(),
        declined: letter.declined,
        word: letter.word.freeze(),
    };
    let bare = append(Vec::new(), &(letter.game.freeze(), earlier, postscript));
    let named = append(bare.clone(), &letter.names.freeze());
    // A reader who has no game before this one, or has lost it, may never have met the writer.
    let needs_names = letter.before.is_none() || letter.word.is_some();
    wrap(if needs_names || named.len() <= LETTER_BYTES {
        named
    } else {
        bare
    })
}

pub fn unpack_letter(payload: &[u8]) -> Option<Letter> {
    let (mut body, version) = unwrap(payload)?;
    let body = &mut body;
    let (game, before, postscript) = match version {
        1 => {
            let (game, earlier): (_, Option<Earlier<v2::Forfeit>>) = take(body)?;
            let game = record_2_to_3(game);
            let rest = (v3::TermsVersion::First, 0, v3::Opening::default());
            let before = earlier.map(|it| it.restore(&game, rest, forfeit_2_to_3));
            let postscript = Postscript {
                to: [v3::Mark::X, v3::Mark::O][game.moves.len() % 2],
                settings: None,
                proposal: None,
                declined: None,
                word: None,
            };
            (game, before, postscript)
        }
        VERSION => {
            let (game, earlier, postscript): (_, Option<(Earlier<v3::Forfeit>, _)>, _) =
                take(body)?;
            let before = earlier.map(|(it, rest)| it.restore(&game, rest, |it| it));
            (game, before, postscript)
        }
        _ => return None,
    };
    Some(Letter {
        game: Record::thaw(game)?,
        before: before.map_or(Some(None), |it| it.map(Some))?,
        names: take(body).and_then(Freeze::thaw).flatten(),
        to: Freeze::thaw(postscript.to)?,
        settings: Freeze::thaw(postscript.settings)?,
        proposal: Freeze::thaw(postscript.proposal)?,
        declined: postscript.declined,
        word: Freeze::thaw(postscript.word)?,
    })
}

pub(super) fn wrap(body: Vec<u8>) -> Vec<u8> {
    [&body[..], &checksum(&body), &[VERSION]].concat()
}

/// The body, and its version.
pub(super) fn unwrap(payload: &[u8]) -> Option<(&[u8], u8)> {
    let (body, [sum @ .., version]) = payload.split_last_chunk::<5>()?;
    (*sum == checksum(body)).then_some((body, *version))
}

fn checksum(body: &[u8]) -> [u8; 4] {
    fnv(body.iter().copied()).to_le_bytes()
}
