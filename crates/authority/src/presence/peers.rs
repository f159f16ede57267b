//! The links that this page has, and the players behind them.

use crate::allowance::Allowance;
use crate::identity::{Key, PlayerId};
use crate::io::{LinkId, Opening};
use crate::message::{Purpose, Role, Status, Term};
use crate::timing::{LINK_UNUSED, LISTEN, Millis, PATIENCE, RoundTrip};

/// A newer link carries the traffic. One older is kept, as it may work when the server does not.
const LINKS_PER_PAGE: usize = 2;

/// One opening of the room by one player. A reload makes another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Page {
    pub id: PlayerId,
    pub session: u64,
}

pub(super) struct Link {
    pub id: LinkId,
    pub opening: Opening,
    /// Who is at the other end, once a `Hello` has proved it.
    pub page: Option<Page>,
    /// When to say `Hello` again, until then.
    pub hello_due: Millis,
    /// When it opened, until the answer to the first `Hello` has timed the round trip.
    pub opened: Option<Millis>,
    /// When a message last came on it.
    pub used: Millis,
    pub allowance: Allowance,
}

/// Another player, as known through the newest page that holds their identity.
pub struct Peer {
    pub page: Page,
    pub link: LinkId,
    /// This page reached the server before theirs.
    pub came_first: bool,
    pub key: Key,
    pub name: String,
    pub purpose: Purpose,
    pub status: Status,
    pub(super) pulse: Pulse,
}

/// Whether a peer answers.
#[derive(Default)]
pub(super) struct Pulse {
    /// When they last said anything acceptable.
    pub heard: Millis,
    pub pinged: Millis,
    /// The highest ping that they have answered.
    pub answered: u32,
    /// When an unanswered ping makes them silent. Absence counts from a ping, not from their last
    /// word, because a hidden tab answers at once but may rarely speak first.
    pub patience_ends: Option<Millis>,
    pub is_silent: bool,
    pub round_trip: RoundTrip,
    /// The ping that is being timed, and when it was sent.
    pub timed: Option<(u32, Millis)>,
}

impl Pulse {
    /// Starts the wait for a ping's answer afresh, up to what the slowest link would be allowed.
    pub fn renew_patience(&mut self, now: Millis) {
        if let (Some(ends), Some((_, asked))) = (&mut self.patience_ends, self.timed) {
            let limit = asked + RoundTrip::SLOWEST.allow(PATIENCE);
            *ends = limit.min(now + PATIENCE).max(*ends);
        }
    }
}

impl Link {
    /// When the answer to the first `Hello` would have come on a fast link, if it has not.
    pub fn answer_due(&self) -> Option<Millis> {
        self.opened
            .filter(|_| self.page.is_none())
            .map(|at| at + LISTEN)
    }
}

impl Peer {
    pub fn id(&self) -> PlayerId {
        self.page.id
    }

    pub fn is_observer(&self) -> bool {
        self.purpose == Purpose::Observer
    }

    /// The term that they claim for themselves.
    pub fn term(&self) -> Option<Term> {
        let (owner, epoch) = (self.id(), self.status.version.epoch);
        matches!(self.status.role, Role::Owning { .. }).then_some(Term { owner, epoch })
    }

    pub fn follows(&self, term: Term) -> bool {
        self.status.follows() == Some(term)
    }

    /// How long to `wait` for something from them, given how far away they are.
    pub fn allow(&self, wait: Millis) -> Millis {
        self.pulse.round_trip.allow(wait)
    }

    pub fn has_answered(&self, ping: u32) -> bool {
        self.pulse.answered >= ping
    }
}

#[derive(Default)]
pub(super) struct Peers {
    pub links: Vec<Link>,
    pub all: Vec<Peer>,
}

impl Peers {
    pub fn link(&mut self, id: LinkId) -> Option<&mut Link> {
        self.links.iter_mut().find(|link| link.id == id)
    }

    pub fn get(&self, id: PlayerId) -> Option<&Peer> {
        self.all.iter().find(|peer| peer.id() == id)
    }

    pub fn get_mut(&mut self, id: PlayerId) -> Option<&mut Peer> {
        self.all.iter_mut().find(|peer| peer.id() == id)
    }

    /// The player speaking on `link`, unless a newer page has taken their place.
    pub fn speaker(&self, link: LinkId) -> Option<PlayerId> {
        let page = self.links.iter().find(|it| it.id == link)?.page?;
        (self.get(page.id)?.page == page).then_some(page.id)
    }

    /// Oldest first.
    pub fn links_to(&self, page: Page) -> impl Iterator<Item = &Link> {
        self.links.iter().filter(move |it| it.page == Some(page))
    }

    /// The oldest link to a page that has more than it needs, unless that page still uses it.
    pub fn spare_link(&self, page: Page, now: Millis) -> Option<LinkId> {
        let mut links = self.links_to(page);
        let oldest = links.next().filter(|it| now >= it.used + LINK_UNUSED)?;
        (links.count() >= LINKS_PER_PAGE).then_some(oldest.id)
    }

    /// Removes a link, and returns the player behind it if they have another.
    pub fn remove_link(&mut self, id: LinkId) -> Option<PlayerId> {
        let index = self.links.iter().position(|link| link.id == id)?;
        let page = self.links.remove(index).page?;
        self.choose_link(page).then_some(page.id)
    }

    /// Points a player at the newest link to their page, or forgets them if none is left.
    pub fn choose_link(&mut self, page: Page) -> bool {
        let Some(index) = self.all.iter().position(|peer| peer.page == page) else {
            return false;
        };
        let Some(link) = self.links.iter().rfind(|link| link.page == Some(page)) else {
            self.all.remove(index);
            // An older page with this identity counts again, once it has said Hello anew.
            for link in &mut self.links {
                link.page.take_if(|older| older.id == page.id);
            }
            return false;
        };
        let peer = &mut self.all[index];
        (peer.link, peer.came_first) = (link.id, link.opening.came_first);
        true
    }
}
