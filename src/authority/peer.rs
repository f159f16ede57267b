//! One peer's part in keeping a state shared.
//!
//! A request goes round like this: `handle` queues it, `ask` sends it, the owner's `receive` passes
//! it to `rule_on`, `publish` sends out the result, and `on_change` applies it.

use super::allowance::Allowance;
use super::election::{Election, Facts, Outcome};
use super::io::{Connection, Effect, Input, LinkId, Refusal};
use super::member::{Greeter, Member};
use super::message::{Hello, Message, PastOwners, Reign, Role, Stance, Version};
use super::pending::Pending;
use super::presence::{Errand, Peer, Presence};
use super::publisher::{Lack, Publisher};
use super::replica::{Arrival, Attendance, Awaited, Replica};
use super::subscription::Subscription;
use super::summons::Summons;
use crate::identity::PlayerId;
use crate::timing::{Millis, OVERSLEPT, PATIENCE, PING_EVERY, SHORT_PATIENCE};

type MessageOf<R> = Message<<R as Replica>::Request, <R as Replica>::Change>;
type EffectOf<R> = Effect<<R as Replica>::Request, <R as Replica>::Change, <R as Replica>::Reason>;
type Ruling<R> = Result<(), Refusal<<R as Replica>::Reason>>;

/// Call [`handle`](Self::handle) for everything that happens, and with [`Input::Tick`] at
/// [`deadline`](Self::deadline).
pub struct Authority<R: Replica> {
    me: PlayerId,
    greeter: Greeter,
    presence: Presence,
    election: Election,
    pending: Pending<R::Request>,
    publisher: Publisher<R::Change>,
    subscription: Subscription,

    replica: R,
    version: Version,
    /// The highest that this page has held a state of.
    last_epoch: u32,
    is_resuming: bool,
    summons: Option<Summons>,
    has_joined: bool,
    ended: Option<Connection>,

    stances: u64,
    now: Millis,
    deadline: Millis,
    effects: Vec<EffectOf<R>>,
}

impl<R: Replica> Authority<R> {
    /// `version` is that of `replica` if it was stored, and `last_owner` who owned it then.
    pub fn new(
        now: Millis,
        member: Member,
        replica: R,
        version: Version,
        last_owner: Option<PlayerId>,
    ) -> Self {
        let me = member.identity.id();
        Authority {
            me,
            greeter: Greeter::new(member),
            presence: Presence::default(),
            election: Election::new(me, now, last_owner),
            pending: Pending::new(),
            publisher: Publisher::new(),
            subscription: Subscription::default(),
            replica,
            version,
            last_epoch: version.epoch,
            is_resuming: false,
            summons: None,
            has_joined: false,
            ended: None,
            stances: 0,
            now,
            deadline: now + PING_EVERY,
            effects: Vec::new(),
        }
    }

    /// Becomes the owner without listening for one, for a room whose name was only just made up.
    pub fn found(&mut self) {
        self.take_over();
    }

    pub fn handle(&mut self, now: Millis, input: Input<R::Request, R::Change>) -> Vec<EffectOf<R>> {
        if self.ended.is_none() {
            let was_offline = self.presence.is_offline();
            self.advance(now);
            self.take_in(input);
            if was_offline && !self.presence.is_offline() && self.has_joined {
                self.presence.call_roll(PATIENCE);
            }
        }
        if self.ended.is_none() {
            self.presence.keep_in_touch();
            self.elect();
            self.run_errands();
            self.govern();
            self.ask();
            self.publish();
            self.run_errands();
            self.has_joined |= self.is_live();
            self.deadline = self.soonest_deadline();
        }
        std::mem::take(&mut self.effects)
    }

    /// `None` once the page has said goodbye or been displaced.
    pub fn deadline(&self) -> Option<Millis> {
        self.ended.is_none().then_some(self.deadline)
    }

    pub fn replica(&self) -> &R {
        &self.replica
    }

    /// For what a replica keeps beside the shared state. That itself changes only in `apply`.
    pub fn replica_mut(&mut self) -> &mut R {
        &mut self.replica
    }

    pub fn version(&self) -> Version {
        self.version
    }

