//! Finding the values that older releases stored, and reading them as today's [`Item`]s.
//!
//! They have no checksums, so only their signatures show that they are undamaged.

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha512};

use super::bytes::take;
use super::freeze::Freeze;
use super::item::{Item, Reversals, Saved};
use super::migrate::{record_2_to_3, saved_1_to_2, saved_2_to_3, solos_2_to_3};
use super::{salvage, storage2, value};
use crate::identity::RoomName;
use crate::results::{Filing, Record};

/// Each is followed by a random tag, a colon and the room.
const PLAYER_1: &str = "noughts:player:";
const PLAYER_2: &str = "noughts:2:player:";
/// Followed by the tag, a colon and the number of a piece.
const RESULTS_2: &str = "noughts:2:results:";
/// For one tab.
pub const OLDER_SOLOS: &str = "noughts:solos";

/// The keys under which older releases stored one player.
#[derive(Clone, Debug, Default)]
pub struct Older {
    pub room: String,
    /// What a tab that was this player remembers.
    pub known_as: String,
    pub players: Vec<String>,
    /// Their results, in order.
    pub pieces: Vec<String>,
}

impl Older {
    /// `fold` is for [`RoomName::parse`], since release 1 told more spellings apart.
    pub fn find(keys: &BTreeSet<String>, fold: fn(&str) -> String) -> Vec<Older> {
        let mut by_tag: BTreeMap<&str, Older> = BTreeMap::new();
        for key in keys {
            let tagged = key.strip_prefix(PLAYER_1).or(key.strip_prefix(PLAYER_2));
            if let Some((tag, spelling)) = tagged.and_then(|it| it.split_once(':'))
                && let Ok(Some(room)) = RoomName::parse(spelling, fold)
            {
                let older = by_tag.entry(tag).or_default();
                older.room = room.as_str().to_owned();
                older.known_as = format!("{PLAYER_1}{tag}:{spelling}");
                older.players.push(key.clone());
            }
        }
        for key in keys {
            let tagged = key
                .strip_prefix(RESULTS_2)
                .and_then(|it| it.split_once(':'));
            if let Some(older) = tagged.and_then(|(tag, _)| by_tag.get_mut(tag)) {
                older.pieces.push(key.clone());
            }
        }
        let mut all: Vec<Older> = by_tag.into_values().collect();
        // The keys are in the order of their text, so this puts piece 9 before piece 10.
        all.iter_mut()
            .for_each(|it| it.pieces.sort_by_key(String::len));
        all
    }
}

/// Whether some other release, earlier or later, stores players or games under this key.
pub fn is_from_another_format(key: &str) -> bool {
    let version = key
        .strip_prefix("noughts:")
        .and_then(|it| it.split_once(':'));
    let has_version = version.is_some_and(|it| it.0.parse::<u32>().is_ok());
    key.starts_with(PLAYER_1) || (has_version && !key.starts_with(value::PREFIX))
}

/// What one value held.
#[derive(Debug, Default)]
pub struct Upgraded {
    pub items: Vec<Item>,
    /// The items are only what could be salvaged.
    pub is_damaged: bool,
}

/// Reads the values of one [`Older`].
pub struct Upgrade {
    room: String,
    reversals: Reversals,
}

impl Upgrade {
    pub fn new(room: &str) -> Upgrade {
        Upgrade {
            room: room.to_owned(),
            reversals: Reversals::default(),
        }
    }

    pub fn player(&mut self, text: &str) -> Upgraded {
        if let Some(saved) = self.whole_player(text) {
            return Upgraded {
                items: vec![Item::Player(Box::new(saved))],
                is_damaged: false,
            };
        }
        let games: Vec<Record> = salvage::games(text, &self.room)
            .into_iter()
            .map(|it| it.1)
            .collect();
        let player = salvage::player(text, &self.room, &games);
        let mut items = self.file(games.into_iter().map(Filing::Added));
        items.extend(player.map(|it| Item::Player(Box::new(it))));
        Upgraded {
            items,
            is_damaged: true,
        }
    }

    /// Give it the pieces in order. Each takes about 70 signatures to check.
    pub fn piece(&mut self, text: &str) -> Upgraded {
        let whole = self.whole_piece(text);
        let is_damaged = whole.is_none();
        let filings = whole.unwrap_or_else(|| {
            let filing = |(variant, record)| match variant {
                1 => Filing::Withdrawn(record),
                _ => Filing::Added(record),
            };
            salvage::games(text, &self.room)
                .into_iter()
                .map(filing)
                .collect()
        });
        Upgraded {
            items: self.file(filings),
            is_damaged,
        }
    }

    /// The value of [`OLDER_SOLOS`].
    pub fn solos(text: &str) -> Vec<Item> {
        let digest = Sha512::digest(text);
        let first_id = u64::from_le_bytes(std::array::from_fn(|n| digest[n]));
        solos_2_to_3(text, first_id)
            .into_iter()
            .filter_map(Item::thaw)
            .collect()
    }

    fn whole_player(&self, text: &str) -> Option<Saved> {
        let bytes = BASE64_STANDARD.decode(text).ok()?;
        let (version, mut rest) = bytes.split_first()?;
        let frozen = match version {
            1 => saved_1_to_2(take(&mut rest)?),
            2 => storage2::Saved {
                player: take(&mut rest)?,
                score: take(&mut rest)?,
                room: if rest.is_empty() {
                    None
                } else {
                    Some(take(&mut rest)?)
                },
            },
            _ => return None,
        };
        let saved = Saved::thaw(saved_2_to_3(frozen, &self.room)).filter(|_| rest.is_empty())?;
        let own_game = saved.memory.own_game.as_ref().map(|it| &it.game);
        let is_sound = saved.last_seen.as_ref().is_none_or(|seen| {
            let (state, on_table) = (&seen.state, seen.state.table.game.as_ref());
            let is_genuine =
                |game: &Record, known| !game.is_signed() || game.is_genuine(&self.room, &[known]);
            state.is_valid()
                && (own_game.is_none() || state.member(saved.player.id).is_some())
                && on_table.is_none_or(|it| is_genuine(it, None))
                && own_game.is_none_or(|it| is_genuine(it, on_table))
        });
        is_sound.then_some(saved)
    }

    fn whole_piece(&self, text: &str) -> Option<Vec<Filing>> {
        let bytes = BASE64_STANDARD.decode(text).ok()?;
        let (mut rest, mut filings) = (bytes.strip_prefix(&[2])?, Vec::new());
        let genuine =
            |it| Record::thaw(record_2_to_3(it)).filter(|it| it.is_genuine(&self.room, &[]));
        while !rest.is_empty() {
            filings.push(match take(&mut rest)? {
                storage2::Filing::Added(record) => Filing::Added(genuine(record)?),
                storage2::Filing::Withdrawn(record) => Filing::Withdrawn(genuine(record)?),
            });
        }
        Some(filings)
    }

    fn file(&mut self, filings: impl IntoIterator<Item = Filing>) -> Vec<Item> {
        let item = |filing| self.reversals.file(&self.room, filing, 0);
        filings.into_iter().map(item).collect()
    }
}
