//! What this page knows of who is there. `links` and `pings` keep it up to date.

use super::peers::{Peer, Peers};
use super::server::Server;
use crate::allowance::Allowance;
use crate::identity::{Address, PlayerId};
use crate::io::LinkId;
use crate::message::{Role, Status, Term};
use crate::replica::{Arrival, Attendance, Whereabouts};
use crate::timing::{LATE, Millis};

/// Something that presence needs sent or done.
pub enum Errand {
    Hello {
        link: LinkId,
        from: Address,
        /// Unknown until their own `Hello` has come.
        to: Option<PlayerId>,
    },
    Ping(PlayerId, u32),
    Close(LinkId),
    CheckServer,
}

/// Whom this page keeps an eye on, which follows from its role.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Watch {
    /// Everyone, for a sign of an owner.
    #[default]
    Candidates,
    Owner(PlayerId),
    /// Everyone, as their owner.
    Members,
}

/// A ping to everyone, whose answers must be in before this page may act as owner.
#[derive(Clone, Copy)]
pub(super) struct RollCall {
    pub ping: u32,
    pub since: Millis,
    /// After this, only those who are known to be slow are waited for.
    pub ends: Millis,
}

pub(super) struct Farewell {
    pub from: PlayerId,
    pub leaving: bool,
    pub at: Millis,
}

#[derive(Default)]
pub struct Presence {
    pub(super) now: Millis,
    pub(super) peers: Peers,
    pub(super) server: Server,
    pub(super) watch: Watch,
    pub(super) pings: u32,
    pub(super) roll_call: Option<RollCall>,
    pub(super) farewells: Vec<Farewell>,
    /// Until then, messages may have been sent at any time during a sleep.
    pub(super) backlog_until: Millis,
    pub(super) errands: Vec<Errand>,
}

impl Presence {
    /// Time by which this page is `late` is not counted against anyone else.
    pub fn advance(&mut self, now: Millis, late: Millis) {
        self.now = now;
        for Peer { pulse, .. } in self.peers.all.iter_mut().filter(|_| late > LATE) {
            pulse.patience_ends = pulse.patience_ends.map(|ends| ends + late);
            pulse.timed = None;
        }
        for link in self.peers.links.iter_mut().filter(|_| late > LATE) {
            link.opened = None;
        }
    }

    pub fn now(&self) -> Millis {
        self.now
    }

    pub fn take_errands(&mut self) -> Vec<Errand> {
        std::mem::take(&mut self.errands)
    }

    pub fn get(&self, id: PlayerId) -> Option<&Peer> {
        self.peers.get(id)
    }

    pub fn everyone(&self) -> &[Peer] {
        &self.peers.all
    }

    pub fn answering(&self) -> impl Iterator<Item = &Peer> {
        self.peers.all.iter().filter(|peer| !peer.pulse.is_silent)
    }

    /// Those who say, themselves, that they follow this term.
    pub fn followers(&self, term: Term) -> impl Iterator<Item = &Peer> {
        self.answering().filter(move |peer| peer.follows(term))
    }

    pub fn is_followed(&self, term: Term) -> bool {
        self.followers(term).next().is_some()
    }

    pub fn has_followers(&self, claimant: &Peer) -> bool {
        claimant.term().is_some_and(|it| self.is_followed(it))
    }

    /// Their place among those who were at the server before this page.
    pub fn arrival_of(&self, peer: &Peer) -> usize {
        let links = self.peers.links_to(peer.page);
        let places = links.filter_map(|link| self.server.place_of(link.opening.remote));
        places.min().unwrap_or(usize::MAX)
    }

    pub fn links(&self) -> impl Iterator<Item = LinkId> {
        self.peers.links.iter().map(|link| link.id)
    }

    /// Who is speaking comes from the link's `Hello`. No other message names its sender.
    pub fn speaker(&self, link: LinkId) -> Option<PlayerId> {
        self.peers.speaker(link)
    }

    /// Who is here, for the owner of this term.
    pub fn attendance(&self, term: Term) -> Attendance<'_> {
        let members = self.followers(term).filter(|peer| !peer.is_observer());
        let followers = members.map(|peer| Arrival {
            id: peer.id(),
            name: &peer.name,
            key: peer.key,
            purpose: peer.purpose,
        });
        let seekers = self
            .answering()
            .filter(|it| it.status.role == Role::Seeking);
        let farewells = self.farewells.iter().map(|said| match said.leaving {
            true => (said.from, Whereabouts::Left),
            false => (said.from, Whereabouts::Closed),
        });
        Attendance {
            followers: followers.collect(),
            seekers: seekers.map(Peer::id).collect(),
            farewells: farewells.collect(),
            has_server: self.online_since().is_some(),
            ..Attendance::default()
        }
    }

    /// When this page reached the server, if it is still there.
    pub fn online_since(&self) -> Option<Millis> {
        self.server.online_since()
    }

    pub fn has_tried_server(&self) -> bool {
        self.server.has_been_tried()
    }

    pub fn has_heard_server_since(&self, since: Millis) -> bool {
        self.server.was_heard_since(since)
    }

    pub fn check_server(&mut self) {
        self.errands.push(Errand::CheckServer);
    }

    /// Whether an owner, if there is one, would have been heard by now.
    pub fn has_heard_everyone(&self) -> bool {
        let has_listened = self.server.listens_until().is_none_or(|it| self.now >= it);
        // After a sleep, those who came meanwhile have only just been greeted.
        let is_greeting = self
            .peers
            .links
            .iter()
            .any(|it| it.answer_due().is_some_and(|due| self.now < due));
        has_listened && !is_greeting && !self.is_calling_roll() && !self.is_offline()
    }

    /// Having lost everyone and the server too, this page is the one that is cut off.
    pub fn is_offline(&self) -> bool {
        self.online_since().is_none() && self.answering().next().is_none()
    }

    pub fn has_outlasted_server(&self) -> bool {
        self.server.is_outlasted()
    }

    pub fn server(&mut self) -> &mut Server {
        &mut self.server
    }

    /// Returns them, if this is their latest word.
    pub fn on_status(&mut self, from: PlayerId, status: Status) -> Option<&Peer> {
        let peer = self.peers.get_mut(from);
        let peer = peer.filter(|peer| status.counter >= peer.status.counter)?;
        let has_switched = peer.status.follows() != status.follows();
        peer.status = status;
        let link = peer.link;
        if let Some(link) = self.peers.link(link).filter(|_| has_switched) {
            link.allowance.spend(self.now, Allowance::COSTLY);
        }
        self.get(from)
    }
}