    /// What the player has asked for and not yet had.
    pub fn pending(&self) -> &[R::Request] {
        self.pending.queue()
    }

    pub fn is_owner(&self) -> bool {
        self.election.is_owner() && self.ended.is_none()
    }

    pub fn connection(&self) -> Connection {
        match self.ended {
            Some(ended) => ended,
            None if self.subscription.is_full() => Connection::Full,
            None if self.is_live() => Connection::Live,
            None if self.presence.is_offline() && self.presence.has_tried_server() => {
                Connection::Offline
            }
            None if self.has_joined => Connection::Reconnecting,
            None => Connection::Joining,
        }
    }

    /// Everyone who answers.
    pub fn peers(&self) -> impl Iterator<Item = &Peer> {
        self.presence.answering()
    }

    /// Those whom this peer depends on: a follower's owner, or an owner's followers.
    pub fn partners(&self) -> impl Iterator<Item = &Peer> {
        let reign = self.election.reign();
        self.peers().filter(move |peer| {
            reign.is_some_and(|it| {
                it.owner == peer.id() || (it.owner == self.me && peer.follows(it))
            })
        })
    }

    /// Who is at the other end of a link, once they have proved it.
    pub fn speaker(&self, link: LinkId) -> Option<&Peer> {
        self.presence.get(self.presence.speaker(link)?)
    }

    /// For a message that passes the authority by: counts it against its link's share, and says
    /// who sent it.
    ///
    /// # Errors
    /// If that is not known, or they have sent too much.
    pub fn admit(&mut self, link: LinkId) -> Result<PlayerId, Refusal<R::Reason>> {
        self.presence.charge(link, Allowance::MESSAGE)?;
        self.presence.speaker(link).ok_or(Refusal::Stranger)
    }

    /// For the player that this page has just stopped being: the owner who was told of that may
    /// be the very page that this one is displacing.
    pub fn note_departure(&mut self, id: PlayerId) {
        self.presence.advance(self.now, 0);
        self.presence.on_goodbye(id, true);
    }

    // A request, there and back.

    /// Puts what this page wants to the owner, which may be this page.
    fn ask(&mut self) {
        if let Some(owner) = self.synced_owner() {
            let next = self.pending.next(&self.replica, self.me);
            if let Some(request) = self.pending.if_due(next, self.now) {
                self.send(owner, Message::Request(request));
            }
        } else {
            while self.ruling().is_some()
                && let Some(request) = self.pending.next(&self.replica, self.me)
                && self.rule_on(self.me, &request).is_ok()
            {}
        }
    }

    fn receive(&mut self, link: LinkId, message: MessageOf<R>) -> Ruling<R> {
        let from = match (self.admit(link), message) {
            (Ok(_) | Err(Refusal::Stranger), Message::Hello(hello)) => {
                return self.on_hello(link, hello);
            }
            (from, message) => {
                from.and_then(|from| self.hear(link, from, message).map(|()| from))?
            }
        };
        self.presence.on_heard(from);
        Ok(())
    }

    /// The owner's own requests come this way too.
    fn rule_on(&mut self, from: PlayerId, request: &R::Request) -> Ruling<R> {
        self.ruling().ok_or(Refusal::NotOwner)?;
        let change = self.replica.decide(from, request).map_err(Refusal::Rule)?;
        self.commit(change);
        Ok(())
    }

    fn commit(&mut self, change: R::Change) {
        self.version.seq = self.version.seq.saturating_add(1);
        self.publisher.add(self.version, change.clone());
        self.replica.apply(change);
    }

    /// Sends each follower what it lacks.
    fn publish(&mut self) {
        let Some(reign) = self.ruling() else { return };
        let (version, seq) = (self.version, self.version.seq);
        for follower in self.presence.followers(reign) {
            let mut send = |message| self.effects.push(Effect::Send(follower.link, message));
            let has_place = self.replica.seniority(follower.id()).is_some();
            match self.publisher.serve(follower, has_place, seq, self.now) {
                Lack::Nothing => {}
                Lack::Changes => {
                    for (version, change) in self.publisher.changes() {
                        send(Message::Change(*version, change.clone()));
                    }
                }
                Lack::Everything if has_place => {
                    send(Message::State(version, self.replica.whole()))
                }
                Lack::Everything => send(Message::Full { seq }),
            }
        }
        (self.publisher).finish(|page| self.presence.followers(reign).any(|it| it.page == page));
    }

