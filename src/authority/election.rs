//! Who the owner is. Each page works that out for itself, from what the others say of themselves.
//!
//! A page is seeking an owner, following one, or owning. It starts out seeking, and goes back to
//! seeking whenever its owner goes. Arriving, migration and restoring a room are all that one path.

use std::cmp::Ordering;

use super::message::{Reign, Role, Summary};
use super::presence::{Page, Peer, Presence};
use crate::identity::PlayerId;
use crate::timing::{CONTEST, HEARSAY, HEIR_STAGGER, HEIR_WAIT, LISTEN, Millis};

/// What the election goes by.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub now: Millis,
    pub presence: &'a Presence,
    /// Of the state that this page holds.
    pub epoch: u32,
    pub summary: Summary,
    /// Someone's place in the order of joining.
    pub seniority: &'a dyn Fn(PlayerId) -> Option<usize>,
}

/// A change of role.
pub enum Outcome {
    Follow(PlayerId),
    TakeOver,
}

enum Office {
    Seeking {
        since: Millis,
        /// When to stop waiting for someone else to take over.
        heir_due: Option<Millis>,
    },
    Following {
        owner: Page,
        epoch: u32,
    },
    Owning {
        epoch: u32,
        /// Those who have followed this page since it was last away. They cannot unseat it alone.
        juniors: Vec<PlayerId>,
        /// When to yield to a rival who has outranked this page all the while.
        yield_at: Option<Millis>,
    },
}

pub struct Election {
    me: PlayerId,
    office: Office,
    last_followed: Option<PlayerId>,
    /// When this page last found that it had followed the wrong owner.
    corrected: Option<Millis>,
}

impl Election {
    pub fn new(me: PlayerId, since: Millis) -> Election {
        let heir_due = None;
        Election {
            me,
            office: Office::Seeking { since, heir_due },
            last_followed: None,
            corrected: None,
        }
    }

    /// The reign that this page follows, or holds itself.
    pub fn reign(&self) -> Option<Reign> {
        let (owner, epoch) = match self.office {
            Office::Seeking { .. } => return None,
            Office::Following { owner, epoch } => (owner.id, epoch),
            Office::Owning { epoch, .. } => (self.me, epoch),
        };
        Some(Reign { owner, epoch })
    }

    pub fn is_owner(&self) -> bool {
        matches!(self.office, Office::Owning { .. })
    }

    /// The other page that this one follows.
    pub fn followed(&self) -> Option<PlayerId> {
        match self.office {
            Office::Following { owner, .. } => Some(owner.id),
            _ => None,
        }
    }

    /// What to tell `listener`.
    pub fn role(&self, listener: Option<&Peer>, facts: Facts) -> Role {
        match self.reign() {
            None => Role::Seeking,
            Some(reign) if reign.owner != self.me => Role::Following(reign),
            Some(_) => Role::Owning {
                senior: listener.is_some_and(|peer| self.is_senior_to(peer, facts)),
            },
        }
    }

    pub fn seek(&mut self, since: Millis) {
        let heir_due = None;
        self.office = Office::Seeking { since, heir_due };
    }

    pub fn follow(&mut self, peer: &Peer) {
        let (owner, epoch) = (peer.page, peer.stance.version.epoch);
        self.office = Office::Following { owner, epoch };
        self.last_followed = Some(owner.id);
    }

    pub fn take_over(&mut self, epoch: u32) {
        let (juniors, yield_at) = (Vec::new(), None);
        self.office = Office::Owning {
            epoch,
            juniors,
            yield_at,
        };
    }

    /// This page has been asleep or offline, so what it was waiting for or entitled to is void.
    pub fn interrupt(&mut self, now: Millis) {
        match self.office {
            Office::Owning { epoch, .. } => self.take_over(epoch),
            Office::Seeking { .. } => self.seek(now),
            Office::Following { .. } => {}
        }
    }

    /// Whether the owner that this page follows has gone, stepped down or turned out to be false.
    pub fn has_lost_owner(&mut self, facts: Facts) -> bool {
        let (Office::Following { owner, .. }, Some(reign)) = (&self.office, self.reign()) else {
            return false;
        };
        let is_intact = |peer: &Peer| peer.page == *owner && peer.reign() == Some(reign);
        !facts.presence.answering().any(is_intact) || self.was_misled(reign, facts)
    }

    pub fn decide(&mut self, facts: Facts) -> Option<Outcome> {
        match self.office {
            Office::Seeking { since, heir_due } => self.look_for_owner(since, heir_due, facts),
            Office::Owning { .. } => self.defend(facts),
            Office::Following { .. } => None,
        }
    }

    pub fn deadlines(&self, presence: &Presence, note: &mut dyn FnMut(Option<Millis>)) {
        note(presence.online_since().map(|since| since + LISTEN));
        note(match self.office {
            Office::Seeking { heir_due, .. } => heir_due,
            Office::Owning { yield_at, .. } => yield_at,
            Office::Following { .. } => None,
        });
    }

    /// A newcomer follows the first claimant it hears, to join without delay. The hellos just
    /// behind may show that everyone else follows another. It changes its mind only once, or two
    /// newcomers could chase each other from owner to owner.
    fn was_misled(&mut self, reign: Reign, Facts { now, presence, .. }: Facts) -> bool {
        let is_new = |since| now < since + CONTEST && self.corrected.is_none_or(|at| at < since);
        let is_followed = |rival: &Peer| rival.reign().is_some_and(|it| presence.is_followed(it));
        let was_misled = presence.online_since().is_some_and(is_new)
            && !presence.is_followed(reign)
            && presence.answering().any(is_followed);
        if was_misled {
            self.corrected = Some(now);
        }
        was_misled
    }

