//! One peer's part in keeping a state shared.
//!
//! A request goes round in the order of this file: `ask` sends it, the owner's `receive` passes it
//! to `rule_on`, `publish` sends out the change, and each follower's `on_change` applies it. Who is
//! here and who the owner is are the membership's business.

use super::allowance::Allowance;
use super::io::{Connection, Effect, Input, LinkId, Refusal};
use super::member::Member;
use super::membership::{EffectOf, Held, Membership, MessageOf, RefusalOf, Shift};
use super::message::{Message, Status, Term, Version};
use super::pending::Pending;
use super::presence::Peer;
use super::probe::Probe;
use super::publisher::{Lack, Publisher};
use super::replica::{Awaited, Replicated};
use super::subscription::Subscription;
use crate::identity::PlayerId;
use crate::timing::{Millis, OVERSLEPT, PATIENCE, PING_EVERY};

/// They take no place among the members, so the replica cannot limit them.
pub const MOST_OBSERVERS: usize = 4;

/// Of the owner's own requests. Far more than can be waiting, so that a fault cannot hang the page.
const MOST_AT_ONCE: usize = 64;

type Handled<R> = Result<(), RefusalOf<R>>;

/// Call [`handle`](Self::handle) for everything that happens, and with [`Input::Tick`] at
/// [`deadline`](Self::deadline).
pub struct Node<R: Replicated + ?Sized> {
    held: Held<R>,
    membership: Membership<R>,
    pending: Pending<R::Request>,
    // As a follower.
    subscription: Subscription,
    // As the owner.
    publisher: Publisher<R::Change>,
    probe: Option<Probe>,
    is_resuming: bool,

    has_joined: bool,
    ended: Option<Connection>,
    now: Millis,
    deadline: Millis,
}

impl<R: Replicated + ?Sized> Node<R> {
    /// `version` is that of `replica` if it was stored, and `last_owner` who owned it then.
    pub fn new(
        now: Millis,
        member: Member,
        replica: Box<R>,
        version: Version,
        last_owner: Option<PlayerId>,
    ) -> Self {
        Node {
            held: Held {
                replica,
                version,
                is_current: false,
            },
            membership: Membership::new(now, member, last_owner),
            pending: Pending::new(),
            subscription: Subscription::default(),
            publisher: Publisher::new(),
            probe: None,
            is_resuming: false,
            has_joined: false,
            ended: None,
            now,
            deadline: now + PING_EVERY,
        }
    }

    pub fn handle(&mut self, now: Millis, input: Input<R::Request, R::Change>) -> Vec<EffectOf<R>> {
        if self.ended.is_none() {
            self.advance(now);
            self.take_in(input);
        }
        if self.ended.is_none() {
            self.keep_in_touch();
            self.govern();
            self.ask();
            self.publish();
            self.membership.run_errands(&self.held);
            self.has_joined |= self.is_live();
            self.deadline = self.soonest_deadline();
        }
        std::mem::take(&mut self.membership.effects)
    }

    // A request, there and back.

    /// After every input, puts what this page wants to the owner, which may be this page.
    /// `Pending::next` picks whatever the replica says is `owed`, or else the oldest request.
    fn ask(&mut self) {
        let me = self.membership.me();
        if let Some(owner) = self.synced_owner() {
            let next = self.pending.next(&*self.held.replica, me);
            if let Some(request) = self.pending.if_due(next, self.now) {
                self.membership.send(owner, Message::Request(request));
            }
        } else {
            let mut granted = 0;
            while granted < MOST_AT_ONCE
                && self.membership.ruling().is_some()
                && let Some(request) = self.pending.next(&*self.held.replica, me)
                && self.rule_on(me, &request).is_ok()
            {
                granted += 1;
            }
            debug_assert!(
                granted < MOST_AT_ONCE,
                "something is owed however often it is granted"
            );
        }
    }