    fn on_change(
        &mut self,
        from: PlayerId,
        version: Version,
        change: R::Change,
        is_whole: bool,
    ) -> Ruling<R> {
        if self.require_owner(from)?.epoch != version.epoch {
            return Err(Refusal::Stale);
        }
        let was_complete = self.subscription.is_complete();
        let admitted = self.subscription.admit(version.seq, is_whole);
        if was_complete && !self.subscription.is_complete() {
            self.tell_stance(from);
        }
        admitted?;
        self.replica.verify(&change).map_err(Refusal::Rule)?;
        self.replica.apply(change);
        self.subscription.on_applied(version.seq);
        (self.version, self.last_epoch) = (version, self.last_epoch.max(version.epoch));
        Ok(())
    }

    /// The check that makes the owner the only writer.
    fn require_owner(&self, from: PlayerId) -> Result<Reign, Refusal<R::Reason>> {
        let reign = self.election.reign().filter(|it| it.owner == from);
        reign.ok_or(Refusal::NotFromOwner)
    }

    /// Has the replica bring itself up to date with who is here and with the time.
    fn govern(&mut self) {
        let Some(reign) = self.ruling() else { return };
        let heard = self.summon(reign);
        let seekers = self.presence.answering();
        let seekers = seekers.filter(|peer| peer.stance.role == Role::Seeking);
        let followers = self.presence.followers(reign).map(|peer| Arrival {
            id: peer.id(),
            name: &peer.name,
            key: (!peer.is_legacy).then_some(peer.key),
        });
        let attendance = Attendance {
            followers: followers.collect(),
            seekers: seekers.map(Peer::id).collect(),
            farewells: self.presence.farewells().collect(),
            is_resuming: std::mem::take(&mut self.is_resuming),
            has_server: self.presence.online_since().is_some(),
            heard,
        };
        if let Some(change) = self.replica.govern(&attendance) {
            self.commit(change);
            self.summon(reign);
        }
    }

    /// Calls on whomever the replica awaits, and returns them once they have answered.
    fn summon(&mut self, reign: Reign) -> Option<Awaited> {
        let awaited = self.replica.awaits().filter(|_| !self.is_resuming);
        self.summons.take_if(|it| Some(it.awaited) != awaited);
        let awaited = awaited?;
        let send = || Summons::send(awaited, self.now, &mut self.presence);
        let summons = self.summons.get_or_insert_with(send);
        (summons.is_answered(self.now, &self.presence, reign, self.version.seq)).then_some(awaited)
    }

    // Everything else that comes in.

    fn advance(&mut self, now: Millis) {
        let elapsed = now.saturating_sub(self.now);
        self.now += elapsed;
        let late = self.now.saturating_sub(self.deadline);
        self.presence.advance(self.now, late);
        self.replica
            .elapse(elapsed, self.is_in_touch() && late <= OVERSLEPT);
        if late > OVERSLEPT {
            self.interrupt();
            self.presence.on_wake();
        }
    }

    fn take_in(&mut self, input: Input<R::Request, R::Change>) {
        match input {
            Input::ServerAnswered => self.presence.server().on_answered(self.now),
            // One who has joined knows whom to expect, and need not wait for dead sockets.
            Input::Census(present) => self.presence.server().on_census(present, !self.has_joined),
            Input::Departed(address) => self.presence.server().on_accounted_for(address),
            Input::ServerLost => self.presence.server().on_lost(),
            Input::Opened(link, opening) => self.presence.on_opened(link, opening),
            Input::Doubted(link) => self.presence.doubt(link, false),
            Input::Closed(link) => self.presence.doubt(link, true),
            Input::Received(link, message) => {
                if let Err(refusal) = self.receive(link, message) {
                    self.effects.push(Effect::Refused(refusal));
                }
            }
            Input::Ask(request) => self.pending.push(request),
            Input::Goodbye { leaving } => {
                let goodbye = |link| Effect::Send(link, Message::Goodbye { leaving });
                self.effects.extend(self.presence.links().map(goodbye));
                self.ended = Some(Connection::Left);
            }
            Input::Displaced => self.ended = Some(Connection::Displaced),
            Input::Tick => {}
        }
    }

