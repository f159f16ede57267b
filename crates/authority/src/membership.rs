//! Everything that a peer says and hears about itself and others, as against the shared state:
//! hellos, pings and statuses. From these it knows who is here and who the owner is.

use super::allowance::Allowance;
use super::election::{Election, Facts, Outcome};
use super::io::{Effect, LinkId, Refusal};
use super::member::{Greeter, Member};
use super::message::{Hello, Message, PastOwners, Purpose, Role, Status, Term, Version};
use super::presence::{Errand, Peer, Presence, Watch};
use super::replica::{Replica, Replicated};
use crate::identity::PlayerId;
use crate::timing::{Millis, PATIENCE, SHORT_PATIENCE};

/// A new owner carries on from the last one's numbers only up to here, which leaves it plenty.
const HIGHEST_INHERITED: u32 = u32::MAX / 2;

pub type MessageOf<R> = Message<<R as Replica>::Request, <R as Replica>::Change>;
pub type EffectOf<R> =
    Effect<<R as Replica>::Request, <R as Replica>::Change, <R as Replica>::Reason>;
pub type RefusalOf<R> = Refusal<<R as Replica>::Reason>;

/// The copy that this peer holds, which every status describes.
pub struct Held<R: ?Sized> {
    pub replica: Box<R>,
    pub version: Version,
    /// It is an owner's, or has missed nothing from one.
    pub is_current: bool,
}

/// A change of role.
pub enum Shift {
    LostOwner,
    /// With the `seq` that the new owner has reached.
    Followed(u32),
    TookOver,
}

pub struct Membership<R: Replicated + ?Sized> {
    pub presence: Presence,
    pub effects: Vec<EffectOf<R>>,
    me: PlayerId,
    greeter: Greeter,
    election: Election,
    statuses: u64,
    /// The highest that this page has owned or held a state of.
    last_epoch: u32,
    displaced_by: Option<u64>,
}

impl<R: Replicated + ?Sized> Membership<R> {
    pub fn new(now: Millis, member: Member, last_owner: Option<PlayerId>) -> Self {
        let me = member.identity.id();
        let mut presence = Presence::default();
        presence.advance(now, 0);
        Membership {
            presence,
            effects: Vec::new(),
            me,
            greeter: Greeter::new(member),
            election: Election::new(me, now, last_owner),
            statuses: 0,
            last_epoch: 0,
            displaced_by: None,
        }
    }

    pub fn me(&self) -> PlayerId {
        self.me
    }

    /// The term that this page follows, or holds itself.
    pub fn term(&self) -> Option<Term> {
        self.election.term()
    }

    pub fn is_owner(&self) -> bool {
        self.election.is_owner()
    }

    /// This page's own term, while it has no reason to doubt it.
    pub fn ruling(&self) -> Option<Term> {
        let is_sure =
            self.is_owner() && !self.presence.is_calling_roll() && !self.presence.is_offline();
        self.term().filter(|_| is_sure)
    }

    /// The session of a newer page that has said `Hello` with this one's identity.
    pub fn displaced_by(&self) -> Option<u64> {
        self.displaced_by
    }

    /// Counts a message against its link's share, and says who sent it.
    pub fn admit(&mut self, link: LinkId) -> Result<PlayerId, RefusalOf<R>> {
        self.presence.charge(link, Allowance::MESSAGE)?;
        self.presence.speaker(link).ok_or(Refusal::Stranger)
    }

    /// Returns who said it, unless a newer page has their identity.
    pub fn on_hello(
        &mut self,
        link: LinkId,
        hello: Hello,
    ) -> Result<Option<PlayerId>, RefusalOf<R>> {
        let Member { room, session, .. } = &self.greeter.member;
        let page = self.presence.identify(link, &hello, room)?;
        if hello.wants_reply {
            self.presence.greet(link);
        }
        // Another link to ourselves is possible for a moment, around a reconnect.
        if page.id == self.me {
            self.displaced_by = (page.session > *session).then_some(page.session);
        } else {
            self.presence.meet(link, page, hello);
        }
        let speaker = self.presence.speaker(link);
        if speaker.is_some() && self.presence.is_calling_roll() && self.is_owner() {
            self.presence.ping(page.id, PATIENCE);
        }
        Ok(speaker)
    }

    /// This page has been asleep or offline.
    pub fn interrupt(&mut self) {
        self.election.interrupt(self.presence.now());
    }

