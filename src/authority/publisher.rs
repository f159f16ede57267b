//! The owner's notes on what each follower has been sent.

use super::presence::{Page, Peer};
use crate::timing::{Millis, PING_EVERY};

struct Sent {
    to: Page,
    seq: u32,
    at: Millis,
}

#[derive(Default)]
pub struct Publisher {
    sent: Vec<Sent>,
}

impl Publisher {
    /// Notes that `follower` is being sent version `seq`, and returns the one sent to it before.
    pub fn note(&mut self, follower: &Peer, seq: u32, at: Millis) -> Option<u32> {
        let to = follower.page;
        let before = self.last_sent(follower);
        self.sent.retain(|sent| sent.to.id != to.id);
        self.sent.push(Sent { to, seq, at });
        before
    }

    pub fn last_sent(&self, follower: &Peer) -> Option<u32> {
        let sent = self.sent.iter().find(|sent| sent.to == follower.page);
        sent.map(|sent| sent.seq)
    }

    /// Forgets what was sent to a peer whose stance shows that it never arrived.
    pub fn on_stance(&mut self, peer: &Peer, now: Millis) {
        // A state may still be on its way, so give it a moment.
        let is_lost =
            |sent: &Sent| peer.stance.version.seq != sent.seq && now >= sent.at + PING_EVERY / 2;
        self.sent.retain(|it| it.to != peer.page || !is_lost(it));
    }

    /// Forgets those who no longer follow.
    pub fn keep(&mut self, is_following: impl Fn(Page) -> bool) {
        self.sent.retain(|sent| is_following(sent.to));
    }
}