    fn hear(&mut self, link: LinkId, from: PlayerId, message: MessageOf<R>) -> Ruling<R> {
        match message {
            Message::Request(request) => {
                if !R::is_urgent(&request) {
                    self.presence.charge(link, Allowance::COSTLY)?;
                }
                self.rule_on(from, &request)?;
            }
            Message::State(version, state) => self.on_change(from, version, state, true)?,
            Message::Change(version, change) => self.on_change(from, version, change, false)?,
            Message::Full { seq } => {
                self.require_owner(from)?;
                self.subscription.admit(seq, true)?;
                self.subscription.on_full(seq);
            }
            Message::Stance(stance) => self.on_stance(from, stance),
            Message::Ping { number, stance } => {
                self.on_stance(from, stance);
                let is_to_owner = self.synced_owner() == Some(from);
                let pending = is_to_owner.then(|| self.replica.owed(false)).flatten();
                let pong = Message::Pong {
                    number,
                    stance: self.stance(Some(from)),
                    pending: pending.filter(R::is_urgent),
                };
                self.send(from, pong);
            }
            Message::Pong {
                number,
                stance,
                pending,
            } => {
                self.on_stance(from, stance);
                self.presence.on_pong(from, link, number);
                self.finish_roll_call();
                if let Some(request) = pending.filter(R::is_urgent) {
                    // Usually a repeat, so a refusal is no news.
                    let _ = self.rule_on(from, &request);
                }
            }
            Message::Goodbye { leaving } => self.presence.on_goodbye(from, leaving),
            Message::Hello(_) => {}
        }
        Ok(())
    }

    fn on_hello(&mut self, link: LinkId, hello: Hello) -> Ruling<R> {
        let page = self
            .presence
            .identify(link, &hello, &self.greeter.member.room)?;
        let (stance, wants_reply) = (hello.stance, hello.wants_reply);
        // Another link to ourselves is possible for a moment, around a reconnect.
        if page.id != self.me {
            self.presence.meet(link, page, hello);
        } else if page.session > self.greeter.member.session {
            self.ended = Some(Connection::Displaced);
        }
        if self.presence.speaker(link).is_some() {
            self.on_stance(page.id, stance);
            self.presence.on_heard(page.id);
            if self.presence.is_calling_roll() && self.is_owner() {
                self.presence.ping(page.id, PATIENCE);
            }
        }
        if wants_reply {
            self.presence.greet(link);
        }
        Ok(())
    }

    fn on_stance(&mut self, from: PlayerId, stance: Stance) {
        if self.presence.on_stance(from, stance)
            && let Some(peer) = self.presence.get(from)
        {
            self.publisher.on_stance(peer, self.now);
            if self.synced_owner() == Some(from) && stance.version == self.version {
                self.replica.keep_time(stance.summary);
            }
        }
    }

    // Who the owner is.

    fn elect(&mut self) {
        if self.is_owner() && self.presence.is_offline() {
            self.interrupt();
        }
        if self.with_facts(Election::has_lost_owner) {
            self.election.seek(self.now);
            self.subscription = Subscription::default();
            self.presence.watch(None);
            self.presence.call_roll(SHORT_PATIENCE);
        }
        self.finish_roll_call();
        match self.with_facts(Election::decide) {
            Some(Outcome::Follow(owner)) => self.follow(owner),
            Some(Outcome::TakeOver) => self.take_over(),
            None => {}
        }
    }

    fn follow(&mut self, owner: PlayerId) {
        if let Some(peer) = self.presence.get(owner) {
            self.election.follow(peer);
            self.subscription = Subscription::from(peer.stance.version.seq);
            self.presence.watch(Some(owner));
            self.pending.send_again();
            self.announce();
        }
    }