    /// Who sent a message comes from its link. None but `Hello` names its sender.
    fn receive(&mut self, link: LinkId, message: MessageOf<R>) -> Handled<R> {
        let sender = self.membership.admit(link);
        match (message, sender) {
            (Message::Hello(hello), Ok(_) | Err(Refusal::Stranger)) => {
                let status = hello.status;
                if let Some(from) = self.membership.on_hello(link, *hello)? {
                    self.on_status(from, status);
                }
            }
            (_, Err(refusal)) => return Err(refusal),
            (Message::Request(request), Ok(from)) => {
                if !self.held.replica.is_urgent(&request) {
                    self.membership.presence.charge(link, Allowance::COSTLY)?;
                }
                self.rule_on(from, &request)?;
            }
            (Message::Change(version, change), Ok(from)) => {
                self.on_change(from, version, change, false)?
            }
            (Message::State(version, state), Ok(from)) => {
                self.on_change(from, version, state, true)?
            }
            (Message::Full { seq }, Ok(from)) => self.on_full(from, seq)?,
            (Message::Status(status), Ok(from)) => self.on_status(from, status),
            (Message::Ping { number, status }, Ok(from)) => self.on_ping(from, number, status),
            (
                Message::Pong {
                    number,
                    status,
                    pending,
                },
                Ok(from),
            ) => {
                self.on_status(from, status);
                self.membership.presence.on_pong(from, link, number);
                self.membership.finish_roll_call(&self.held);
                if let Some(request) = pending.filter(|it| self.held.replica.is_urgent(it)) {
                    // Usually a repeat, so a refusal is no news.
                    let _ = self.rule_on(from, &request);
                }
            }
            (Message::Goodbye { leaving }, Ok(from)) => {
                self.membership.presence.on_goodbye(from, leaving)
            }
        }
        self.membership.presence.on_heard(link);
        Ok(())
    }

    /// The owner's own requests come this way too.
    fn rule_on(&mut self, from: PlayerId, request: &R::Request) -> Handled<R> {
        self.membership.ruling().ok_or(Refusal::NotOwner)?;
        let change = self.held.replica.decide(from, request);
        self.commit(change.map_err(Refusal::Rule)?);
        Ok(())
    }

    fn commit(&mut self, change: R::Change) {
        let Held {
            replica, version, ..
        } = &mut self.held;
        version.seq = version.seq.saturating_add(1);
        self.publisher.add(change.clone());
        replica.apply(change);
    }

    /// Sends each follower what it lacks.
    fn publish(&mut self) {
        let Some(term) = self.membership.ruling() else {
            return;
        };
        let Membership {
            presence, effects, ..
        } = &mut self.membership;
        let (replica, version) = (&self.held.replica, self.held.version);
        let followers: Vec<&Peer> = presence.followers(term).collect();
        let mut observers = 0;
        for follower in &followers {
            let mut send = |message| effects.push(Effect::Send(follower.link, message));
            let share = |change: &R::Change| replica.share(change, follower.id(), follower.purpose);
            let has_place = match follower.is_observer() {
                true if replica.reserves_place(follower.id()) => true,
                true => {
                    observers += 1;
                    observers <= MOST_OBSERVERS
                }
                false => replica.seniority(follower.id()).is_some(),
            };
            match (self.publisher).serve(follower, has_place, version, self.now, share) {
                Lack::Changes(changes) => {
                    for (version, change) in changes {
                        send(Message::Change(version, change));
                    }
                }
                Lack::Everything => send(match has_place.then(|| share(&replica.whole())) {
                    Some(Some(state)) => Message::State(version, state),
                    _ => Message::Full { seq: version.seq },
                }),
            }
        }
        self.publisher.finish(&followers);
    }

    fn on_change(
        &mut self,
        from: PlayerId,
        version: Version,
        change: R::Change,
        is_whole: bool,
    ) -> Handled<R> {
        if self.require_owner(from)?.epoch != version.epoch {
            return Err(Refusal::Stale);
        }
        match self.subscription.admit(version.seq, is_whole) {
            // Saying so brings the whole state.
            Err(Refusal::OutOfOrder) if std::mem::take(&mut self.held.is_current) => {
                self.membership.tell(from, &self.held, Message::Status);
                Err(Refusal::OutOfOrder)
            }
            admitted => admitted,
        }?;
        self.held.replica.verify(&change).map_err(Refusal::Rule)?;
        self.held.replica.apply(change);
        self.subscription.on_applied(version.seq);
        (self.held.version, self.held.is_current) = (version, true);
        Ok(())
    }

    /// The check that makes the owner the only writer.
    fn require_owner(&self, from: PlayerId) -> Result<Term, RefusalOf<R>> {
        let term = self.membership.term().filter(|it| it.owner == from);
        term.ok_or(Refusal::NotFromOwner)
    }

    // What the owner does unasked.

    /// Has the replica bring itself up to date with who is here and with the time.
    fn govern(&mut self) {
        let Some(term) = self.membership.ruling() else {
            return;
        };
        let heard = self.probe_awaited(term);
        let mut attendance = self.membership.presence.attendance(term);
        (attendance.heard, attendance.is_resuming) = (heard, std::mem::take(&mut self.is_resuming));
        if let Some(change) = self.held.replica.govern(&attendance) {
            self.commit(change);
            self.probe_awaited(term);
        }
    }

