//! The links that this page has, the players behind them, and whether they answer.

use super::{LinkId, Millis};
use crate::identity::{Address, Name, PlayerId};
use crate::protocol::{Role, Stance};

/// A newer link carries the traffic. One older is kept, as it may work when the server does not.
const LINKS_PER_PAGE: usize = 2;
const UNUSED_AFTER: Millis = 5_000;

/// One connection to another page.
pub(super) struct Link {
    pub id: LinkId,
    pub local: Address,
    pub remote: Address,
    /// This page reached the server before the other did.
    pub came_first: bool,
    /// The player and session, once a `Hello` has proved them.
    pub who: Option<(PlayerId, u64)>,
    /// When to say `Hello` again, while `who` is unknown.
    pub hello_due: Millis,
    /// When a packet last came on it.
    pub used: Millis,
    pub speaks_newer_version: bool,
    pub allowance: Allowance,
}

/// Another player, as known through the newest page that holds their identity.
pub(super) struct Peer {
    pub id: PlayerId,
    pub session: u64,
    pub link: LinkId,
    pub came_first: bool,
    pub name: Name,
    pub stance: Stance,
    /// When they last said anything acceptable.
    pub heard: Millis,
    pub pinged: Millis,
    /// The highest ping that they have answered.
    pub answered: u32,
    /// When an unanswered ping makes them silent. Absence counts from a ping, not from their last
    /// word, because a hidden tab answers at once but may rarely speak first.
    pub patience_ends: Option<Millis>,
    pub is_silent: bool,
    /// When this page, as owner, last sent them the state.
    pub told: Option<Millis>,
    pub needs_state: bool,
}

impl Peer {
    /// Whom they follow, and in which epoch.
    pub fn follows(&self) -> Option<(PlayerId, u32)> {
        match self.stance.role {
            Role::Following { owner, epoch } => Some((owner, epoch)),
            _ => None,
        }
    }

    /// Themselves and their epoch, if they claim to be the owner.
    pub fn reign(&self) -> Option<(PlayerId, u32)> {
        matches!(self.stance.role, Role::Owning { .. }).then_some((self.id, self.stance.rank.epoch))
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
        self.all.iter().find(|peer| peer.id == id)
    }

    pub fn get_mut(&mut self, id: PlayerId) -> Option<&mut Peer> {
        self.all.iter_mut().find(|peer| peer.id == id)
    }

    pub fn answering(&self) -> impl Iterator<Item = &Peer> {
        self.all.iter().filter(|peer| !peer.is_silent)
    }

    /// Whether some other peer says, itself, that it follows this reign.
    pub fn is_followed(&self, reign: (PlayerId, u32)) -> bool {
        self.answering().any(|peer| peer.follows() == Some(reign))
    }

    /// The player speaking on `link`, unless a newer page has taken their place.
    pub fn speaker(&self, link: LinkId) -> Option<PlayerId> {
        let (id, session) = self.links.iter().find(|l| l.id == link)?.who?;
        (self.get(id)?.session == session).then_some(id)
    }

    /// The links to one page, oldest first.
    pub fn links_to(&self, page: (PlayerId, u64)) -> Vec<LinkId> {
        let links = self.links.iter().filter(|link| link.who == Some(page));
        links.map(|link| link.id).collect()
    }

    /// The oldest link to a page that has more than it needs, unless that page still uses it.
    pub fn spare_link(&self, page: (PlayerId, u64), now: Millis) -> Option<LinkId> {
        let mut links = self.links.iter().filter(|link| link.who == Some(page));
        let oldest = links
            .next()
            .filter(|link| now >= link.used + UNUSED_AFTER)?;
        (links.count() >= LINKS_PER_PAGE).then_some(oldest.id)
    }

    /// Removes a link, and returns the player behind it if they have another.
    pub fn remove_link(&mut self, id: LinkId) -> Option<PlayerId> {
        let index = self.links.iter().position(|link| link.id == id)?;
        let (player, session) = self.links.remove(index).who?;
        self.choose_link((player, session)).then_some(player)
    }

    /// Points a player at the newest link to their page, or forgets them if none is left.
    pub fn choose_link(&mut self, page: (PlayerId, u64)) -> bool {
        let Some(index) = self.all.iter().position(|p| (p.id, p.session) == page) else {
            return false;
        };
        let Some(link) = self.links.iter().rfind(|link| link.who == Some(page)) else {
            self.all.remove(index);
            // An older page with this identity counts again, once it has said Hello anew.
            for link in &mut self.links {
                link.who = link.who.filter(|&(id, _)| id != page.0);
            }
            return false;
        };
        let peer = &mut self.all[index];
        (peer.link, peer.came_first) = (link.id, link.came_first);
        true
    }
}

/// Each link's share of this page's attention. Work is charged in milliseconds, which time pays
/// off, so a flood is dropped unread for as long as it lasts.
#[derive(Default)]
pub(super) struct Allowance {
    paid_off_at: Millis,
}

impl Allowance {
    /// 40 a second.
    pub const PACKET: Millis = 25;
    /// For what costs a signature check or makes the owner tell everyone: 2.5 a second.
    pub const COSTLY: Millis = 400;
    /// Room for a flurry of taps, or for what a stalled path delivers all at once.
    const BURST: Millis = 10_000;
    /// How long a flood stays cut off after it stops.
    const PENALTY: Millis = 2_000;

    /// Charges `cost`, and says whether the link is still within its share.
    pub fn spend(&mut self, now: Millis, cost: Millis) -> bool {
        let limit = now + Allowance::BURST;
        self.paid_off_at = (self.paid_off_at.max(now) + cost).min(limit + Allowance::PENALTY);
        self.paid_off_at <= limit
    }

    pub fn refund(&mut self, cost: Millis) {
        self.paid_off_at = self.paid_off_at.saturating_sub(cost);
    }
}
