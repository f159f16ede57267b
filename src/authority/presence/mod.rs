//! Finding out who is there: hellos, pings and goodbyes, and whether this page is cut off itself.

mod peers;
mod server;

use super::allowance::Allowance;
use super::io::{LinkId, Opening, Refusal};
use super::message::{Hello, Reign, Role, Stance};
use super::replica::{Arrival, Attendance, Whereabouts};
use crate::identity::{Address, PlayerId};
use crate::timing::{
    ASK_OWNER_AFTER, BACKLOG, FAREWELL_KEPT, LATE, Millis, PATIENCE, PING_EVERY, SEEKER_PING_GAP,
    SHORT_PATIENCE,
};
use peers::{Link, Peers, Pulse};
pub use peers::{Page, Peer};
use server::Server;

/// Something that presence needs sent or done.
pub enum Errand {
    Hello {
        link: LinkId,
        from: Address,
        /// Unknown until their own `Hello` has come.
        to: Option<PlayerId>,
    },
    Ping(PlayerId, u32),
    Close(LinkId),
    CheckServer,
}

/// Whom this page keeps an eye on, which follows from its role.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Watch {
    /// Everyone, for a sign of an owner.
    #[default]
    Candidates,
    Owner(PlayerId),
    /// Everyone, as their owner.
    Members,
}

/// A ping to everyone, whose answers must be in before this page may act as owner.
#[derive(Clone, Copy)]
struct RollCall {
    ping: u32,
    since: Millis,
    /// After this, only those who are known to be slow are waited for.
    ends: Millis,
}

struct Farewell {
    from: PlayerId,
    leaving: bool,
    at: Millis,
}

#[derive(Default)]
pub struct Presence {
    now: Millis,
    peers: Peers,
    server: Server,
    watch: Watch,
    pings: u32,
    roll_call: Option<RollCall>,
    farewells: Vec<Farewell>,
    /// Until then, messages may have been sent at any time during a sleep.
    backlog_until: Millis,
    errands: Vec<Errand>,
}

impl Presence {
    /// Time by which this page is `late` is not counted against anyone else.
    pub fn advance(&mut self, now: Millis, late: Millis) {
        self.now = now;
        for Peer { pulse, .. } in self.peers.all.iter_mut().filter(|_| late > LATE) {
            pulse.patience_ends = pulse.patience_ends.map(|ends| ends + late);
            pulse.timed = None;
        }
        for link in self.peers.links.iter_mut().filter(|_| late > LATE) {
            link.opened = None;
        }
    }

    pub fn now(&self) -> Millis {
        self.now
    }

    pub fn take_errands(&mut self) -> Vec<Errand> {
        std::mem::take(&mut self.errands)
    }

    pub fn get(&self, id: PlayerId) -> Option<&Peer> {
        self.peers.get(id)
    }

    pub fn everyone(&self) -> &[Peer] {
        &self.peers.all
    }

    pub fn answering(&self) -> impl Iterator<Item = &Peer> {
        self.peers.all.iter().filter(|peer| !peer.pulse.is_silent)
    }

    /// Those who say, themselves, that they follow this reign.
    pub fn followers(&self, reign: Reign) -> impl Iterator<Item = &Peer> {
        self.answering().filter(move |peer| peer.follows(reign))
    }

    pub fn is_followed(&self, reign: Reign) -> bool {
        self.followers(reign).next().is_some()
    }

    pub fn has_followers(&self, claimant: &Peer) -> bool {
        claimant.reign().is_some_and(|it| self.is_followed(it))
    }

    /// Their place among those who were at the server before this page.
    pub fn arrival_of(&self, peer: &Peer) -> usize {
        let links = self.peers.links_to(peer.page);
        let places = links.filter_map(|link| self.server.place_of(link.opening.remote));
        places.min().unwrap_or(usize::MAX)
    }

    pub fn links(&self) -> impl Iterator<Item = LinkId> {
        self.peers.links.iter().map(|link| link.id)
    }

    /// Who is speaking comes from the link's `Hello`. No other message names its sender.
    pub fn speaker(&self, link: LinkId) -> Option<PlayerId> {
        self.peers.speaker(link)
    }

