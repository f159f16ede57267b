//! The owner's check, before it rules on lateness or absence, that the fault is not its own.

use super::message::Term;
use super::presence::{Peer, Presence};
use super::replica::Awaited;
use crate::timing::{Millis, PATIENCE, STALLING_LIMIT};

pub struct Probe {
    pub awaited: Awaited,
    /// The first ping sent since.
    ping: u32,
    since: Millis,
}

impl Probe {
    pub fn send(awaited: Awaited, presence: &mut Presence) -> Probe {
        let since = presence.now();
        let ping = match awaited {
            Awaited::Peer(id) => presence.ping(id, PATIENCE),
            Awaited::Server => {
                presence.check_server();
                0
            }
        };
        Probe {
            awaited,
            ping,
            since,
        }
    }

    /// A peer's answer proves that the owner can hear it, and brings anything urgent that it had
    /// asked for. It counts only if the peer `is_informed` of the latest state.
    pub fn is_answered(
        &self,
        presence: &Presence,
        term: Term,
        is_informed: impl Fn(&Peer) -> bool,
    ) -> bool {
        let has_had_their_say = |peer: &Peer| {
            (peer.has_answered(self.ping) && peer.follows(term) && is_informed(peer))
                || presence.now() >= self.since + peer.allow(STALLING_LIMIT)
        };
        match self.awaited {
            Awaited::Peer(id) => {
                id == term.owner || presence.get(id).is_some_and(has_had_their_say)
            }
            Awaited::Server => presence.has_heard_server_since(self.since),
        }
    }
}