    /// Calls on whomever the replica awaits, and returns them once they have answered.
    fn probe_awaited(&mut self, term: Term) -> Option<Awaited> {
        let awaited = self.held.replica.awaits().filter(|_| !self.is_resuming);
        self.probe.take_if(|it| Some(it.awaited) != awaited);
        let (awaited, presence) = (awaited?, &mut self.membership.presence);
        let probe = (self.probe).get_or_insert_with(|| Probe::send(awaited, presence));
        let is_informed = |peer: &Peer| self.publisher.is_informed(peer, self.held.version.seq);
        probe
            .is_answered(presence, term, is_informed)
            .then_some(awaited)
    }

    // Everything else that comes in.

    fn advance(&mut self, now: Millis) {
        let elapsed = now.saturating_sub(self.now);
        self.now += elapsed;
        let late = self.now.saturating_sub(self.deadline);
        self.membership.presence.advance(self.now, late);
        let was_in_touch = self.is_in_touch() && late <= OVERSLEPT;
        if late <= OVERSLEPT && self.membership.presence.has_outlasted_server() {
            self.held.replica.excuse_break();
        }
        self.held.replica.elapse(elapsed, was_in_touch);
        if late > OVERSLEPT {
            self.interrupt();
            self.membership.presence.on_wake();
        }
    }

    fn take_in(&mut self, input: Input<R::Request, R::Change>) {
        let presence = &mut self.membership.presence;
        let was_offline = presence.is_offline();
        match input {
            Input::Ask(request) => self.pending.push(request),
            Input::Received(link, message) => {
                let refusal = self.receive(link, message).err();
                self.membership.effects.extend(refusal.map(Effect::Refused));
            }
            Input::ServerAnswered => presence.server().on_answered(self.now),
            Input::ServerLost => presence.server().on_lost(),
            // One who has joined knows whom to expect, and need not wait for dead sockets.
            Input::Census(present) => presence.server().on_census(present, !self.has_joined),
            Input::Departed(address) => {
                presence.server().on_accounted_for(address);
                presence.server().set_outlasted(false);
            }
            Input::Opened(link, opening) => presence.on_opened(link, opening),
            Input::Doubted(link) => presence.doubt(link, false),
            Input::Closed(link) => presence.doubt(link, true),
            Input::Goodbye { leaving } => {
                self.membership.say_goodbye(leaving);
                self.ended = Some(Connection::Left);
            }
            Input::Displaced => self.ended = Some(Connection::Displaced),
            Input::Tick => {}
        }
        if self.displaced_by().is_some() {
            self.ended = Some(Connection::Displaced);
        } else if was_offline && !self.membership.presence.is_offline() && self.has_joined {
            self.membership.presence.call_roll(PATIENCE);
        }
    }

    fn on_full(&mut self, from: PlayerId, seq: u32) -> Handled<R> {
        self.require_owner(from)?;
        self.subscription.admit(seq, true)?;
        self.subscription.on_full(seq);
        self.held.is_current = false;
        Ok(())
    }

    fn on_ping(&mut self, from: PlayerId, number: u32, status: Status) {
        self.on_status(from, status);
        let is_to_owner = self.synced_owner() == Some(from);
        let pending = is_to_owner.then(|| self.held.replica.owed(false)).flatten();
        let pending = pending.filter(|it| self.held.replica.is_urgent(it));
        (self.membership).tell(from, &self.held, |status| Message::Pong {
            number,
            status,
            pending,
        });
    }

    fn on_status(&mut self, from: PlayerId, status: Status) {
        if let Some(peer) = self.membership.presence.on_status(from, status) {
            self.publisher.on_status(peer, self.now);
            if self.synced_owner() == Some(from) && status.version == self.held.version {
                self.held.replica.keep_time(status.summary);
            }
        }
    }

    fn keep_in_touch(&mut self) {
        self.membership.presence.keep_in_touch();
        if self.membership.is_owner() && self.membership.presence.is_offline() {
            self.interrupt();
        }
        while let Some(shift) = self.membership.elect(&mut self.held) {
            self.on_shift(shift);
        }
        self.membership.run_errands(&self.held);
    }

