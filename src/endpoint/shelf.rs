//! A player's results in storage, as numbered pieces.

use super::io::Device;
use super::store::pieces_prefix;
use crate::protocol::Piece;
use crate::room::{Filing, Results};

pub struct Shelf {
    prefix: String,
    /// The piece being added to, and its number.
    last: Piece,
    number: u32,
    /// The browser refused it, so it must be written again.
    is_refused: bool,
}

impl Shelf {
    /// Nothing is checked again: it was when it was stored.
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
        };
        let mut results = Results::default();
        for number in numbers {
            shelf.number = number;
            let bytes = device.read(&shelf.key()).unwrap_or_default();
            let piece = Piece::read(bytes, |filing| _ = results.file(&filing));
            // A damaged piece is left as it is, in case a later release wrote it.
            match piece.filter(|piece| !piece.is_full()) {
                Some(piece) => shelf.last = piece,
                None => shelf.start_next(),
            }
        }
        (shelf, results)
    }

    /// Returns whether everything so far has been stored. `may_retry` a refusal even with nothing new.
    pub fn add(&mut self, device: &dyn Device, filings: &[Filing], may_retry: bool) -> bool {
        if !filings.is_empty() || (self.is_refused && may_retry) {
            filings.iter().for_each(|filing| self.last.add(filing));
            self.is_refused = !device.write(&self.key(), self.last.bytes());
            if self.last.is_full() && !self.is_refused {
                self.start_next();
            }
        }
        !self.is_refused
    }

    fn start_next(&mut self) {
        (self.last, self.number) = (Piece::default(), self.number.saturating_add(1));
    }

    fn key(&self) -> String {
        [&self.prefix[..], &self.number.to_string()].concat()
    }
}
