//! postcard, as every format here uses it.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// `bytes`, followed by `value`.
pub fn append(bytes: Vec<u8>, value: &impl Serialize) -> Vec<u8> {
    // Only a sequence of unknown length can fail, and our types have none.
    postcard::to_extend(value, bytes).unwrap_or_default()
}

/// Reads a value from the front of `bytes`, and leaves the rest there.
pub fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(value)
}