    fn look_for_owner(
        &mut self,
        since: Millis,
        heir_due: Option<Millis>,
        facts: Facts,
    ) -> Option<Outcome> {
        let Facts { now, presence, .. } = facts;
        // While someone still hears an owner, the fault is between this page and that owner.
        let hears_owner = |peer: &Peer| peer.stance.follows().is_some_and(|it| it.owner != self.me);
        let is_owner_heard = presence.answering().any(hears_owner);
        let doubts_claims = is_owner_heard && now < since + HEARSAY;
        let is_credible = |&reign: &Reign| !doubts_claims || presence.is_followed(reign);
        if let Some(reign) = self.strongest_rival(facts).filter(is_credible) {
            return Some(Outcome::Follow(reign.owner));
        }
        let has_listened = presence.online_since().is_none_or(|at| now >= at + LISTEN);
        let is_sure = has_listened && !presence.is_calling_roll() && !presence.is_offline();
        let stagger = Millis::from(self.me.0[0]) * HEIR_STAGGER / 256;
        let heir_due =
            (is_sure && !is_owner_heard).then(|| heir_due.unwrap_or(now + HEIR_WAIT + stagger));
        self.office = Office::Seeking { since, heir_due };
        let has_heir = presence.answering().any(|peer| self.is_heir(peer, facts));
        (now >= heir_due? || !has_heir).then_some(Outcome::TakeOver)
    }

    /// Whether `peer` also seeks an owner, and has the better right to become it: by join order,
    /// unless one of the two has seen more of the room. Join orders from different pasts would
    /// not agree.
    fn is_heir(&self, peer: &Peer, facts: Facts) -> bool {
        let mine = (facts.seniority)(self.me);
        let is_earlier = match (facts.seniority)(peer.id()) {
            theirs if theirs.is_none() || theirs == mine => !peer.came_first,
            theirs => theirs < mine,
        };
        let theirs = (peer.stance.summary.progress, peer.stance.version.epoch);
        let mine = (facts.summary.progress, facts.epoch);
        peer.stance.role == Role::Seeking && (theirs > mine || (theirs == mine && is_earlier))
    }

    fn defend(&mut self, facts: Facts) -> Option<Outcome> {
        let Facts { now, presence, .. } = facts;
        let reign = self.reign()?;
        let rival = self.strongest_rival(facts);
        let Office::Owning {
            juniors, yield_at, ..
        } = &mut self.office
        else {
            return None;
        };
        if presence.is_calling_roll() {
            return None;
        }
        let is_member = |id| (facts.seniority)(id).is_some();
        juniors.retain(|&id| is_member(id));
        for id in presence.followers(reign).map(Peer::id) {
            if !juniors.contains(&id) && is_member(id) {
                juniors.push(id);
            }
        }
        *yield_at = rival.map(|_| yield_at.unwrap_or(now + CONTEST));
        let is_due = now >= (*yield_at)? || !presence.is_followed(reign);
        is_due.then_some(Outcome::Follow(rival?.owner))
    }

    /// The reign of the best of the owners who have a better claim than this page.
    fn strongest_rival(&self, facts: Facts) -> Option<Reign> {
        let presence = facts.presence;
        let rivals = presence.answering().filter(|it| self.beats_me(it, facts));
        let is_followed = |peer: &Peer| peer.reign().is_some_and(|it| presence.is_followed(it));
        let strength = |peer: &&Peer| {
            let stance = peer.stance;
            (
                is_followed(peer),
                Rank::of(stance.summary, stance.version.epoch),
            )
        };
        rivals.max_by_key(strength)?.reign()
    }

    /// Both sides run this comparison on the same facts, so exactly one of them yields.
    fn beats_me(&self, rival: &Peer, facts: Facts) -> bool {
        let (Some(their_reign), Role::Owning { senior }) = (rival.reign(), rival.stance.role)
        else {
            return false;
        };
        let presence = facts.presence;
        let is_followed = self.reign().is_some_and(|it| presence.is_followed(it));
        let is_senior = self.is_senior_to(rival, facts);
        // What this page knows of its own seniority counts before what the rival claims.
        let mine = (is_followed, is_senior, Rank::of(facts.summary, facts.epoch));
        let theirs = (
            presence.is_followed(their_reign),
            senior && !is_senior,
            Rank::of(rival.stance.summary, their_reign.epoch),
        );
        match theirs.cmp(&mine) {
            Ordering::Equal => !(self.is_owner() && rival.came_first),
            order => order.is_gt(),
        }
    }

    /// Whether this page has been `peer`'s owner, and has not been away since. That also covers
    /// a stranger who arrives later, who may be a follower back under a new key.
    fn is_senior_to(&self, peer: &Peer, facts: Facts) -> bool {
        let Office::Owning { juniors, .. } = &self.office else {
            return false;
        };
        let id = peer.id();
        let is_stranger = (facts.seniority)(id).is_none() && self.last_followed != Some(id);
        juniors.contains(&id) || (!juniors.is_empty() && is_stranger && peer.came_first)
    }
}

/// How much would be lost with a copy of the state. Fields compare in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    progress: [u32; 2],
    epoch: u32,
    steps: u8,
}

impl Rank {
    fn of(
        Summary {
            progress, steps, ..
        }: Summary,
        epoch: u32,
    ) -> Rank {
        Rank {
            progress,
            epoch,
            steps,
        }
    }
}
