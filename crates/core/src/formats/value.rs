//! An [`Item`] as the text that a browser stores, and the key that it is stored under.

use base64::prelude::{BASE64_STANDARD_NO_PAD as BASE64, Engine};
use sha2::{Digest, Sha512};

use super::bytes::{append, take};
use super::freeze::Freeze;
use super::item::{Filed, Item, Player, SoloGame};
use super::storage3;
use crate::identity::PlayerId;

const VERSION: u8 = 3;
pub const PREFIX: &str = "noughts:3:";
const CHECKSUM_BYTES: usize = 8;
/// In base64, more than a `Player` with the longest name.
const HEAD_CHARS: usize = 400;

/// The kinds of key. Each key is `noughts:3:<namespace>:<room> <name>`, and no room's name has a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Namespace {
    Player,
    /// A second copy of each player, so that damage to one costs nothing.
    Spare,
    /// Solo games are in the room with no name.
    Game,
    SoloTable,
    Unread,
    /// Marks a value of an older format as having been read. It is empty.
    Migrated,
}

impl Namespace {
    fn name(self) -> &'static str {
        match self {
            Namespace::Player => "player",
            Namespace::Spare => "spare",
            Namespace::Game => "game",
            Namespace::SoloTable => "solo",
            Namespace::Unread => "unread",
            Namespace::Migrated => "migrated",
        }
    }

    /// What all its keys begin with.
    pub fn prefix(self) -> String {
        format!("{PREFIX}{}:", self.name())
    }

    /// The same, for one room.
    pub fn prefix_in(self, room: &str) -> String {
        format!("{}{room} ", self.prefix())
    }

    pub fn key_for(self, room: &str, id: PlayerId) -> String {
        format!("{}{:032x}", self.prefix_in(room), u128::from_be_bytes(id.0))
    }

    /// A key that nothing but this text can have, so nothing else is ever written over it.
    pub fn key_by_content(self, room: &str, text: &str) -> String {
        self.prefix_in(room) + &digest(text)
    }

    /// The room that a key of any namespace names.
    pub fn room_of(key: &str) -> Option<&str> {
        let (_, rest) = key.strip_prefix(PREFIX)?.split_once(':')?;
        Some(rest.split_once(' ')?.0)
    }
}

/// Where an item belongs, given its [`encode`]d text.
pub fn key_of(item: &Item, text: &str) -> String {
    match item {
        Item::Player(saved) => Namespace::Player.key_for(&saved.room, saved.player.id),
        Item::Game(filed) => {
            // Two tabs that store one game do so under one key, whenever each does.
            let undated = Item::Game(Box::new(Filed {
                filed_at: 0,
                ..(**filed).clone()
            }));
            ranked_key(
                &filed.room,
                filed.record.terms.number.into(),
                &encode(&undated),
            )
        }
        Item::Vouch { room, .. } => ranked_key(room, u64::MAX, text),
        Item::SoloGame(game) => ranked_key("", game.played_at, text),
        Item::SoloTable(SoloGame {
            board, computer, ..
        }) => {
            let level = computer.freeze().map_or(0, |it| it as u8 + 1);
            let prefix = Namespace::SoloTable.prefix_in("");
            format!("{prefix}{}-{level}", board.kind().freeze() as u8)
        }
        Item::Setting { name, .. } => format!("noughts:{name}"),
        Item::Unread(unread) => Namespace::Unread.key_by_content(&unread.room, text),
    }
}

/// Sorts the highest rank first, so that a room's newest games can be read without the rest.
fn ranked_key(room: &str, rank: u64, text: &str) -> String {
    format!(
        "{}{:016x} {}",
        Namespace::Game.prefix_in(room),
        !rank,
        digest(text)
    )
}

/// What a game's key shares with those of all its other copies.
pub fn rank_of(key: &str) -> &str {
    key.rsplit_once(' ').map_or(key, |it| it.0)
}

fn digest(text: &str) -> String {
    BASE64.encode(&Sha512::digest(text)[..18])
}

pub fn encode(item: &Item) -> String {
    let frozen: storage3::Item = item.freeze();
    let mut bytes = append(vec![VERSION], &frozen);
    bytes.extend(checksum(&bytes));
    BASE64.encode(bytes)
}

/// `None` if the text is not, to the last character, what [`encode`] gave.
pub fn decode(text: &str) -> Option<Item> {
    let item = Item::thaw(take::<storage3::Item>(&mut &body(text)?[1..])?)?;
    let last_seen = match &item {
        Item::Player(saved) => saved.last_seen.as_ref(),
        _ => None,
    };
    last_seen
        .is_none_or(|it| it.state.is_valid())
        .then_some(item)
}

/// Whether it is undamaged, at less cost than decoding it.
pub fn is_sound(text: &str) -> bool {
    body(text).is_some()
}

/// The front of a player's value, unchecked. It is much quicker than decoding.
pub fn peek(text: &str) -> Option<Player> {
    let bytes = head(text)?;
    let mut rest = bytes.strip_prefix(&[VERSION, 0])?;
    Player::thaw(take::<storage3::Player>(&mut rest)?)
}

/// The bytes where a player's value has their secret key, however damaged the rest is.
pub fn peek_secret(text: &str) -> Option<[u8; 32]> {
    head(text)?.get(2..)?.first_chunk().copied()
}

fn head(text: &str) -> Option<Vec<u8>> {
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/".contains(byte);
    let head: Vec<u8> = text
        .bytes()
        .take(HEAD_CHARS)
        .take_while(is_base64)
        .collect();
    BASE64.decode(&head[..head.len() / 4 * 4]).ok()
}

fn body(text: &str) -> Option<Vec<u8>> {
    let mut bytes = BASE64.decode(text).ok()?;
    let sum = bytes.split_off(bytes.len().checked_sub(CHECKSUM_BYTES)?);
    (bytes.first() == Some(&VERSION) && sum == checksum(&bytes)).then_some(bytes)
}

fn checksum(bytes: &[u8]) -> Vec<u8> {
    Sha512::digest(bytes)[..CHECKSUM_BYTES].to_vec()
}
