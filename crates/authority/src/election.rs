//! Who the owner is. Each page works that out for itself, from what the others say of themselves.
//!
//! A page is seeking an owner, following one, or owning. It starts out seeking, and goes back to
//! seeking whenever its owner goes. This decides only who orders requests: whatever a page knows
//! that the winner does not, it offers afterwards.

use super::message::{PastOwners, Role, Status, Term};
use super::presence::{Page, Peer, Presence};
use super::split_brain::Claim;
use crate::identity::PlayerId;
use crate::timing::{CONTEST, HEARSAY, HEIR_STAGGER, HEIR_WAIT, Millis};

/// What the election goes by.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub now: Millis,
    pub presence: &'a Presence,
    /// This page's own, but for its role.
    pub status: &'a dyn Fn() -> Status,
    /// Someone's place in the order of joining.
    pub seniority: &'a dyn Fn(PlayerId) -> Option<usize>,
    pub may_own: bool,
}

/// A change of role.
pub enum Outcome {
    Follow(PlayerId),
    TakeOver,
}

enum Office {
    Seeking {
        since: Millis,
    },
    Following {
        owner: Page,
        epoch: u32,
        /// When this page chose, unless that was already a change of mind.
        chose_at: Option<Millis>,
    },
    Owning {
        epoch: u32,
        /// The pages that have followed this one since it was last away.
        juniors: Vec<Page>,
        was_away: bool,
    },
}

/// A wait for an heir to take over, or before yielding to a rival.
#[derive(Clone, Copy)]
struct Wait {
    since: Millis,
    ends: Millis,
}

pub struct Election {
    me: PlayerId,
    office: Office,
    wait: Option<Wait>,
    /// The page and epoch of each player's last term that this page followed, if only for a moment.
    ever_followed: Vec<(Page, u32)>,
    /// The owners that it has lost, rather than chosen by mistake.
    past_owners: PastOwners,
    /// The last of those, or whoever owned the room when this player was last in it.
    familiar: Option<PlayerId>,
    is_changing_mind: bool,
}

impl Election {
    pub fn new(me: PlayerId, since: Millis, familiar: Option<PlayerId>) -> Election {
        Election {
            me,
            office: Office::Seeking { since },
            wait: None,
            ever_followed: Vec::new(),
            past_owners: PastOwners::default(),
            familiar,
            is_changing_mind: false,
        }
    }

