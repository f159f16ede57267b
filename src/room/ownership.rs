//! Who the owner is. Each page works that out for itself, from what the others say of themselves.
//!
//! A page is seeking an owner, following one, or owning. It starts out seeking, and goes back to
//! seeking whenever its owner goes. Arriving, migration and restoring a room are all that one path.

use std::cmp::Ordering;

use super::peers::Peer;
use super::presence::SHORT_PATIENCE;
use super::{Connection, Millis, Room};
use crate::identity::PlayerId;
use crate::protocol::{Message, Rank, Role, Stance};

/// How long to wait for someone who joined earlier to take over, in case they never do.
const HEIR_WAIT: Millis = 800;
/// How long an owner with followers must be outranked before it yields. A newcomer who believed
/// a false claim corrects itself in less, so the claimant cannot use it to unseat the real owner.
pub(super) const CONTEST: Millis = 1_500;
/// How long word of an owner out of reach keeps this page from following one in reach. No longer,
/// since the word may be a lie meant to keep it from its seat.
const HEARSAY: Millis = 2_000;
/// A countdown is left alone when it is this close to the owner's, so that it does not stutter.
const CLOCK_TOLERANCE: u32 = 250;

pub(super) enum Status {
    Seeking {
        since: Millis,
        /// When to stop waiting for someone else to take over.
        heir_due: Option<Millis>,
    },
    Following(Allegiance),
    Owning(Reign),
    /// The page has left or been displaced, and does nothing more.
    Gone(Connection),
}

impl Status {
    pub fn seeking(since: Millis) -> Status {
        let heir_due = None;
        Status::Seeking { since, heir_due }
    }
}

pub(super) struct Allegiance {
    pub owner: PlayerId,
    session: u64,
    pub epoch: u32,
    /// A `State` older than this has been overtaken.
    pub next_seq: u32,
    /// The state that this page holds came from this owner.
    pub is_synced: bool,
    pub is_full: bool,
}

#[derive(Default)]
pub(super) struct Reign {
    /// Those who have followed this page since it was last away. They cannot unseat it alone.
    pub juniors: Vec<PlayerId>,
    /// The clocks have been put right since the last interruption.
    pub has_resumed: bool,
    /// The first ping sent after the turn ran out, and when that was.
    pub overdue: Option<(u32, Millis)>,
    /// When to yield to a rival who has outranked this page all the while.
    pub yield_at: Option<Millis>,
}

impl Reign {
    pub fn interrupt(&mut self) {
        *self = Reign::default();
    }
}

impl Room {
    pub(super) fn decide_owner(&mut self) {
        if let Status::Following(allegiance) = &self.status {
            let reign = (allegiance.owner, allegiance.epoch);
            let is_intact = |p: &Peer| p.reign() == Some(reign) && p.session == allegiance.session;
            if !self.peers.answering().any(is_intact) || self.was_misled(reign) {
                self.status = Status::seeking(self.now);
                self.call_roll(SHORT_PATIENCE);
            }
        }
        self.finish_roll_call();
        match self.status {
            Status::Seeking { since, heir_due } => self.seek(since, heir_due),
            Status::Owning(_) => self.defend(),
            Status::Following(_) | Status::Gone(_) => {}
        }
    }

    /// A newcomer follows the first claimant it hears, to join without delay. The hellos just
    /// behind may show that everyone else follows another. It changes its mind only once, or two
    /// newcomers could chase each other from owner to owner.
    fn was_misled(&mut self, reign: (PlayerId, u32)) -> bool {
        let is_followed = |rival: &Peer| rival.reign().is_some_and(|r| self.peers.is_followed(r));
        let was_misled = self.now < self.newcomer_until
            && !self.peers.is_followed(reign)
            && self.peers.answering().any(is_followed);
        if was_misled {
            self.newcomer_until = 0;
        }
        was_misled
    }

    fn seek(&mut self, since: Millis, heir_due: Option<Millis>) {
        // While someone still hears an owner, the fault is between this page and that owner.
        let hears_owner = |peer: &Peer| peer.follows().is_some_and(|(owner, _)| owner != self.me);
        let is_owner_heard = self.peers.answering().any(hears_owner);
        let doubts_claims = is_owner_heard && self.now < since + HEARSAY;
        let is_credible = |&reign: &_| !doubts_claims || self.peers.is_followed(reign);
        if let Some((id, _)) = self.strongest_rival().filter(is_credible) {
            return self.follow(id);
        }
        let is_sure = self.roll_call.is_none() && self.now >= self.listen_until;
        // Staggered, so that pages waiting for each other do not all give up at once.
        let stagger = Millis::from(self.me.0[0]) * 3;
        let heir_due = (is_sure && !is_owner_heard && !self.is_offline())
            .then(|| heir_due.unwrap_or(self.now + HEIR_WAIT + stagger));
        self.status = Status::Seeking { since, heir_due };
        let has_heir = || self.peers.answering().any(|peer| self.is_heir(peer));
        if heir_due.is_some_and(|due| self.now >= due || !has_heir()) {
            self.take_over();
        }
    }

    /// Whether `peer` also seeks an owner, and has the better right to become it: by join order,
    /// unless one of the two has seen more of the room. Join orders from different pasts would
    /// not agree.
    fn is_heir(&self, peer: &Peer) -> bool {
        let past = |rank: Rank| Rank { ply: 0, ..rank };
        let joined = |id| self.table.state.members.iter().position(|m| m.id == id);
        let is_earlier = match joined(peer.id) {
            None => !peer.came_first,
            theirs => theirs < joined(self.me),
        };
        let (theirs, mine) = (past(peer.stance.rank), past(self.rank()));
        peer.stance.role == Role::Seeking && (theirs > mine || (theirs == mine && is_earlier))
    }

