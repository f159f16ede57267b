//! The owner's notes on what each follower has been sent, and so on what to send it next.

use super::message::Version;
use super::presence::{Page, Peer};
use crate::timing::{Millis, STATE_OVERDUE};

struct Sent {
    to: Page,
    /// The owner's version that they have been brought up to.
    seq: u32,
    /// What they know it as. Changes that do not concern them go unnumbered, so they see no gap.
    known_as: u32,
    at: Millis,
    /// When they were last sent everything. `None` if they were told that there is no place.
    whole_at: Option<Millis>,
}

/// What a follower lacks.
pub enum Lack<Change> {
    /// Of those made since the last round, and often none.
    Changes(Vec<(Version, Change)>),
    Everything,
}

pub struct Publisher<Change> {
    sent: Vec<Sent>,
    changes: Vec<Change>,
}

impl<Change> Publisher<Change> {
    pub fn new() -> Self {
        let (sent, changes) = (Vec::new(), Vec::new());
        Publisher { sent, changes }
    }

    pub fn add(&mut self, change: Change) {
        self.changes.push(change);
    }

    /// What `follower` lacks of `version`, given its `share` of each change. It is taken to have
    /// been sent that.
    pub fn serve(
        &mut self,
        follower: &Peer,
        has_place: bool,
        Version { epoch, seq }: Version,
        now: Millis,
        share: impl Fn(&Change) -> Option<Change>,
    ) -> Lack<Change> {
        let to = follower.page;
        let before = seq.checked_sub(self.changes.len() as u32);
        match self.sent.iter_mut().find(|sent| sent.to == to) {
            Some(sent)
                if sent.whole_at.is_some() == has_place && (sent.seq == seq || !has_place) =>
            {
                return Lack::Changes(Vec::new());
            }
            Some(sent) if Some(sent.seq) == before && sent.whole_at.is_some() && has_place => {
                sent.seq = seq;
                let number = |change| {
                    (sent.known_as, sent.at) = (sent.known_as + 1, now);
                    (
                        Version {
                            epoch,
                            seq: sent.known_as,
                        },
                        change,
                    )
                };
                return Lack::Changes(self.changes.iter().filter_map(share).map(number).collect());
            }
            _ => self.sent.retain(|sent| sent.to != to),
        }
        self.sent.push(Sent {
            to,
            seq,
            known_as: seq,
            at: now,
            whole_at: has_place.then_some(now),
        });
        Lack::Everything
    }

    /// Whether their status shows that they hold all that concerns them of version `seq`.
    pub fn is_informed(&self, peer: &Peer, seq: u32) -> bool {
        let held = (peer.page, seq, peer.status.version.seq);
        self.sent
            .iter()
            .any(|sent| (sent.to, sent.seq, sent.known_as) == held)
    }

    /// Forgets what was sent to a peer whose status shows that it never arrived.
    pub fn on_status(&mut self, peer: &Peer, now: Millis) {
        let is_lost = |sent: &Sent| {
            let at = match peer.status.version.seq {
                seq if seq == sent.known_as => return false,
                0 => sent.whole_at.unwrap_or(sent.at),
                _ => sent.at,
            };
            now >= at + peer.allow(STATE_OVERDUE)
        };
        self.sent.retain(|it| it.to != peer.page || !is_lost(it));
    }

    /// Ends a round, and forgets any but these `followers`, who have all been served.
    pub fn finish(&mut self, followers: &[&Peer]) {
        self.changes.clear();
        if self.sent.len() > followers.len() {
            self.sent
                .retain(|sent| followers.iter().any(|it| it.page == sent.to));
        }
    }
}