    /// The term that this page follows, or holds itself.
    pub fn term(&self) -> Option<Term> {
        let (owner, epoch) = match self.office {
            Office::Seeking { .. } => return None,
            Office::Following { owner, epoch, .. } => (owner.id, epoch),
            Office::Owning { epoch, .. } => (self.me, epoch),
        };
        Some(Term { owner, epoch })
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
    pub fn status(&self, listener: Option<&Peer>, facts: Facts) -> Status {
        let role = match self.term() {
            None => Role::Seeking,
            Some(term) if term.owner != self.me => Role::Following(term),
            Some(_) => Role::Owning {
                senior: listener.is_some_and(|peer| self.is_senior_to(peer)),
            },
        };
        let past_owners = self.past_owners;
        Status {
            role,
            past_owners,
            ..(facts.status)()
        }
    }

    pub fn follow(&mut self, peer: &Peer, now: Millis) {
        let (owner, epoch) = (peer.page, peer.status.version.epoch);
        let chose_at = (!self.is_changing_mind).then_some(now);
        self.ever_followed.retain(|(page, _)| page.id != owner.id);
        self.ever_followed.push((owner, epoch));
        self.enter(Office::Following {
            owner,
            epoch,
            chose_at,
        });
    }

    pub fn take_over(&mut self, epoch: u32, was_away: bool) {
        let juniors = Vec::new();
        self.enter(Office::Owning {
            epoch,
            juniors,
            was_away,
        });
    }

    /// This page has been asleep or offline, so what it was waiting for or entitled to is void.
    pub fn interrupt(&mut self, since: Millis) {
        match self.office {
            Office::Owning { epoch, .. } => self.take_over(epoch, true),
            Office::Seeking { .. } => self.enter(Office::Seeking { since }),
            Office::Following { .. } => {}
        }
    }

    /// Goes back to seeking if the owner has gone, stepped down or turned out to be false, and
    /// returns whether it did.
    pub fn review_owner(&mut self, facts: Facts) -> bool {
        let Office::Following {
            owner, chose_at, ..
        } = self.office
        else {
            return false;
        };
        let is_intact = |peer: &&Peer| peer.page == owner && peer.term() == self.term();
        let intact = facts.presence.answering().find(is_intact);
        match intact {
            Some(owner) if !chose_at.is_some_and(|at| self.was_misled(owner, at, facts)) => {
                return false;
            }
            Some(_) => {}
            None => {
                self.past_owners.add(owner.id);
                self.familiar = Some(owner.id);
            }
        }
        self.enter(Office::Seeking { since: facts.now });
        self.is_changing_mind = intact.is_some();
        true
    }

    pub fn decide(&mut self, facts: Facts) -> Option<Outcome> {
        match self.office {
            Office::Seeking { since } => self.look_for_owner(since, facts),
            Office::Owning { .. } => self.defend(facts),
            Office::Following { .. } => None,
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.wait.map(|wait| wait.ends)
    }

    fn enter(&mut self, office: Office) {
        (self.office, self.wait, self.is_changing_mind) = (office, None, false);
    }

    /// Whether there has been a reason to wait, without a break, for as long as it calls for.
    fn has_waited(&mut self, length: Option<Millis>, now: Millis) -> bool {
        let since = self.wait.map_or(now, |wait| wait.since);
        self.wait = length.map(|length| Wait {
            since,
            ends: since + length,
        });
        self.wait.is_some_and(|wait| now >= wait.ends)
    }

    /// A page follows the first claimant that it hears, to join without delay. The hellos just
    /// behind may bring a likelier one. It changes its mind only once, or two newcomers could
    /// chase each other from owner to owner.
    fn was_misled(&self, owner: &Peer, chose_at: Millis, facts: Facts) -> bool {
        let Facts { now, presence, .. } = facts;
        facts.presence.answering().any(|rival| {
            now < chose_at + rival.allow(CONTEST)
                && self.beats_me(rival, facts)
                && self.likelihood(rival, presence) > self.likelihood(owner, presence)
        })
    }

    fn look_for_owner(&mut self, since: Millis, facts: Facts) -> Option<Outcome> {
        let Facts { now, presence, .. } = facts;
        // While someone still hears an owner, the fault is between this page and that owner.
        let hears_owner = |peer: &Peer| peer.status.follows().is_some_and(|it| it.owner != self.me);
        let is_owner_heard = facts.presence.answering().any(hears_owner);
        let doubts_claims = is_owner_heard && now < since + HEARSAY;
        let is_credible = |rival: &&Peer| !doubts_claims || presence.has_followers(rival);
        if let Some(rival) = self.strongest_rival(facts).filter(is_credible) {
            return Some(Outcome::Follow(rival.id()));
        }
        let heir = facts
            .presence
            .answering()
            .find(|peer| self.is_heir(peer, facts));
        let stagger = Millis::from(self.me.0[0]) * HEIR_STAGGER / 256;
        let wait = heir.map_or(0, |heir| heir.allow(HEIR_WAIT + stagger));
        let is_sure = facts.may_own && presence.has_heard_everyone() && !is_owner_heard;
        self.has_waited(is_sure.then_some(wait), now)
            .then_some(Outcome::TakeOver)
    }

    /// Whether `peer` also seeks an owner, and joined earlier.
    fn is_heir(&self, peer: &Peer, facts: Facts) -> bool {
        let mine = (facts.seniority)(self.me);
        peer.status.role == Role::Seeking
            && !peer.is_observer()
            && match (facts.seniority)(peer.id()) {
                theirs if theirs.is_none() || theirs == mine => !peer.came_first,
                theirs => theirs < mine,
            }
    }

    fn defend(&mut self, facts: Facts) -> Option<Outcome> {
        let Facts { now, presence, .. } = facts;
        let term = self.term().filter(|_| !presence.is_calling_roll())?;
        let rival = self.strongest_rival(facts);
        let Office::Owning {
            juniors, was_away, ..
        } = &mut self.office
        else {
            return None;
        };
        for follower in presence.followers(term) {
            if !juniors.contains(&follower.page) {
                juniors.retain(|it| it.id != follower.id() && (facts.seniority)(it.id).is_some());
                juniors.push(follower.page);
                *was_away = false;
            }
        }
        let has_no_stake = |rival: &Peer| {
            !presence.is_followed(term) && (*was_away || (juniors.is_empty() && !rival.came_first))
        };
        let wait = rival.map(|rival| {
            if has_no_stake(rival) {
                0
            } else {
                rival.allow(CONTEST)
            }
        });
        let is_due = self.has_waited(wait, now);
        is_due.then_some(Outcome::Follow(rival?.id()))
    }

    /// The likeliest of the owners who have a better claim than this page.
    fn strongest_rival<'a>(&self, facts: Facts<'a>) -> Option<&'a Peer> {
        let rivals = facts
            .presence
            .answering()
            .filter(|it| self.beats_me(it, facts));
        rivals.max_by_key(|rival| self.likelihood(rival, facts.presence))
    }

    /// Orders claimants by what none of them can make up.
    fn likelihood(&self, claimant: &Peer, presence: &Presence) -> impl Ord + use<> {
        (
            presence.has_followers(claimant),
            self.familiar == Some(claimant.id()),
            std::cmp::Reverse(presence.arrival_of(claimant)),
        )
    }

    fn beats_me(&self, rival: &Peer, facts: Facts) -> bool {
        rival.term().is_some() && {
            let status = self.status(Some(rival), facts);
            Claim {
                me: self.me,
                status,
                has_followed_rival: self
                    .ever_followed
                    .contains(&(rival.page, rival.status.version.epoch)),
            }
            .yields_to(rival, facts.presence)
        }
    }

    /// Whether `peer` has followed this page, which has not been away since.
    fn is_senior_to(&self, peer: &Peer) -> bool {
        matches!(&self.office, Office::Owning { juniors, .. } if juniors.contains(&peer.page))
    }
}
