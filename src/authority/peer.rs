//! One peer's part in keeping a state shared.
//!
//! A request goes round like this: `handle` queues it, `ask` sends it, the owner's `receive` passes
//! it to `rule_on`, `publish` sends out the result, and `on_state` applies it.

use super::allowance::Allowance;
use super::election::{Election, Facts, Outcome};
use super::io::{Connection, Effect, Input, LinkId, Refusal};
use super::message::{Hello, Message, Role, Stance, Version};
use super::pending::Pending;
use super::presence::{Errand, Peer, Presence};
use super::publisher::Publisher;
use super::replica::{Arrival, Attendance, Replica};
use crate::identity::{Address, Identity, Name, PlayerId, Proof};
use crate::timing::{Millis, OVERSLEPT, PATIENCE, PING_EVERY, SHORT_PATIENCE, STALLING_LIMIT};

type MessageOf<R> = Message<<R as Replica>::Request, <R as Replica>::Change>;
type EffectOf<R> = Effect<<R as Replica>::Request, <R as Replica>::Change, <R as Replica>::Reason>;
type Ruling<R> = Result<(), Refusal<<R as Replica>::Reason>>;

/// Who this peer is, and where.
pub struct Member {
    pub room: String,
    pub identity: Identity,
    /// Must grow each time a page takes up this identity.
    pub session: u64,
    pub name: Name,
}

/// What a follower has had from its owner.
#[derive(Clone, Copy, PartialEq)]
enum Had {
    Nothing,
    State,
    /// Word that there is no place.
    Full,
}

/// The first ping sent to someone that the replica awaits.
#[derive(Clone, Copy)]
struct Summons {
    ping: u32,
    since: Millis,
}

/// Call [`handle`](Self::handle) for everything that happens, and with [`Input::Tick`] at
/// [`deadline`](Self::deadline).
pub struct Authority<R: Replica> {
    member: Member,
    me: PlayerId,
    /// One signature serves every link from an address.
    proof: Option<(Address, Proof)>,
    presence: Presence,
    election: Election,
    pending: Pending<R::Request>,
    publisher: Publisher,

    replica: R,
    version: Version,
    had: Had,
    /// A state older than this has been overtaken.
    next_seq: u32,
    /// The epoch of this page's next reign is at least this.
    next_epoch: u32,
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
    /// `version` is that of `replica`, if it was stored, and `was_owner` whether this player
    /// owned it then.
    pub fn new(now: Millis, member: Member, replica: R, version: Version, was_owner: bool) -> Self {
        let me = member.identity.id();
        Authority {
            member,
            me,
            proof: None,
            presence: Presence::default(),
            election: Election::new(me, now),
            pending: Pending::new(),
            publisher: Publisher::default(),
            replica,
            version,
            had: Had::Nothing,
            next_seq: 0,
            // Reloading alone must not make a room outrank one in which more has happened.
            next_epoch: version.epoch.saturating_add(u32::from(!was_owner)).max(1),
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
            None if self.had == Had::Full => Connection::Full,
            None if self.is_live() => Connection::Live,
            None if self.presence.is_offline() && self.presence.has_tried_server() => {
                Connection::Offline
            }
            None if self.has_joined => Connection::Reconnecting,
            None => Connection::Joining,
        }
    }

    /// Those whom this peer depends on: a follower's owner, or an owner's followers.
    pub fn partners(&self) -> impl Iterator<Item = (PlayerId, LinkId)> {
        let reign = self.election.reign();
        let is_partner = move |peer: &&Peer| {
            reign.is_some_and(|it| {
                it.owner == peer.id() || (it.owner == self.me && peer.follows(it))
            })
        };
        let partners = self.presence.answering().filter(is_partner);
        partners.map(|peer| (peer.id(), peer.link))
    }

