//! Checks that nothing which holds a move, or a key with one, ever leaves a browser's storage.
//!
//! It uses none of the code under test. It searches the stored bytes for the keys that it has seen
//! made, and takes whatever follows two of them for a game.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use base64::prelude::*;
use ed25519_dalek::SigningKey;
use sha2::{Digest, Sha512};

use super::browser::{ARCHIVE, Storage};

type Key = [u8; 32];
/// The end of a game's id, its number and kind, and its two keys.
type Terms = [u8; 72];

#[derive(Default)]
pub struct Auditor {
    accounts: Vec<Account>,
    /// Each public key, with its secret.
    keys: HashMap<Key, Key>,
}

/// What one browser has been seen to hold.
struct Account {
    storage: Storage,
    own_keys: Vec<Key>,
    /// Full storage may never have taken the others.
    stored_keys: BTreeSet<Key>,
    /// With the moves of the longest copy.
    games: BTreeMap<Terms, Vec<u8>>,
    /// Where each damaged value is, what it was and what it became.
    damage: Vec<[String; 3]>,
    /// The games whose own values were damaged.
    excused: BTreeSet<Terms>,
}

#[derive(Default)]
struct Found {
    games: BTreeMap<Terms, Vec<u8>>,
    forfeited: BTreeSet<Terms>,
    bytes: Vec<Vec<u8>>,
}

impl Auditor {
    pub fn watch(&mut self, storage: &Storage) {
        if !self
            .accounts
            .iter()
            .any(|it| Rc::ptr_eq(&it.storage, storage))
        {
            let storage = storage.clone();
            self.accounts.push(Account {
                storage,
                own_keys: Vec::new(),
                stored_keys: BTreeSet::new(),
                games: BTreeMap::new(),
                damage: Vec::new(),
                excused: BTreeSet::new(),
            });
        }
    }

    pub fn audit(&mut self) {
        self.learn_keys();
        for account in &mut self.accounts {
            let found = account.search(&self.keys);
            let holds = |wanted: &[u8]| {
                found
                    .bytes
                    .iter()
                    .any(|it| it.windows(wanted.len()).any(|it| it == wanted))
            };
            for (terms, moves) in &account.games {
                // One whose storage was lost can sign a second move in a position, and only one
                // branch counts. And a move can lose a race with the clock.
                let is_cut_short =
                    |now: &Vec<u8>| now.len() < moves.len() && moves.starts_with(now);
                let is_kept = found.games.get(terms).is_some_and(|it| !is_cut_short(it))
                    || found.forfeited.contains(terms);
                assert!(
                    is_kept,
                    "a stored game of {moves:?} now has {:?}",
                    found.games.get(terms)
                );
            }
            for key in &account.own_keys {
                let has_played = account.games.keys().any(|it| plays(it, key));
                let is_stored = holds(&self.keys[key]);
                let is_gone = !is_stored && account.stored_keys.contains(key);
                assert!(
                    !(is_gone && has_played),
                    "the key of someone who has played is gone"
                );
                match is_stored {
                    true => account.stored_keys.insert(*key),
                    false => account.stored_keys.remove(key),
                };
            }
            let stored = account.storage.borrow();
            // A value that is whole again has lost nothing.
            account.damage.retain(|[key, whole, _]| {
                ![key.clone(), format!("{ARCHIVE}{key}")].iter().any(|it| {
                    stored
                        .get(it)
                        .is_some_and(|now| now == whole || is_same_game(key, now, whole))
                })
            });
            for [key, _, after] in &account.damage {
                let is_in_place = stored.get(key) == Some(after);
                assert!(
                    is_in_place || after.is_empty() || holds(after.as_bytes()),
                    "the damaged {key} was not set aside"
                );
            }
            let is_own = |terms: &Terms| account.own_keys.iter().any(|it| plays(terms, it));
            let own = found.games.into_iter().filter(|it| is_own(&it.0));
            account
                .games
                .extend(own.filter(|it| !account.excused.contains(&it.0)));
        }
    }

