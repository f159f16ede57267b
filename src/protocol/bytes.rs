//! postcard, as every format here uses it.

use serde::Serialize;

/// `bytes`, followed by `value`.
pub fn append(bytes: Vec<u8>, value: &impl Serialize) -> Vec<u8> {
    // Only a sequence of unknown length can fail, and our types have none.
    postcard::to_extend(value, bytes).unwrap_or_default()
}