    fn on_shift(&mut self, shift: Shift) {
        self.held.is_current = matches!(shift, Shift::TookOver);
        match shift {
            // The roll call tells everyone.
            Shift::LostOwner => return self.subscription = Subscription::default(),
            Shift::Followed(seq) => self.subscription = Subscription::from(seq),
            Shift::TookOver => (self.publisher, self.is_resuming) = (Publisher::new(), true),
        }
        self.pending.send_again();
        self.membership.announce(&self.held);
    }

    fn interrupt(&mut self) {
        self.membership.interrupt();
        self.is_resuming = true;
    }

    fn soonest_deadline(&self) -> Millis {
        // Even with nothing to do, a missed deadline is how the page learns that it slept.
        let mut soonest = self.now + PING_EVERY;
        let mut note = |deadline: Option<Millis>| {
            if let Some(deadline) = deadline.filter(|&at| at > self.now) {
                soonest = soonest.min(deadline);
            }
        };
        note((self.held.replica.due_in(self.is_in_touch())).map(|ms| self.now + ms));
        note(self.pending.deadline());
        self.membership.deadlines(&mut note);
        soonest
    }

    /// The owner that this page follows, once it has that owner's state.
    fn synced_owner(&self) -> Option<PlayerId> {
        let term = self
            .membership
            .term()
            .filter(|_| self.subscription.has_state());
        term.map(|term| term.owner)
    }

    fn is_live(&self) -> bool {
        self.synced_owner().is_some() || self.membership.ruling().is_some()
    }

    /// Live, and not just woken with that still to be confirmed.
    fn is_in_touch(&self) -> bool {
        self.is_live() && !self.membership.presence.is_calling_roll()
    }

    // What a caller can ask.

    /// `None` once the page has said goodbye or been displaced.
    pub fn deadline(&self) -> Option<Millis> {
        self.ended.is_none().then_some(self.deadline)
    }

    pub fn replica(&self) -> &R {
        &self.held.replica
    }

    /// For what a replica keeps beside the shared state. That itself changes only in `apply`.
    pub fn replica_mut(&mut self) -> &mut R {
        &mut self.held.replica
    }

    pub fn version(&self) -> Version {
        self.held.version
    }

    /// What the player has asked for and not yet had.
    pub fn pending(&self) -> &[R::Request] {
        self.pending.queue()
    }

    /// The term that this page follows, or holds itself.
    pub fn term(&self) -> Option<Term> {
        self.membership.term()
    }

    pub fn is_owner(&self) -> bool {
        self.membership.is_owner() && self.ended.is_none()
    }

    pub fn connection(&self) -> Connection {
        let presence = &self.membership.presence;
        match self.ended {
            Some(ended) => ended,
            None if self.subscription.is_full() => Connection::Full,
            None if self.is_live() => Connection::Live,
            None if presence.is_offline() && presence.has_tried_server() => Connection::Offline,
            None if self.has_joined => Connection::Reconnecting,
            None => Connection::Joining,
        }
    }

    /// The session of the page whose `Hello` took this one's identity, if one did.
    pub fn displaced_by(&self) -> Option<u64> {
        self.membership.displaced_by()
    }

    /// Everyone who answers.
    pub fn peers(&self) -> impl Iterator<Item = &Peer> {
        self.membership.presence.answering()
    }

    /// Those whom this peer depends on: a follower's owner, or an owner's followers.
    pub fn partners(&self) -> impl Iterator<Item = &Peer> {
        let (term, is_owner) = (self.membership.term(), self.membership.is_owner());
        let is_partner =
            move |peer: &Peer, it: Term| it.owner == peer.id() || (is_owner && peer.follows(it));
        self.peers()
            .filter(move |peer| term.is_some_and(|it| is_partner(peer, it)))
    }

    /// Who is at the other end of a link, once they have proved it.
    pub fn speaker(&self, link: LinkId) -> Option<&Peer> {
        self.membership
            .presence
            .get(self.membership.presence.speaker(link)?)
    }

    /// For a message that passes the node by: counts it against its link's share, and says
    /// who sent it.
    ///
    /// # Errors
    /// If that is not known, or they have sent too much.
    pub fn admit(&mut self, link: LinkId) -> Result<PlayerId, RefusalOf<R>> {
        self.membership.admit(link)
    }

    /// Becomes the owner without listening for one, for a room whose name was only just made up.
    pub fn found(&mut self) {
        let shift = self.membership.take_over(&mut self.held);
        self.on_shift(shift);
    }

    /// For the player that this page has just stopped being: the owner who was told of that may
    /// be the very page that this one is displacing.
    pub fn note_departure(&mut self, id: PlayerId) {
        self.membership.presence.on_goodbye(id, true);
    }
}