    /// Alters a stored value. It may cost the game that it is, and what no other value holds.
    pub fn damage(&mut self, storage: &Storage, key: &str, after: String) {
        self.audit();
        let mut accounts = self.accounts.iter_mut();
        let account = accounts
            .find(|it| Rc::ptr_eq(&it.storage, storage))
            .unwrap();
        let before = storage
            .borrow_mut()
            .insert(key.into(), after.clone())
            .unwrap();
        if key.contains(":game:") {
            account
                .excused
                .extend(search([&before], &self.keys).games.into_keys());
            account
                .games
                .retain(|terms, _| !account.excused.contains(terms));
        }
        let earlier = account
            .damage
            .extract_if(.., |it| it[0] == key && it[2] == before)
            .next();
        account.damage.push([
            key.into(),
            earlier.map_or(before, |[_, whole, _]| whole),
            after,
        ]);
        let found = account.search(&self.keys);
        account.games.retain(|terms, moves| {
            found
                .games
                .get(terms)
                .inspect(|left| moves.clone_from(left))
                .is_some()
        });
        let holds = |secret: &Key| {
            found
                .bytes
                .iter()
                .any(|it| it.windows(32).any(|it| it == secret))
        };
        account.stored_keys.retain(|key| holds(&self.keys[key]));
    }

    /// How many games with moves in them a browser has played and still holds.
    pub fn games_in(&self, storage: &Storage) -> usize {
        let mut accounts = self.accounts.iter();
        accounts
            .find(|it| Rc::ptr_eq(&it.storage, storage))
            .unwrap()
            .games
            .len()
    }

    fn learn_keys(&mut self) {
        for account in &mut self.accounts {
            for secret in account.storage.secrets.take() {
                let key = SigningKey::from_bytes(&secret).verifying_key().to_bytes();
                account.own_keys.push(key);
                self.keys.insert(key, secret);
            }
        }
    }
}

impl Account {
    fn search(&self, keys: &HashMap<Key, Key>) -> Found {
        let is_whole = |text: &&String| self.damage.iter().all(|it| it[2] != **text);
        search(self.storage.borrow().values().filter(is_whole), keys)
    }
}

fn search<'a>(values: impl IntoIterator<Item = &'a String>, keys: &HashMap<Key, Key>) -> Found {
    let decoded = values
        .into_iter()
        .filter_map(|text| BASE64_STANDARD_NO_PAD.decode(text).ok());
    let mut found = Found {
        bytes: decoded.collect(),
        ..Found::default()
    };
    // Nearly every place fails on its first byte, which spares hashing it.
    let mut firsts = [false; 256];
    keys.keys().for_each(|it| firsts[usize::from(it[0])] = true);
    for bytes in &found.bytes {
        for (at, terms) in bytes.windows(72).enumerate() {
            let is_key = |from: usize| {
                firsts[usize::from(terms[from])] && keys.contains_key(&terms[from..from + 32])
            };
            if let Some((moves, is_forfeited)) = (is_key(8) && is_key(40))
                .then(|| game(&bytes[at + 72..]))
                .flatten()
            {
                let terms: Terms = terms.try_into().unwrap();
                let most = found.games.entry(terms).or_default();
                if moves.len() > most.len() {
                    *most = moves.to_vec();
                }
                found.forfeited.extend(is_forfeited.then_some(terms));
            }
        }
    }
    found
}

fn plays(terms: &Terms, key: &Key) -> bool {
    terms[8..].chunks(32).any(|it| it == key)
}

/// The moves that come after the rest of the terms, if they are signed and were not all dealt, and
/// whether a forfeit follows them.
fn game(bytes: &[u8]) -> Option<(&[u8], bool)> {
    let ([_, _, dealt, follows], rest) = bytes.split_first_chunk()?;
    let earlier_id = rest.iter().position(|&it| it < 128)? + 1;
    let bytes = &rest[earlier_id * usize::from(*follows == 1)..];
    let moves = usize::from(*bytes.first()?);
    let after = bytes
        .get(1 + moves / 128 + moves..)?
        .strip_prefix(&[1, 1])?
        .get(64..)?;
    let forfeit = after.get(1 + 64 * usize::from(*after.first()?))?;
    (moves > usize::from(*dealt)).then_some((&bytes[1 + moves / 128..][..moves], *forfeit == 1))
}

/// A game that is filed again has that day's date, which comes last, before the checksum.
fn is_same_game(key: &str, one: &str, other: &str) -> bool {
    let undated = |text| {
        let mut bytes = BASE64_STANDARD_NO_PAD.decode(text).ok()?;
        let checksum = bytes.split_off(bytes.len().checked_sub(8)?);
        let date = bytes
            .iter()
            .rev()
            .skip(1)
            .take_while(|&&it| it >= 128)
            .count()
            + 1;
        let is_sound = Sha512::digest(&bytes)[..8] == checksum;
        bytes.truncate(bytes.len().checked_sub(date)?);
        is_sound.then_some(bytes)
    };
    key.contains(":game:") && undated(one).is_some_and(|it| Some(it) == undated(other))
}
