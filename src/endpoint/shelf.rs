//! A player's results in storage, as numbered pieces.
//!
//! A long history must not hold up a join, so a page starts with the latest pieces and reads the rest
//! afterwards. Until then it is like any page that has results still to fetch.

use super::io::Device;
use super::store::pieces_prefix;
use crate::protocol::Piece;
use crate::room::{Filing, Results};

/// The latest may be nearly empty. A full one holds about 36 games.
const PIECES_AT_FIRST: usize = 2;
/// They take a few milliseconds.
const PIECES_AT_ONCE: usize = 8;

pub struct Shelf {
    prefix: String,
    /// The piece being added to, and its number.
    last: Piece,
    number: u32,
    /// The browser refused it, so it must be written again.
    is_refused: bool,
    backlog: Option<Backlog>,
}

/// Filings count in order, so the older ones are played back apart, and the later ones on top.
struct Backlog {
    unread: Vec<u32>,
    older: Results,
    later: Vec<Filing>,
}

impl Shelf {
    /// Returns the latest results. Nothing is checked again: it was when it was stored.
    pub fn load(device: &dyn Device, key: &str) -> (Shelf, Results) {
        let prefix = pieces_prefix(key);
        let mut numbers: Vec<u32> = Vec::new();
        for key in device.keys() {
            if let Some(number) = key.strip_prefix(&prefix).and_then(|it| it.parse().ok())
                && let Err(index) = numbers.binary_search(&number)
            {
                numbers.insert(index, number);
            }
        }
        let mut shelf = Shelf {
            prefix,
            last: Piece::default(),
            number: 0,
            is_refused: false,
            backlog: None,
        };
        let (unread, latest) = numbers.split_at(numbers.len().saturating_sub(PIECES_AT_FIRST));
        let (mut results, mut later) = (Results::default(), Vec::new());
        for &number in latest {
            shelf.number = number;
            let piece = read(device, &shelf.prefix, number, &mut |filing| {
                results.file(&filing);
                later.push(filing);
            });
            // A damaged piece is left as it is, in case a later release wrote it.
            match piece.filter(|piece| !piece.is_full()) {
                Some(piece) => shelf.last = piece,
                None => shelf.start_next(),
            }
        }
        shelf.backlog = (!unread.is_empty()).then(|| Backlog {
            unread: unread.to_vec(),
            older: Results::default(),
            later,
        });
        (shelf, results)
    }

    pub fn has_backlog(&self) -> bool {
        self.backlog.is_some()
    }

    /// Reads a few more pieces. After the last of them, returns all the results on the shelf.
    pub fn read_on(&mut self, device: &dyn Device) -> Option<Results> {
        let Backlog { unread, older, .. } = self.backlog.as_mut()?;
        for number in unread.drain(..PIECES_AT_ONCE.min(unread.len())) {
            read(device, &self.prefix, number, &mut |it| _ = older.file(&it));
        }
        let mut done = self.backlog.take_if(|it| it.unread.is_empty())?;
        done.later.iter().for_each(|it| _ = done.older.file(it));
        Some(done.older)
    }

    /// Returns whether everything so far has been stored. `may_retry` a refusal even with nothing new.
    pub fn add(&mut self, device: &dyn Device, filings: &[Filing], may_retry: bool) -> bool {
        if !filings.is_empty() || (self.is_refused && may_retry) {
            filings.iter().for_each(|filing| self.last.add(filing));
            if let Some(backlog) = &mut self.backlog {
                backlog.later.extend_from_slice(filings);
            }
            self.is_refused = !device.write(&key(&self.prefix, self.number), self.last.bytes());
            if self.last.is_full() && !self.is_refused {
                self.start_next();
            }
        }
        !self.is_refused
    }

    fn start_next(&mut self) {
        (self.last, self.number) = (Piece::default(), self.number.saturating_add(1));
    }
}

fn read(
    device: &dyn Device,
    prefix: &str,
    number: u32,
    each: &mut dyn FnMut(Filing),
) -> Option<Piece> {
    Piece::read(device.read(&key(prefix, number))?, each)
}

fn key(prefix: &str, number: u32) -> String {
    [prefix, &number.to_string()].concat()
}
