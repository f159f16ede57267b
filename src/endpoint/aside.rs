//! What passes between pages with no ruling from the owner: past results, which prove themselves,
//! and reactions and invitations, which change nothing.

use crate::authority::{Authority, Connection, LinkId, Peer, Refusal, Reign};
use crate::identity::PlayerId;
use crate::protocol::Packet;
use crate::room::{self, Coverage, History, Limits, Named, Reaction, Source, Venue};
use crate::timing::{HISTORY_PATIENCE, Millis};

pub type Outgoing = (LinkId, Packet);

pub struct Asides {
    history: History,
    /// While this page is live.
    fetching_under: Option<Reign>,
    /// The latest: who sent it, and the group's host.
    pub invitation: Option<(Named, PlayerId)>,
}

impl Asides {
    pub fn new(limits: Limits) -> Asides {
        Asides {
            history: History::new(limits),
            fetching_under: None,
            invitation: None,
        }
    }

    pub fn coverage(&self) -> Coverage {
        self.history.coverage()
    }

    pub fn react(authority: &mut Authority<dyn Venue>, reaction: Reaction) -> Vec<Outgoing> {
        let room = authority.replica_mut().room_mut();
        let is_shown = room.react(room.me(), reaction);
        let peers = authority.peers().filter(|_| is_shown);
        peers
            .map(|peer| (peer.link, Packet::Reaction(reaction)))
            .collect()
    }

    /// Results go by way of the owner.
    pub fn poll(&mut self, now: Millis, authority: &Authority<dyn Venue>) -> Option<Outgoing> {
        let room = authority.replica().room();
        let is_live = authority.connection() == Connection::Live;
        let reign = authority.reign().filter(|_| is_live);
        let owner = reign.map_or(room.me(), |reign| reign.owner);
        if std::mem::replace(&mut self.fetching_under, reign) != reign {
            self.history.start_again();
        }
        self.history.reconsider(&room.state().table.testimony);
        let is_source = |peer: &&Peer| {
            let is_follower = peer.stance.follows().is_some_and(|it| it.owner == owner);
            is_live
                && !peer.is_mirror()
                && (peer.id() == owner || (owner == room.me() && is_follower))
        };
        let sources = authority.peers().filter(is_source).map(|peer| Source {
            id: peer.id(),
            digest: peer.stance.summary.digest,
            patience: peer.allow(HISTORY_PATIENCE),
        });
        let (id, want) = self.history.poll(now, room.results(), sources)?;
        let peer = authority.peers().find(|peer| peer.id() == id)?;
        Some((peer.link, Packet::History(Box::new(want))))
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.history.deadline()
    }

    /// Returns the answer, if one is owed.
    pub fn receive(
        &mut self,
        authority: &mut Authority<dyn Venue>,
        link: LinkId,
        packet: Packet,
    ) -> Result<Option<Outgoing>, Refusal<room::Refusal>> {
        let from = authority.admit(link)?;
        let venue = authority.replica_mut();
        let answer = match packet {
            Packet::History(exchange) => self.history.receive(from, *exchange, venue),
            Packet::Reaction(reaction) if venue.room_mut().react(from, reaction) => Ok(None),
            Packet::Invitation(host)
                if venue.room().state().member(from).is_some()
                    && !venue.room().state().roster.is_tournament =>
            {
                self.invitation = Some((venue.room().state().named(from), host));
                Ok(None)
            }
            _ => Err(room::Refusal::NotNow),
        };
        Ok(answer
            .map_err(Refusal::Rule)?
            .map(|it| (link, Packet::History(Box::new(it)))))
    }

    /// Forgets those who have gone.
    pub fn tidy(&mut self, authority: &Authority<dyn Venue>) {
        self.history
            .keep(|id| authority.peers().any(|peer| peer.id() == id));
    }
}