    fn take_over(&mut self) {
        self.last_epoch = self.last_epoch.saturating_add(1);
        let (epoch, seq) = (self.last_epoch, self.version.seq.saturating_add(1));
        self.version = Version { epoch, seq };
        self.election.take_over(epoch, false);
        self.publisher = Publisher::new();
        self.is_resuming = true;
        self.announce();
    }

    fn interrupt(&mut self) {
        self.election.interrupt(self.now);
        self.is_resuming = true;
    }

    fn finish_roll_call(&mut self) {
        if self.presence.is_calling_roll() {
            let owner = self.election.followed();
            let expected = owner.map_or_else(|| self.replica.expected(), |owner| vec![owner]);
            self.presence.finish_roll_call(&expected);
        }
    }

    fn with_facts<T>(&mut self, consult: impl FnOnce(&mut Election, Facts) -> T) -> T {
        let is_current = self.is_owner() || self.subscription.is_complete();
        let seq = if is_current { self.version.seq } else { 0 };
        let facts = Facts {
            now: self.now,
            presence: &self.presence,
            stance: &|| Stance {
                counter: self.stances,
                role: Role::Seeking,
                version: Version {
                    seq,
                    ..self.version
                },
                summary: self.replica.summary(),
                past_owners: PastOwners::default(),
            },
            seniority: &|id| self.replica.seniority(id),
        };
        consult(&mut self.election, facts)
    }

    /// This page's own reign, while it has no reason to doubt it.
    fn ruling(&self) -> Option<Reign> {
        let is_sure = !self.presence.is_calling_roll() && !self.presence.is_offline();
        self.election.reign().filter(|_| self.is_owner() && is_sure)
    }

    /// The owner that this page follows, once it has that owner's state.
    fn synced_owner(&self) -> Option<PlayerId> {
        self.election
            .followed()
            .filter(|_| self.subscription.has_state())
    }

    fn is_live(&self) -> bool {
        self.synced_owner().is_some() || self.ruling().is_some()
    }

    /// Live, and not just woken with that still to be confirmed.
    fn is_in_touch(&self) -> bool {
        self.is_live() && !self.presence.is_calling_roll()
    }

    // What goes out.

    fn announce(&mut self) {
        // A hello that is owed goes first, since nothing counts before it.
        self.run_errands();
        for index in 0..self.presence.everyone().len() {
            self.tell_stance(self.presence.everyone()[index].id());
        }
    }

    fn tell_stance(&mut self, listener: PlayerId) {
        let stance = self.stance(Some(listener));
        self.send(listener, Message::Stance(stance));
    }

    /// What to tell `listener` about where this page stands.
    fn stance(&mut self, listener: Option<PlayerId>) -> Stance {
        self.stances += 1;
        self.with_facts(|election, facts| {
            election.stance(listener.and_then(|id| facts.presence.get(id)), facts)
        })
    }

    fn run_errands(&mut self) {
        for errand in self.presence.take_errands() {
            match errand {
                Errand::Hello { link, from, to } => {
                    let stance = self.stance(to);
                    let hello = self.greeter.hello(from, stance, to.is_none());
                    self.effects.push(Effect::Send(link, Message::Hello(hello)));
                }
                Errand::Ping(id, number) => {
                    let stance = self.stance(Some(id));
                    self.send(id, Message::Ping { number, stance });
                }
                Errand::Close(link) => self.effects.push(Effect::Close(link)),
                Errand::CheckServer => self.effects.push(Effect::CheckServer),
            }
        }
    }

    fn send(&mut self, to: PlayerId, message: MessageOf<R>) {
        if let Some(peer) = self.presence.get(to) {
            self.effects.push(Effect::Send(peer.link, message));
        }
    }

    fn soonest_deadline(&self) -> Millis {
        // Even with nothing to do, a missed deadline is how the page learns that it slept.
        let mut soonest = self.now + PING_EVERY;
        let mut note = |deadline: Option<Millis>| {
            if let Some(deadline) = deadline.filter(|&at| at > self.now) {
                soonest = soonest.min(deadline);
            }
        };
        note(
            self.replica
                .due_in(self.is_in_touch())
                .map(|ms| self.now + ms),
        );
        note(self.pending.deadline());
        note(self.election.deadline());
        self.presence.deadlines(&mut note);
        soonest
    }
}
