//! What a browser keeps, as the rest of the code sees it. These types are free to change.

use std::collections::BTreeMap;

use noughts_authority::Version;
use noughts_games::engine::Level;
use noughts_games::rules::{Board, Mark, Outcome};

use crate::identity::{Identity, Name, PlayerId};
use crate::results::{Filing, Record, Score, Vouch};
use crate::room::Memory;
use crate::table::book::Book;
use crate::table::hall::SavedHall;
use crate::table::{Countdowns, State};

/// One stored value, or one of those in a backup.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Player(Box<Saved>),
    Game(Box<Filed>),
    /// The game on one of the page's own tables.
    SoloTable(SoloGame),
    /// One that has left its table.
    SoloGame(SoloGame),
    /// Only in a backup. A browser keeps its settings as plain text.
    Setting {
        name: String,
        value: String,
    },
    Unread(Unread),
    Vouch {
        room: String,
        vouch: Box<Vouch>,
    },
}

/// One player in one room. The room's results are stored apart, a game at a time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    pub player: Player,
    pub room: String,
    /// Kept here so that a list of players or rooms need read no results.
    pub score: Score,
    pub memory: Memory,
    pub last_seen: Option<SavedRoom>,
}

/// Who a player is, and enough about them to choose among many without reading the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub secret: [u8; 32],
    pub id: PlayerId,
    /// Grows each time a page takes up this identity.
    pub session: u64,
    /// Grows each time it is stored.
    pub revision: u64,
    /// By the device's wall clock, in milliseconds since 1970. It may be wrong, so it never decides
    /// which copy is kept.
    pub saved_at: u64,
    /// A page holds this identity, or crashed while holding it.
    pub in_use: bool,
    /// This key has been in a game with a move in it, or hosts a group.
    pub has_played: bool,
    /// Someone else has been in the room.
    pub has_had_company: bool,
    /// Another device has taken this player up, and may have played on.
    pub is_elsewhere: bool,
    pub name: Name,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedRoom {
    pub version: Version,
    pub state: State,
    pub clocks: Countdowns,
    /// In a group, of which `state` is this player's table.
    pub hall: Option<SavedHall>,
}

/// A record among a room's results.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filed {
    pub room: String,
    pub record: Record,
    /// How often it has been withdrawn or taken in again. The highest stands, so stored games can
    /// be read in any order and none is ever rewritten. Odd means withdrawn.
    pub reversals: u32,
    /// When this browser stored it, as [`Player::saved_at`] counts, or 0 if that is not known.
    pub filed_at: u64,
}

/// The highest [`Filed::reversals`] of each record that has any.
#[derive(Default)]
pub struct Reversals(BTreeMap<Record, u32>);

/// A game against the computer, or between two people on one screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SoloGame {
    /// Random.
    pub id: u64,
    /// How many games its table had before it.
    pub number: u32,
    /// Grows with each move, and each one taken back.
    pub revision: u32,
    /// `None` when two people share the screen.
    pub computer: Option<Level>,
    /// The mark on the left of the screen. The computer is on the right.
    pub left: Mark,
    pub board: Board,
    /// For a game whose moves are not known, and whose board is empty.
    pub bare_result: Option<SoloResult>,
    /// The player has been given a hint.
    pub is_helped: bool,
    /// When it last changed, or 0 if that is not known.
    pub played_at: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoloResult {
    LeftWon,
    RightWon,
    Draw,
}

/// A value that could not be read, exactly as it was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unread {
    /// Empty if its key names none.
    pub room: String,
    pub key: String,
    pub text: String,
}

impl Saved {
    pub fn new(room: &str, secret: [u8; 32], name: Name) -> Saved {
        let player = Player {
            secret,
            id: Identity::new(&secret).id(),
            session: 0,
            revision: 0,
            saved_at: 0,
            in_use: false,
            has_played: false,
            has_had_company: false,
            is_elsewhere: false,
            name,
        };
        Saved {
            player,
            room: room.to_owned(),
            score: Score::default(),
            memory: Memory::default(),
            last_seen: None,
        }
    }

    /// For a key that is all that is left of its player. Nobody knows what it has done, so it is kept.
    pub fn salvaged(room: &str, secret: [u8; 32], name: Name) -> Saved {
        let mut saved = Saved::new(room, secret, name);
        (saved.player.has_played, saved.player.has_had_company) = (true, true);
        saved
    }

    pub fn hall(&self) -> Option<&SavedHall> {
        self.last_seen.as_ref()?.hall.as_ref()
    }

    pub fn book(&self) -> Option<&Book> {
        Some(&self.hall()?.hall.charter.as_ref()?.charter.book)
    }
}

impl Player {
    /// Of two copies of one player, the later has the higher.
    pub fn order(&self) -> (u64, u64) {
        (self.session, self.revision)
    }
}

impl Reversals {
    pub fn note(&mut self, filed: &Filed) {
        if filed.reversals > self.of(&filed.record) {
            self.0.insert(filed.record.clone(), filed.reversals);
        }
    }

    pub fn is_withdrawn(&self, record: &Record) -> bool {
        self.of(record) % 2 == 1
    }

    /// What to store for a change to the results.
    pub fn file(&mut self, room: &str, filing: Filing, filed_at: u64) -> Item {
        let (record, withdraws) = match filing {
            Filing::Added(record) => (record, false),
            Filing::Withdrawn(record) => (record, true),
            Filing::Vouched(vouch) => {
                let (room, vouch) = (room.to_owned(), Box::new(vouch));
                return Item::Vouch { room, vouch };
            }
        };
        let reverses = withdraws != self.is_withdrawn(&record);
        let reversals = self.of(&record).saturating_add(reverses.into());
        let filed = Filed {
            room: room.to_owned(),
            record,
            reversals,
            filed_at,
        };
        self.note(&filed);
        Item::Game(Box::new(filed))
    }

    fn of(&self, record: &Record) -> u32 {
        self.0.get(record).copied().unwrap_or(0)
    }
}

impl SoloGame {
    /// How it ended, if it has.
    pub fn result(&self) -> Option<SoloResult> {
        self.bare_result
            .or(self.board.outcome().map(|outcome| match outcome {
                Outcome::Won { by, .. } if by == self.left => SoloResult::LeftWon,
                Outcome::Won { .. } => SoloResult::RightWon,
                Outcome::Draw => SoloResult::Draw,
            }))
    }

    pub fn is_blank(&self) -> bool {
        self.board.ply() == 0 && self.bare_result.is_none()
    }
}
