//! A piece of a player's stored results: a version byte, then filings one after another.
//!
//! Only the last piece is ever written again, so a long history costs a new result nothing.

use super::bytes::{append, take};
use super::saved::STORAGE_VERSION;
use crate::room::Filing;

/// About three dozen games.
const FULL: usize = 8 * 1024;

pub struct Piece(Vec<u8>);

impl Default for Piece {
    fn default() -> Piece {
        Piece(vec![STORAGE_VERSION])
    }
}

impl Piece {
    /// Hands over each filing up to any damage. Returns the piece if it is sound and so can be added to.
    pub fn read(bytes: Vec<u8>, mut each: impl FnMut(Filing)) -> Option<Piece> {
        let mut rest = bytes.strip_prefix(&[STORAGE_VERSION])?;
        while !rest.is_empty() {
            each(take(&mut rest)?);
        }
        Some(Piece(bytes))
    }

    pub fn add(&mut self, filing: &Filing) {
        self.0 = append(std::mem::take(&mut self.0), filing);
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= FULL
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}
