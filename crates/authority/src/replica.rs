//! What a [`Node`](super::Node) needs of the thing that it replicates.

use super::message::{Purpose, Summary};
use crate::identity::{Key, PlayerId};
use crate::timing::Millis;

/// One peer's copy of the shared state. The first three methods are all that it takes.
pub trait Replica {
    /// What is asked of the owner. A request is repeated until [`check`](Self::check) refuses it,
    /// so it must name the state that it was meant for, and be refused once it has been granted.
    type Request: Clone + PartialEq;
    type Change: Clone;
    /// Why the rules refuse something.
    type Reason;

    /// Rules on a request. Only the owner calls this, for its own requests too. `who` comes from
    /// the link that the request arrived on, never from the request.
    ///
    /// # Errors
    /// If `who` may not have this, as things stand.
    fn decide(&self, who: PlayerId, request: &Self::Request) -> Result<Self::Change, Self::Reason>;

    /// The only way in which the shared state changes, on the owner and everyone else.
    fn apply(&mut self, change: Self::Change);

    /// The change that turns any copy into this one.
    fn whole(&self) -> Self::Change;

    /// Whether a request is still worth making. Override it if deciding is costly.
    ///
    /// # Errors
    /// If it has been granted, or has become impossible.
    fn check(&self, who: PlayerId, request: &Self::Request) -> Result<(), Self::Reason> {
        self.decide(who, request).map(drop)
    }

    /// A follower's last word on a change from its owner.
    ///
    /// # Errors
    /// If not even an owner is to be believed about this.
    fn verify(&self, _change: &Self::Change) -> Result<(), Self::Reason> {
        Ok(())
    }
}

/// Countdowns that every peer runs beside the shared state.
pub trait Clocks: Replica {
    /// Runs the countdowns that a peer keeps beside the shared state. They stand still unless the
    /// peer `is_live`.
    fn elapse(&mut self, _ms: Millis, _is_live: bool) {}

    /// The peer is out of touch only because the server is down, so it is missing nobody's return.
    fn excuse_break(&mut self) {}

    /// Sets them by the summary of an owner that holds the same state.
    fn keep_time(&mut self, _owners: Summary) {}

    /// How long until one of them needs attention.
    fn due_in(&self, _is_live: bool) -> Option<Millis> {
        None
    }

    /// Whom the owner must hear from before [`govern`](Attending::govern) can rule against someone.
    fn awaits(&self) -> Option<Awaited> {
        None
    }

    /// An urgent request is made often and against the clock, so it is not rationed like others.
    fn is_urgent(&self, _request: &Self::Request) -> bool {
        false
    }
}

/// For a state of which peers hold different parts.
pub trait Sharing: Replica {
    /// The part of a change, just applied, that one follower needs. `None` spares them a message.
    fn share(&self, change: &Self::Change, _with: PlayerId, _: Purpose) -> Option<Self::Change> {
        Some(change.clone())
    }

    /// Something that this peer knows and the shared state lacks, to be asked for until it is
    /// there. `is_idle` means that the player is not waiting for a request of their own.
    fn owed(&self, _is_idle: bool) -> Option<Self::Request> {
        None
    }

    fn summary(&self) -> Summary {
        Summary::default()
    }

    /// Whether a change has every part, as one sent in place of the whole state must.
    fn is_whole(&self, _change: &Self::Change) -> bool {
        true
    }
}

/// For a state that knows who is here.
pub trait Attending: Replica {
    /// What follows by itself from who is here and from the time. Only the owner calls this.
    fn govern(&self, _attendance: &Attendance) -> Option<Self::Change> {
        None
    }

    /// Someone's place in the order of joining, which decides who takes over. `None` if there is
    /// no place for them.
    fn seniority(&self, _who: PlayerId) -> Option<usize> {
        Some(0)
    }

    /// Whether an observer has a place however many others there are.
    fn reserves_place(&self, _who: PlayerId) -> bool {
        false
    }

    /// The followers who were last known to be here, and so must answer a roll call.
    fn expected(&self) -> Vec<PlayerId> {
        Vec::new()
    }

    /// Whether someone may learn this peer's public address, which a direct path between two
    /// networks needs. Go by what no owner could make up, since an owner may be a stranger.
    fn trusts(&self, _who: PlayerId) -> bool {
        false
    }
}

/// All that a [`Node`](crate::Node) needs.
pub trait Replicated: Clocks + Sharing + Attending {}

impl<R: Clocks + Sharing + Attending + ?Sized> Replicated for R {}

/// Who is here, as the owner finds it.
#[derive(Default)]
pub struct Attendance<'a> {
    /// Those who follow this owner.
    pub followers: Vec<Arrival<'a>>,
    /// Those who answer, and are about to follow.
    pub seekers: Vec<PlayerId>,
    /// Those who have just said goodbye.
    pub farewells: Vec<(PlayerId, Whereabouts)>,
    /// This owner has just taken over, woken or come back online.
    pub is_resuming: bool,
    /// Without it, those who are missing may have no way to get here.
    pub has_server: bool,
    /// Whom the replica [`awaits`](Clocks::awaits), once they have answered.
    pub heard: Option<Awaited>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaited {
    /// Someone who is late.
    Peer(PlayerId),
    /// Through which someone who is absent could have come back.
    Server,
}

#[derive(Clone, Copy)]
pub struct Arrival<'a> {
    pub id: PlayerId,
    pub name: &'a str,
    pub key: Key,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whereabouts {
    Here,
    /// Answers, and is about to follow.
    Coming,
    /// Gives no answer, or follows someone else.
    Lost,
    /// Their page said that it was closing.
    Closed,
    /// They said that they do not mean to come back.
    Left,
}

impl Attendance<'_> {
    /// Of anyone but the owner.
    pub fn whereabouts(&self, id: PlayerId) -> Whereabouts {
        if self.followers.iter().any(|follower| follower.id == id) {
            Whereabouts::Here
        } else if self.seekers.contains(&id) {
            Whereabouts::Coming
        } else {
            let farewell = self.farewells.iter().find(|&&(from, _)| from == id);
            farewell.map_or(Whereabouts::Lost, |&(_, gone)| gone)
        }
    }
}
