//! What is asked of the archive, and what it answers.

use crate::formats::{Item, encode, key_of};

/// A key and its value.
pub type Entry = (String, String);

/// Pairs an answer with its job. Never reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ticket(pub u32);

#[derive(Clone, Debug)]
pub enum Job {
    /// Up to `limit` entries whose keys begin with `prefix` and come `after` a key, in order.
    Read {
        prefix: String,
        after: String,
        limit: u32,
    },
    /// All of these, or none.
    Write(Vec<Entry>),
}

/// What a job read, if anything. `None` if it failed.
pub type Answer = Option<Vec<Entry>>;

pub fn entry(item: &Item) -> Entry {
    let text = encode(item);
    (key_of(item, &text), text)
}
