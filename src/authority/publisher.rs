//! The owner's notes on what each follower has been sent, and so on what to send it next.

use super::message::Version;
use super::presence::{Page, Peer};
use crate::timing::{Millis, STATE_OVERDUE};

struct Sent {
    to: Page,
    seq: u32,
    at: Millis,
    /// When they were last sent everything. `None` if they were told that there is no place.
    whole_at: Option<Millis>,
}

/// What a follower lacks.
pub enum Lack {
    Nothing,
    /// Only the changes since the last round.
    Changes,
    Everything,
}

pub struct Publisher<Change> {
    sent: Vec<Sent>,
    changes: Vec<(Version, Change)>,
}

impl<Change> Publisher<Change> {
    pub fn new() -> Self {
        let (sent, changes) = (Vec::new(), Vec::new());
        Publisher { sent, changes }
    }

    pub fn add(&mut self, version: Version, change: Change) {
        self.changes.push((version, change));
    }

    pub fn changes(&self) -> &[(Version, Change)] {
        &self.changes
    }

    /// What `follower` lacks of version `seq`. It is taken to have been sent that.
    pub fn serve(&mut self, follower: &Peer, has_place: bool, seq: u32, now: Millis) -> Lack {
        let to = follower.page;
        let before = seq.checked_sub(self.changes.len() as u32);
        match self.sent.iter_mut().find(|sent| sent.to == to) {
            Some(sent) if sent.seq == seq => return Lack::Nothing,
            Some(sent)
                if Some(sent.seq) == before
                    && sent.whole_at.is_some()
                    && has_place
                    && !follower.is_legacy =>
            {
                (sent.seq, sent.at) = (seq, now);
                return Lack::Changes;
            }
            _ => self.sent.retain(|sent| sent.to != to),
        }
        let (at, whole_at) = (now, has_place.then_some(now));
        self.sent.push(Sent {
            to,
            seq,
            at,
            whole_at,
        });
        Lack::Everything
    }

    /// Forgets what was sent to a peer whose stance shows that it never arrived.
    pub fn on_stance(&mut self, peer: &Peer, now: Millis) {
        let is_lost = |sent: &Sent| {
            let at = match peer.stance.version.seq {
                seq if seq == sent.seq => return false,
                0 => sent.whole_at.unwrap_or(sent.at),
                _ => sent.at,
            };
            now >= at + peer.allow(STATE_OVERDUE)
        };
        self.sent.retain(|it| it.to != peer.page || !is_lost(it));
    }

    /// Ends a round, and forgets those who no longer follow.
    pub fn finish(&mut self, is_following: impl Fn(Page) -> bool) {
        self.changes.clear();
        self.sent.retain(|sent| is_following(sent.to));
    }
}
