//! What passes between pages with no ruling from the owner: past results, which prove themselves,
//! and reactions and notices, which change nothing.

use noughts_authority::timing::Millis;
use noughts_authority::{Connection, LinkId, Node, Peer, Refusal, Term};

use super::notices::Notices;
use crate::protocol::Packet;
use crate::room::{Coverage, History, Limits, SharedRoom, Source};
use crate::table;
use crate::table::Reaction;
use crate::timing::HISTORY_PATIENCE;

pub type Outgoing = (LinkId, Packet);

pub struct SideChannel {
    history: History,
    /// While this page is live.
    fetching_under: Option<(Term, u32)>,
    pub notices: Notices,
}

impl SideChannel {
    pub fn new(limits: Limits) -> SideChannel {
        SideChannel {
            history: History::new(limits),
            fetching_under: None,
            notices: Notices::default(),
        }
    }

    pub fn coverage(&self) -> Coverage {
        self.history.coverage()
    }

    pub fn react(node: &mut Node<dyn SharedRoom>, reaction: Reaction) -> Vec<Outgoing> {
        let room = node.replica_mut().room_mut();
        let is_shown = room.react(room.me(), reaction);
        let peers = node.peers().filter(|_| is_shown);
        peers
            .map(|peer| (peer.link, Packet::Reaction(reaction)))
            .collect()
    }

    /// Results go by way of the owner.
    pub fn poll(&mut self, now: Millis, node: &Node<dyn SharedRoom>) -> Option<Outgoing> {
        let room = node.replica().room();
        let is_live = node.connection() == Connection::Live;
        let term = node.term().filter(|_| is_live);
        let owner = term.map_or(room.me(), |term| term.owner);
        let under = term.map(|term| (term, node.replica().era()));
        if std::mem::replace(&mut self.fetching_under, under) != under {
            self.history.start_again();
        }
        self.history.reconsider(&room.state().table.attestation);
        let is_source = |peer: &&Peer| {
            let is_follower = peer.status.follows().is_some_and(|it| it.owner == owner);
            is_live
                && !peer.is_observer()
                && (peer.id() == owner || (owner == room.me() && is_follower))
        };
        let sources = node.peers().filter(is_source).map(|peer| Source {
            id: peer.id(),
            digest: peer.status.summary.digest,
            patience: peer.allow(HISTORY_PATIENCE),
        });
        let (id, want) = self.history.poll(now, room.results(), sources)?;
        let peer = node.peers().find(|peer| peer.id() == id)?;
        Some((peer.link, Packet::History(Box::new(want))))
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.history.deadline()
    }

    /// Returns the answer, if one is owed.
    pub fn receive(
        &mut self,
        now: Millis,
        node: &mut Node<dyn SharedRoom>,
        link: LinkId,
        packet: Packet,
    ) -> Result<Option<Outgoing>, Refusal<table::Refusal>> {
        let from = node.admit(link)?;
        let shared = node.replica_mut();
        let answer = match packet {
            Packet::History(exchange) => self.history.receive(from, *exchange, shared),
            Packet::Reaction(reaction) if shared.room_mut().react(from, reaction) => Ok(None),
            packet => (self.notices.receive(now, from, packet, shared.room_mut())).map(|()| None),
        };
        Ok(answer
            .map_err(Refusal::Rule)?
            .map(|it| (link, Packet::History(Box::new(it)))))
    }

    /// Forgets those who have gone.
    pub fn tidy(&mut self, node: &Node<dyn SharedRoom>) {
        self.notices.tidy(node);
        self.history
            .keep(|id| node.peers().any(|peer| peer.id() == id));
    }
}