    /// For the player that this page has just stopped being: the owner who was told of that may
    /// be the very page that this one is displacing.
    pub fn note_departure(&mut self, id: PlayerId) {
        self.presence.advance(self.now);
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
            while self.is_ruling()
                && let Some(request) = self.pending.next(&self.replica, self.me)
                && self.rule_on(self.me, &request).is_ok()
            {}
        }
    }

    fn receive(&mut self, link: LinkId, message: MessageOf<R>) -> Ruling<R> {
        self.presence.charge(link, Allowance::MESSAGE)?;
        let from = match (message, self.presence.speaker(link)) {
            (Message::Hello(hello), _) => return self.on_hello(link, hello),
            (_, None) => return Err(Refusal::Stranger),
            (Message::Request(request), Some(from)) => {
                if !R::is_urgent(&request) {
                    self.presence.charge(link, Allowance::COSTLY)?;
                }
                self.rule_on(from, &request)?;
                from
            }
            (message, Some(from)) => {
                self.hear(link, from, message)?;
                from
            }
        };
        self.presence.on_heard(from);
        Ok(())
    }

    /// The owner's own requests come this way too.
    fn rule_on(&mut self, from: PlayerId, request: &R::Request) -> Ruling<R> {
        if !self.is_ruling() {
            return Err(Refusal::NotOwner);
        }
        let change = self.replica.decide(from, request).map_err(Refusal::Rule)?;
        self.commit(change);
        Ok(())
    }

    fn commit(&mut self, change: R::Change) {
        self.version.seq = self.version.seq.saturating_add(1);
        self.replica.apply(change);
    }

    /// Sends the state to every follower who lacks it.
    fn publish(&mut self) {
        let Some(reign) = self.election.reign().filter(|_| self.is_ruling()) else {
            return;
        };
        let seq = self.version.seq;
        let presence = &self.presence;
        (self.publisher).keep(|page| presence.followers(reign).any(|it| it.page == page));
        for follower in presence.followers(reign) {
            if self.publisher.last_sent(follower) == Some(seq) {
                continue;
            }
            self.publisher.note(follower, seq, self.now);
            let message = match self.replica.seniority(follower.id()) {
                Some(_) => Message::State(self.version, self.replica.whole()),
                None => Message::Full { seq },
            };
            self.effects.push(Effect::Send(follower.link, message));
        }
    }

    fn on_state(&mut self, from: PlayerId, version: Version, change: R::Change) -> Ruling<R> {
        self.require_owner(from)?;
        let epoch = self.election.reign().map(|reign| reign.epoch);
        if Some(version.epoch) != epoch || version.seq < self.next_seq {
            return Err(Refusal::Stale);
        }
        self.replica.verify(&change).map_err(Refusal::Rule)?;
        self.replica.apply(change);
        (self.version, self.had) = (version, Had::State);
        self.next_seq = version.seq.saturating_add(1);
        self.next_epoch = self.next_epoch.max(version.epoch.saturating_add(1));
        Ok(())
    }

    /// The check that makes the owner the only writer.
    fn require_owner(&self, from: PlayerId) -> Ruling<R> {
        let is_owner = self.election.followed() == Some(from);
        is_owner.then_some(()).ok_or(Refusal::NotFromOwner)
    }

    /// Has the replica bring itself up to date with who is here and with the time.
    fn govern(&mut self) {
        let Some(reign) = self.election.reign().filter(|_| self.is_ruling()) else {
            return;
        };
        let has_heard_awaited = self.summon();
        let seekers = self.presence.answering();
        let seekers = seekers.filter(|peer| peer.stance.role == Role::Seeking);
        let followers = self.presence.followers(reign);
        let attendance = Attendance {
            followers: (followers.map(|it| Arrival {
                id: it.id(),
                name: &it.name,
            }))
            .collect(),
            seekers: seekers.map(Peer::id).collect(),
            farewells: self.presence.farewells().collect(),
            is_resuming: std::mem::take(&mut self.is_resuming),
            has_heard_awaited,
        };
        if let Some(change) = self.replica.govern(&attendance) {
            self.commit(change);
        }
    }

    /// Whether the one whom the replica awaits has answered a ping sent since. That proves that
    /// the owner can hear them, and the answer brings anything urgent that they had asked for.
    fn summon(&mut self) -> bool {
        let awaited = self.replica.awaits().filter(|_| !self.is_resuming);
        let Some(id) = awaited.filter(|&id| id != self.me) else {
            self.summons = None;
            return awaited.is_some();
        };
        let summons = *self.summons.get_or_insert_with(|| Summons {
            ping: self.presence.ping(id, PATIENCE),
            since: self.now,
        });
        let has_had_their_say = |peer: &Peer| {
            peer.has_answered(summons.ping)
                && peer.stance.follows() == self.election.reign()
                && peer.stance.version.seq == self.version.seq
        };
        self.now >= summons.since + STALLING_LIMIT
            || self.presence.get(id).is_some_and(has_had_their_say)
    }

    // Everything else that comes in.

    fn advance(&mut self, now: Millis) {
        let elapsed = now.saturating_sub(self.now);
        self.now += elapsed;
        self.presence.advance(self.now);
        let has_slept = self.now > self.deadline + OVERSLEPT;
        self.replica.elapse(elapsed, self.is_live() && !has_slept);
        if has_slept {
            self.interrupt();
            self.presence.on_wake();
        }
    }

    fn take_in(&mut self, input: Input<R::Request, R::Change>) {
        match input {
            Input::ServerAnswered => self.presence.on_server_answered(),
            Input::ServerLost => self.presence.on_server_lost(),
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
            Message::State(version, change) => self.on_state(from, version, change)?,
            Message::Full { seq } => {
                self.require_owner(from)?;
                if seq < self.next_seq {
                    return Err(Refusal::Stale);
                }
                (self.next_seq, self.had) = (seq, Had::Full);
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
            Message::Hello(_) | Message::Request(_) => {}
        }
        Ok(())
    }

    fn on_hello(&mut self, link: LinkId, hello: Hello) -> Ruling<R> {
        let page = self.presence.identify(link, &hello, &self.member.room)?;
        let (stance, wants_reply) = (hello.stance, hello.wants_reply);
        // Another link to ourselves is possible for a moment, around a reconnect.
        if page.id != self.me {
            self.presence.meet(link, page, hello);
        } else if page.session > self.member.session {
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
            self.had = Had::Nothing;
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
            self.next_seq = peer.stance.version.seq;
            self.presence.watch(Some(owner));
            self.pending.send_again();
            self.announce();
        }
    }

    fn take_over(&mut self) {
        self.version.epoch = self.next_epoch;
        self.next_epoch = self.next_epoch.saturating_add(1);
        self.election.take_over(self.version.epoch);
        self.publisher = Publisher::default();
        self.is_resuming = true;
        self.announce();
    }

    fn interrupt(&mut self) {
        self.election.interrupt(self.now);
        self.is_resuming = true;
    }

    fn finish_roll_call(&mut self) {
        if self.presence.is_calling_roll() {
            self.presence.finish_roll_call(&self.replica.expected());
        }
    }

    fn with_facts<T>(&mut self, consult: impl FnOnce(&mut Election, Facts) -> T) -> T {
        let facts = Facts {
            now: self.now,
            presence: &self.presence,
            epoch: self.version.epoch,
            summary: self.replica.summary(),
            seniority: &|id| self.replica.seniority(id),
        };
        consult(&mut self.election, facts)
    }

    /// This page is the owner, and has no reason to doubt it.
    fn is_ruling(&self) -> bool {
        self.is_owner() && !self.presence.is_calling_roll() && !self.presence.is_offline()
    }

    /// The owner that this page follows, once it has that owner's state.
    fn synced_owner(&self) -> Option<PlayerId> {
        self.election.followed().filter(|_| self.had == Had::State)
    }

    fn is_live(&self) -> bool {
        self.synced_owner().is_some() || self.is_ruling()
    }

    // What goes out.

    fn announce(&mut self) {
        // A hello that is owed goes first, since nothing counts before it.
        self.run_errands();
        for index in 0..self.presence.everyone().len() {
            let id = self.presence.everyone()[index].id();
            let stance = self.stance(Some(id));
            self.send(id, Message::Stance(stance));
        }
    }

    /// What to tell `listener` about where this page stands.
    fn stance(&mut self, listener: Option<PlayerId>) -> Stance {
        let role = self.with_facts(|election, facts| {
            election.role(listener.and_then(|id| facts.presence.get(id)), facts)
        });
        let is_current = self.is_owner() || self.synced_owner().is_some();
        let seq = if is_current { self.version.seq } else { 0 };
        self.stances += 1;
        Stance {
            counter: self.stances,
            role,
            version: Version {
                seq,
                ..self.version
            },
            summary: self.replica.summary(),
        }
    }

    fn run_errands(&mut self) {
        for errand in self.presence.take_errands() {
            match errand {
                Errand::Hello { link, from, to } => {
                    let hello = Hello {
                        proof: self.prove(from),
                        session: self.member.session,
                        name: self.member.name.clone(),
                        stance: self.stance(to),
                        wants_reply: to.is_none(),
                    };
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

    fn prove(&mut self, from: Address) -> Proof {
        self.proof.take_if(|(address, _)| *address != from);
        let Member { identity, room, .. } = &self.member;
        let sign = || (from, identity.prove(room, from));
        self.proof.get_or_insert_with(sign).1.clone()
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
        note(self.replica.due_in().map(|ms| self.now + ms));
        note(self.pending.deadline());
        self.election.deadlines(&self.presence, &mut note);
        self.presence.deadlines(&mut note);
        soonest
    }
}
