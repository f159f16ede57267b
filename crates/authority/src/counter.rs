//! Counters that wrap round, as in RFC 1982, so that nobody can run one to its end.

/// How far ahead a counter can be and still be taken for later.
const REACH: u32 = 1 << 30;

/// ```
/// use noughts_authority::counter::is_later;
///
/// assert!(is_later(2, 1) && is_later(0, u32::MAX));
/// assert!(!is_later(1, 1) && !is_later(u32::MAX, 1));
/// ```
pub fn is_later(counter: u32, than: u32) -> bool {
    (1..REACH).contains(&counter.wrapping_sub(than))
}

/// `ours` if it is later than the one that is `agreed`, and otherwise that.
pub fn latest(ours: u32, agreed: u32) -> u32 {
    if is_later(ours, agreed) { ours } else { agreed }
}