    /// Works out who the owner is now. Call it until it returns `None`, announcing each shift.
    pub fn elect(&mut self, held: &mut Held<R>) -> Option<Shift> {
        self.note_epoch(held);
        if self.with_facts(held, Election::review_owner) {
            self.presence.watch(Watch::Candidates);
            self.presence.call_roll(SHORT_PATIENCE);
            return Some(Shift::LostOwner);
        }
        self.finish_roll_call(held);
        match self.with_facts(held, Election::decide)? {
            Outcome::Follow(owner) => {
                let peer = self.presence.get(owner)?;
                let seq = peer.status.version.seq;
                self.election.follow(peer, self.presence.now());
                self.presence.watch(Watch::Owner(owner));
                Some(Shift::Followed(seq))
            }
            Outcome::TakeOver => Some(self.take_over(held)),
        }
    }

    pub fn take_over(&mut self, held: &mut Held<R>) -> Shift {
        self.note_epoch(held);
        self.last_epoch += 1;
        let (epoch, seq) = (self.last_epoch, held.version.seq.min(HIGHEST_INHERITED) + 1);
        held.version = Version { epoch, seq };
        self.election.take_over(epoch, false);
        self.presence.watch(Watch::Members);
        Shift::TookOver
    }

    pub fn finish_roll_call(&mut self, held: &Held<R>) {
        if self.presence.is_calling_roll() {
            let owner = self.election.followed();
            let expected = owner.map_or_else(|| held.replica.expected(), |owner| vec![owner]);
            self.presence.finish_roll_call(&expected);
        }
    }

    /// Tells everyone where this page stands.
    pub fn announce(&mut self, held: &Held<R>) {
        // A hello that is owed goes first, since nothing counts before it.
        self.run_errands(held);
        for id in self
            .presence
            .everyone()
            .iter()
            .map(Peer::id)
            .collect::<Vec<_>>()
        {
            self.tell(id, held, Message::Status);
        }
    }

    /// Sends a message that carries this page's status.
    pub fn tell(
        &mut self,
        to: PlayerId,
        held: &Held<R>,
        message: impl FnOnce(Status) -> MessageOf<R>,
    ) {
        let status = self.status(Some(to), held);
        self.send(to, message(status));
    }

    pub fn send(&mut self, to: PlayerId, message: MessageOf<R>) {
        if let Some(peer) = self.presence.get(to) {
            self.effects.push(Effect::Send(peer.link, message));
        }
    }

    pub fn say_goodbye(&mut self, leaving: bool) {
        let goodbye = |link| Effect::Send(link, Message::Goodbye { leaving });
        self.effects.extend(self.presence.links().map(goodbye));
    }

    /// Turns what presence needs done into effects.
    pub fn run_errands(&mut self, held: &Held<R>) {
        for errand in self.presence.take_errands() {
            match errand {
                Errand::Hello { link, from, to } => {
                    let status = self.status(to, held);
                    let hello = self.greeter.hello(from, status, to.is_none());
                    self.effects
                        .push(Effect::Send(link, Message::Hello(Box::new(hello))));
                }
                Errand::Ping(id, number) => {
                    self.tell(id, held, |status| Message::Ping { number, status })
                }
                Errand::Close(link) => self.effects.push(Effect::Close(link)),
                Errand::CheckServer => self.effects.push(Effect::CheckServer),
            }
        }
    }

    pub fn deadlines(&self, note: &mut dyn FnMut(Option<Millis>)) {
        note(self.election.deadline());
        self.presence.deadlines(note);
    }

    fn note_epoch(&mut self, held: &Held<R>) {
        self.last_epoch = (self.last_epoch).max(held.version.epoch.min(HIGHEST_INHERITED));
    }

    fn status(&mut self, listener: Option<PlayerId>, held: &Held<R>) -> Status {
        self.statuses += 1;
        self.with_facts(held, |election, facts| {
            election.status(listener.and_then(|id| facts.presence.get(id)), facts)
        })
    }

    fn with_facts<T>(
        &mut self,
        held: &Held<R>,
        consult: impl FnOnce(&mut Election, Facts) -> T,
    ) -> T {
        let seq = if held.is_current { held.version.seq } else { 0 };
        let facts = Facts {
            now: self.presence.now(),
            presence: &self.presence,
            status: &|| Status {
                counter: self.statuses,
                role: Role::Seeking,
                version: Version {
                    seq,
                    ..held.version
                },
                summary: held.replica.summary(),
                past_owners: PastOwners::default(),
            },
            seniority: &|id| held.replica.seniority(id),
            may_own: self.greeter.member.purpose != Purpose::Observer,
        };
        consult(&mut self.election, facts)
    }
}
