//! A link from its opening to its closing: the `Hello` that proves who is on it, and its share of messages.

use super::peers::{Link, Page, Peer, Pulse};
use super::state::{Errand, Farewell, Presence, Watch};
use crate::allowance::Allowance;
use crate::identity::PlayerId;
use crate::io::{LinkId, Opening, Refusal};
use crate::message::Hello;
use crate::timing::{Millis, SHORT_PATIENCE};

impl Presence {
    pub fn on_opened(&mut self, id: LinkId, opening: Opening) {
        self.peers.links.push(Link {
            id,
            opening,
            page: None,
            hello_due: self.now,
            opened: Some(self.now),
            used: self.now,
            allowance: Allowance::default(),
        });
    }

    /// The server no longer sees this link, or it `has_closed`. The player may still be reachable.
    pub fn doubt(&mut self, link: LinkId, has_closed: bool) {
        let player = self.peers.all.iter().find(|peer| peer.link == link);
        let player = player.map(Peer::id);
        if has_closed {
            self.peers.remove_link(link);
        }
        if let Some(player) = player {
            self.ping(player, SHORT_PATIENCE);
        }
    }

    /// Counts a message against its link's share.
    pub fn charge<R>(&mut self, link: LinkId, cost: Millis) -> Result<(), Refusal<R>> {
        // The owner speaks for the whole room, so one person's share would not do for it.
        let is_exempt = self.speaker(link).map(Watch::Owner) == Some(self.watch)
            || self.now < self.backlog_until;
        let link = self.peers.link(link).ok_or(Refusal::Stranger)?;
        link.used = self.now;
        let is_affordable = is_exempt || link.allowance.spend(self.now, cost);
        is_affordable.then_some(()).ok_or(Refusal::Flooding)
    }

    /// Returns the page that the `Hello` proves to be at the other end.
    pub fn identify<R>(
        &mut self,
        id: LinkId,
        hello: &Hello,
        room: &str,
    ) -> Result<Page, Refusal<R>> {
        let link = self.peers.link(id).ok_or(Refusal::Stranger)?;
        if let Some(page) = link.page {
            return Ok(page);
        }
        if !link.allowance.spend(self.now, Allowance::COSTLY) {
            return Err(Refusal::Flooding);
        }
        let id = hello.proof.verify(room, link.opening.remote, hello.session);
        let (id, session) = (id.ok_or(Refusal::BadProof)?, hello.session);
        self.server.on_accounted_for(link.opening.remote);
        Ok(*link.page.insert(Page { id, session }))
    }

    /// Takes `page` for its player, unless a newer page has them.
    pub fn meet(&mut self, link: LinkId, page: Page, hello: Hello) {
        if self
            .get(page.id)
            .is_none_or(|it| it.page.session < page.session)
        {
            self.farewells.retain(|farewell| farewell.from != page.id);
            self.peers.all.retain(|peer| peer.id() != page.id);
            self.peers.all.push(Peer {
                page,
                link,
                came_first: false,
                key: hello.proof.key,
                name: hello.name,
                purpose: hello.purpose,
                status: hello.status,
                pulse: Pulse {
                    heard: self.now,
                    pinged: self.now,
                    ..Pulse::default()
                },
            });
        }
        self.peers.choose_link(page);
        let opened = self
            .peers
            .link(link)
            .and_then(|it| it.opened.take_if(|_| !hello.wants_reply));
        while let Some(spare) = self.peers.spare_link(page, self.now) {
            self.close(spare);
        }
        if let Some(peer) = self.peers.get_mut(page.id).filter(|it| it.page == page) {
            // Pings sent on a link that has since died must not count against them.
            (peer.pulse.patience_ends, peer.pulse.is_silent) = (None, false);
            if let Some(at) = opened {
                peer.pulse.round_trip.measure(self.now - at);
            }
        }
    }

    pub fn greet(&mut self, id: LinkId) {
        if let Some(link) = self.peers.link(id) {
            let (from, to) = (link.opening.local, link.page.map(|page| page.id));
            self.errands.push(Errand::Hello { link: id, from, to });
        }
    }

    pub fn on_goodbye(&mut self, from: PlayerId, leaving: bool) {
        while let Some(peer) = self.get(from) {
            self.close(peer.link);
        }
        // The server tells of a page that closes within moments, if it can.
        self.server.set_outlasted(true);
        let at = self.now;
        self.farewells.push(Farewell { from, leaving, at });
    }

    fn close(&mut self, link: LinkId) {
        self.peers.remove_link(link);
        self.errands.push(Errand::Close(link));
    }
}