    fn defend(&mut self) {
        let is_offline = self.is_offline();
        let rival = self.strongest_rival().filter(|_| self.roll_call.is_none());
        let is_followed = self.peers.is_followed(self.own_reign());
        let Status::Owning(reign) = &mut self.status else {
            return;
        };
        if is_offline {
            reign.interrupt();
        }
        let Some((rival, _)) = rival else {
            reign.yield_at = None;
            return;
        };
        if !is_followed || self.now >= *reign.yield_at.get_or_insert(self.now + CONTEST) {
            self.follow(rival);
        }
    }

    /// The reign of the best of the owners who have a better claim than this page.
    fn strongest_rival(&self) -> Option<(PlayerId, u32)> {
        let rivals = self.peers.answering().filter(|peer| self.beats_me(peer));
        let is_followed = |peer: &Peer| peer.reign().is_some_and(|r| self.peers.is_followed(r));
        let strongest = rivals.max_by_key(|peer| (is_followed(peer), peer.stance.rank));
        strongest?.reign()
    }

    /// Both sides run this comparison on the same facts, so exactly one of them yields.
    fn beats_me(&self, rival: &Peer) -> bool {
        let (Some(their_reign), Role::Owning { senior, .. }) = (rival.reign(), rival.stance.role)
        else {
            return false;
        };
        let is_followed = self.is_owner() && self.peers.is_followed(self.own_reign());
        let is_senior = self.is_senior_to(rival);
        let wins_ties = self.is_owner() && rival.came_first;
        // What this page knows of its own seniority counts before what the rival claims.
        let mine = (is_followed, is_senior, self.rank());
        let theirs = (
            self.peers.is_followed(their_reign),
            senior && !is_senior,
            rival.stance.rank,
        );
        match theirs.cmp(&mine) {
            Ordering::Equal => !wins_ties,
            order => order.is_gt(),
        }
    }

    /// Whether this page has been `peer`'s owner, and has not been away since. That also covers
    /// a stranger who arrives later, who may be a follower back under a new key.
    fn is_senior_to(&self, peer: &Peer) -> bool {
        let Status::Owning(reign) = &self.status else {
            return false;
        };
        let is_stranger =
            self.table.state.member(peer.id).is_none() && self.last_followed != Some(peer.id);
        reign.juniors.contains(&peer.id)
            || (!reign.juniors.is_empty() && is_stranger && peer.came_first)
    }

    fn follow(&mut self, owner: PlayerId) {
        let Some(peer) = self.peers.get(owner) else {
            return;
        };
        self.status = Status::Following(Allegiance {
            owner,
            session: peer.session,
            epoch: peer.stance.rank.epoch,
            next_seq: peer.stance.seq,
            is_synced: false,
            is_full: false,
        });
        self.last_followed = Some(owner);
        self.outbox.offer_again();
        self.announce();
    }

    pub(super) fn take_over(&mut self) {
        let state = &mut self.table.state;
        // Reloading alone must not make a room outrank one in which more has happened.
        let is_reload = self.last_epoch_owned == 0 && state.epoch > 0 && state.owner == self.me;
        if !is_reload {
            state.epoch = state.epoch.max(self.last_epoch_owned).saturating_add(1);
        }
        self.last_epoch_owned = state.epoch;
        state.owner = self.me;
        self.table.changed = true;
        self.status = Status::Owning(Reign::default());
        self.announce();
    }

    fn announce(&mut self) {
        for index in 0..self.peers.all.len() {
            let id = self.peers.all[index].id;
            let stance = self.stance(Some(id));
            self.send(id, &Message::Stance(stance));
        }
    }

    /// What to tell `listener` about where this page stands.
    pub(super) fn stance(&mut self, listener: Option<PlayerId>) -> Stance {
        let state = &self.table.state;
        let (role, seq) = match &self.status {
            Status::Following(allegiance) => {
                let Allegiance { owner, epoch, .. } = *allegiance;
                let seq = if allegiance.is_synced { state.seq } else { 0 };
                (Role::Following { owner, epoch }, seq)
            }
            Status::Owning(_) => {
                let listener = listener.and_then(|id| self.peers.get(id));
                let senior = listener.is_some_and(|peer| self.is_senior_to(peer));
                let clock_ms = state.game.clock_ms;
                (Role::Owning { senior, clock_ms }, state.seq)
            }
            Status::Seeking { .. } | Status::Gone(_) => (Role::Seeking, 0),
        };
        self.stances += 1;
        Stance {
            counter: self.stances,
            role,
            rank: self.rank(),
            seq,
        }
    }

    /// Sets this page's countdown by its owner's, which corrects for a late `State` or a nap.
    pub(super) fn match_clock(&mut self, from: PlayerId, stance: Stance) {
        if let Role::Owning { clock_ms, .. } = stance.role
            && self.synced_owner() == Some(from)
            && (stance.rank, stance.seq) == (self.rank(), self.table.state.seq)
            && clock_ms.abs_diff(self.table.state.game.clock_ms) > CLOCK_TOLERANCE
        {
            self.table.state.game.clock_ms = clock_ms;
        }
    }

    /// The owner that this page follows, once it has that owner's state.
    pub(super) fn synced_owner(&self) -> Option<PlayerId> {
        match &self.status {
            Status::Following(allegiance) if allegiance.is_synced => Some(allegiance.owner),
            _ => None,
        }
    }

    pub(super) fn own_reign(&self) -> (PlayerId, u32) {
        (self.me, self.table.state.epoch)
    }

    fn rank(&self) -> Rank {
        let state = &self.table.state;
        Rank {
            finished: state.finished,
            started: state.started,
            epoch: state.epoch,
            ply: state.game.board.ply(),
        }
    }
}