    /// Who is here, for the owner of this reign.
    pub fn attendance(&self, reign: Reign) -> Attendance<'_> {
        let members = self.followers(reign).filter(|peer| !peer.is_mirror());
        let followers = members.map(|peer| Arrival {
            id: peer.id(),
            name: &peer.name,
            key: (!peer.is_legacy).then_some(peer.key),
            purpose: peer.purpose,
        });
        let seekers = self
            .answering()
            .filter(|it| it.stance.role == Role::Seeking);
        let farewells = self.farewells.iter().map(|said| match said.leaving {
            true => (said.from, Whereabouts::Left),
            false => (said.from, Whereabouts::Closed),
        });
        Attendance {
            followers: followers.collect(),
            seekers: seekers.map(Peer::id).collect(),
            farewells: farewells.collect(),
            has_server: self.online_since().is_some(),
            ..Attendance::default()
        }
    }

    /// When this page reached the server, if it is still there.
    pub fn online_since(&self) -> Option<Millis> {
        self.server.online_since()
    }

    pub fn has_tried_server(&self) -> bool {
        self.server.has_been_tried()
    }

    pub fn has_heard_server_since(&self, since: Millis) -> bool {
        self.server.was_heard_since(since)
    }

    pub fn check_server(&mut self) {
        self.errands.push(Errand::CheckServer);
    }

    /// Whether an owner, if there is one, would have been heard by now.
    pub fn has_heard_everyone(&self) -> bool {
        let has_listened = self.server.listens_until().is_none_or(|it| self.now >= it);
        // After a sleep, those who came meanwhile have only just been greeted.
        let is_greeting = self
            .peers
            .links
            .iter()
            .any(|it| it.answer_due().is_some_and(|due| self.now < due));
        has_listened && !is_greeting && !self.is_calling_roll() && !self.is_offline()
    }

    /// Having lost everyone and the server too, this page is the one that is cut off.
    pub fn is_offline(&self) -> bool {
        self.online_since().is_none() && self.answering().next().is_none()
    }

    pub fn is_calling_roll(&self) -> bool {
        self.roll_call.is_some()
    }

    pub fn watch(&mut self, watch: Watch) {
        self.watch = watch;
    }

    pub fn server(&mut self) -> &mut Server {
        &mut self.server
    }

    pub fn on_opened(&mut self, id: LinkId, opening: Opening) {
        self.peers.links.push(Link {
            id,
            opening,
            page: None,
            hello_due: self.now,
            opened: Some(self.now),
            used: self.now,
            allowance: Allowance::default(),
        });
    }

    /// The server no longer sees this link, or it `has_closed`. The player may still be reachable.
    pub fn doubt(&mut self, link: LinkId, has_closed: bool) {
        let player = self.peers.all.iter().find(|peer| peer.link == link);
        let player = player.map(Peer::id);
        if has_closed {
            self.peers.remove_link(link);
        }
        if let Some(player) = player {
            self.ping(player, SHORT_PATIENCE);
        }
    }

    /// Counts a message against its link's share.
    pub fn charge<R>(&mut self, link: LinkId, cost: Millis) -> Result<(), Refusal<R>> {
        // The owner speaks for the whole room, so one person's share would not do for it.
        let is_exempt = self.speaker(link).map(Watch::Owner) == Some(self.watch)
            || self.now < self.backlog_until;
        let link = self.peers.link(link).ok_or(Refusal::Stranger)?;
        link.used = self.now;
        let is_affordable = is_exempt || link.allowance.spend(self.now, cost);
        is_affordable.then_some(()).ok_or(Refusal::Flooding)
    }

    /// Returns the page that the `Hello` proves to be at the other end.
    pub fn identify<R>(
        &mut self,
        id: LinkId,
        hello: &Hello,
        room: &str,
    ) -> Result<Page, Refusal<R>> {
        let link = self.peers.link(id).ok_or(Refusal::Stranger)?;
        if let Some(page) = link.page {
            return Ok(page);
        }
        if !link.allowance.spend(self.now, Allowance::COSTLY) {
            return Err(Refusal::Flooding);
        }
        let id = hello.proof.verify(room, link.opening.remote);
        let (id, session) = (id.ok_or(Refusal::BadProof)?, hello.session);
        self.server.on_accounted_for(link.opening.remote);
        Ok(*link.page.insert(Page { id, session }))
    }

    /// Takes `page` for its player, unless a newer page has them.
    pub fn meet(&mut self, link: LinkId, page: Page, hello: Hello) {
        if self
            .get(page.id)
            .is_none_or(|it| it.page.session < page.session)
        {
            self.farewells.retain(|farewell| farewell.from != page.id);
            self.peers.all.retain(|peer| peer.id() != page.id);
            self.peers.all.push(Peer {
                page,
                link,
                came_first: false,
                key: hello.proof.key,
                name: hello.name,
                is_legacy: hello.is_legacy,
                purpose: hello.purpose,
                stance: hello.stance,
                pulse: Pulse {
                    heard: self.now,
                    pinged: self.now,
                    ..Pulse::default()
                },
            });
        }
        self.peers.choose_link(page);
        let opened = self
            .peers
            .link(link)
            .and_then(|it| it.opened.take_if(|_| !hello.wants_reply));
        while let Some(spare) = self.peers.spare_link(page, self.now) {
            self.close(spare);
        }
        if let Some(peer) = self.peers.get_mut(page.id).filter(|it| it.page == page) {
            // Pings sent on a link that has since died must not count against them.
            (peer.pulse.patience_ends, peer.pulse.is_silent) = (None, false);
            if let Some(at) = opened {
                peer.pulse.round_trip.measure(self.now - at);
            }
        }
    }

    pub fn greet(&mut self, id: LinkId) {
        if let Some(link) = self.peers.link(id) {
            let (from, to) = (link.opening.local, link.page.map(|page| page.id));
            self.errands.push(Errand::Hello { link: id, from, to });
        }
    }

    pub fn on_heard(&mut self, link: LinkId) {
        if let Some(peer) = self.speaker(link).and_then(|id| self.peers.get_mut(id)) {
            peer.pulse.heard = self.now;
            // An owner that still talks is behind with its answers. Leaving it would add to its work.
            if self.watch == Watch::Owner(peer.id()) {
                peer.pulse.renew_patience(self.now);
            }
        }
    }

    /// Returns them, if this is their latest word.
    pub fn on_stance(&mut self, from: PlayerId, stance: Stance) -> Option<&Peer> {
        let peer = self.peers.get_mut(from);
        let peer = peer.filter(|peer| stance.counter >= peer.stance.counter)?;
        let has_switched = peer.stance.follows() != stance.follows();
        peer.stance = stance;
        let link = peer.link;
        if let Some(link) = self.peers.link(link).filter(|_| has_switched) {
            link.allowance.spend(self.now, Allowance::COSTLY);
        }
        self.get(from)
    }

    pub fn on_pong(&mut self, from: PlayerId, link: LinkId, number: u32) {
        let Some(Peer { pulse, .. }) = self.peers.get_mut(from) else {
            return;
        };
        (pulse.patience_ends, pulse.is_silent) = (None, false);
        if let Some((timed, at)) = pulse.timed.take_if(|&mut (timed, _)| number >= timed)
            && number == timed
        {
            pulse.round_trip.measure(self.now - at);
        }
        if (pulse.answered + 1..=self.pings).contains(&number) {
            pulse.answered = number;
            // A page that wakes answers every ping it missed, and this page asked for that.
            if let Some(link) = self.peers.link(link) {
                link.allowance.refund(Allowance::MESSAGE);
            }
        }
    }

    pub fn on_goodbye(&mut self, from: PlayerId, leaving: bool) {
        while let Some(peer) = self.get(from) {
            self.close(peer.link);
        }
        let at = self.now;
        self.farewells.push(Farewell { from, leaving, at });
    }

    /// This page has been asleep, and nobody's silence in that time was their fault.
    pub fn on_wake(&mut self) {
        self.backlog_until = self.now + BACKLOG;
        for peer in &mut self.peers.all {
            peer.pulse.patience_ends = None;
        }
        self.call_roll(PATIENCE);
    }

    pub fn call_roll(&mut self, patience: Millis) {
        self.roll_call = Some(RollCall {
            ping: self.pings + 1,
            since: self.now,
            ends: self.now + patience,
        });
        self.check_server();
        for id in self.watched().map(Peer::id).collect::<Vec<_>>() {
            self.ping(id, patience);
        }
    }

    /// Ends the roll call once everyone `expected` has answered, or time is up. Either way someone,
    /// if only the server, must have been heard since it began: else the fault may be here.
    pub fn finish_roll_call(&mut self, expected: &[PlayerId]) {
        let Some(call) = self.roll_call else { return };
        let has_answered = |peer: &Peer| peer.has_answered(call.ping);
        let is_accounted_for = |&id: &PlayerId| match self.get(id) {
            Some(peer) if has_answered(peer) => true,
            Some(peer) if !peer.pulse.is_silent => self.now >= call.ends + peer.allow(0),
            _ => self.now >= call.ends,
        };
        let is_complete = expected.iter().all(is_accounted_for);
        let is_witnessed =
            self.has_heard_server_since(call.since) || self.peers.all.iter().any(has_answered);
        if is_complete && is_witnessed {
            self.roll_call = None;
        }
    }

    /// Returns the ping's number.
    pub fn ping(&mut self, id: PlayerId, patience: Millis) -> u32 {
        self.pings += 1;
        if let Some(peer) = self.peers.get_mut(id) {
            let ends = self.now + peer.allow(patience);
            let pulse = &mut peer.pulse;
            pulse.timed.get_or_insert((self.pings, self.now));
            pulse.patience_ends = Some(pulse.patience_ends.map_or(ends, |it| it.min(ends)));
            pulse.pinged = self.now;
            self.errands.push(Errand::Ping(id, self.pings));
        }
        self.pings
    }

    /// Sends the hellos and pings that are due, and gives up on those who have not answered.
    pub fn keep_in_touch(&mut self) {
        let now = self.now;
        self.farewells.retain(|said| now < said.at + FAREWELL_KEPT);
        let is_due = |link: &&mut Link| link.page.is_none() && now >= link.hello_due;
        while let Some(link) = self.peers.links.iter_mut().find(is_due) {
            link.hello_due = now + PING_EVERY;
            let id = link.id;
            self.greet(id);
        }
        for Peer { pulse, .. } in &mut self.peers.all {
            pulse.is_silent |= pulse.patience_ends.take_if(|ends| now >= *ends).is_some();
        }
        let due = self.watched().filter(|peer| now >= self.ping_due(peer));
        for id in due.map(Peer::id).collect::<Vec<_>>() {
            self.ping(id, PATIENCE);
        }
    }

    /// Every moment at which there may be work.
    pub fn deadlines(&self, note: &mut dyn FnMut(Option<Millis>)) {
        note(self.roll_call.map(|call| call.ends));
        note(self.server.listens_until());
        for link in &self.peers.links {
            note(link.page.is_none().then_some(link.hello_due));
            note(link.answer_due());
        }
        for peer in self.watched() {
            note(Some(self.ping_due(peer)));
            note(peer.pulse.patience_ends);
        }
    }

    fn watched(&self) -> impl Iterator<Item = &Peer> {
        self.peers.all.iter().filter(|peer| match self.watch {
            Watch::Owner(owner) => peer.id() == owner,
            Watch::Candidates | Watch::Members => true,
        })
    }

    fn ping_due(&self, Peer { pulse, stance, .. }: &Peer) -> Millis {
        match self.watch {
            _ if pulse.is_silent && pulse.heard > pulse.pinged => pulse.heard,
            Watch::Owner(_) if pulse.round_trip.was_quick() && pulse.patience_ends.is_none() => {
                pulse.heard.max(pulse.pinged) + ASK_OWNER_AFTER
            }
            // A whole room seeks at once, and a change of role is announced anyway.
            Watch::Candidates if stance.role == Role::Seeking => {
                pulse.pinged + PING_EVERY.max(SEEKER_PING_GAP * self.peers.all.len() as Millis)
            }
            _ => pulse.pinged + PING_EVERY,
        }
    }

    fn close(&mut self, link: LinkId) {
        self.peers.remove_link(link);
        self.errands.push(Errand::Close(link));
    }
}
