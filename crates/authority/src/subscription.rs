//! A follower's notes on what it has had from its owner, and so on what it can take next.

use super::io::Refusal;

#[derive(Clone, Copy, Default, PartialEq)]
enum Had {
    #[default]
    Nothing,
    State,
    /// Word that there is no place.
    Full,
}

#[derive(Default)]
pub struct Subscription {
    had: Had,
    /// Anything older than this has been overtaken.
    next_seq: u32,
}

impl Subscription {
    pub fn from(next_seq: u32) -> Subscription {
        let had = Had::Nothing;
        Subscription { had, next_seq }
    }

    pub fn has_state(&self) -> bool {
        self.had == Had::State
    }

    pub fn is_full(&self) -> bool {
        self.had == Had::Full
    }

    /// A change counts only on top of the one before it. A whole state needs only to be news.
    pub fn admit<R>(&self, seq: u32, is_whole: bool) -> Result<(), Refusal<R>> {
        if seq < self.next_seq {
            Err(Refusal::Stale)
        } else if is_whole || (seq == self.next_seq && self.has_state()) {
            Ok(())
        } else {
            Err(Refusal::OutOfOrder)
        }
    }

    pub fn on_applied(&mut self, seq: u32) {
        (self.had, self.next_seq) = (Had::State, seq.saturating_add(1));
    }

    pub fn on_full(&mut self, seq: u32) {
        (self.had, self.next_seq) = (Had::Full, seq);
    }
}
