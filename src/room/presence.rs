//! Finding out who is there: hellos, pings, goodbyes, and noticing that this page was away itself.

use super::ownership::{CONTEST, Status};
use super::peers::{Allowance, Link, Peer};
use super::refusal::{Refusal, require};
use super::{Connection, Effect, LinkId, Millis, Room};
use crate::identity::{Address, PlayerId};
use crate::protocol::{Hello, Message, Stance};

pub(super) const PING_EVERY: Millis = 1_000;
/// A little longer, so that a follower only has to ask when the owner's ping is late.
const ASK_OWNER_AFTER: Millis = 1_200;
/// Leaves time for a ping to fall back from WebRTC to the relay, and for a second try.
pub(super) const PATIENCE: Millis = 2_500;
/// For when there is already reason to think that someone has gone.
pub(super) const SHORT_PATIENCE: Millis = 600;
/// How long after reaching the server everyone else's `Hello` should have arrived.
const LISTEN: Millis = 600;
/// How long a page that wakes takes to read what piled up, which is no flood.
const BACKLOG: Millis = 1_000;
/// Long enough for a new owner to take over and act on a goodbye.
const FAREWELL_KEPT: Millis = 5_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Server {
    Connecting,
    Up { heard: Millis },
    Down,
}

/// A ping to everyone, whose answers must be in before this page may act as owner.
#[derive(Clone, Copy)]
pub(super) struct RollCall {
    ping: u32,
    since: Millis,
    pub ends: Millis,
}

pub(super) struct Farewell {
    pub from: PlayerId,
    pub leaving: bool,
    at: Millis,
}

impl Room {
    pub(super) fn open_link(&mut self, id: LinkId, local: Address, remote: Address, first: bool) {
        self.peers.links.push(Link {
            id,
            local,
            remote,
            came_first: first,
            who: None,
            hello_due: self.now,
            used: self.now,
            speaks_newer_version: false,
            allowance: Allowance::default(),
        });
    }

    /// The server no longer sees this link, or it has ended. The player may still be reachable.
    pub(super) fn doubt(&mut self, player: Option<PlayerId>) {
        if let Some(player) = player {
            self.ping(player, SHORT_PATIENCE);
        }
    }

    pub(super) fn close_link(&mut self, link: LinkId) {
        self.peers.remove_link(link);
        self.effects.push(Effect::Close(link));
    }

    pub(super) fn on_server(&mut self, is_up: bool) {
        if is_up && !matches!(self.server, Server::Up { .. }) {
            self.listen_until = self.now + LISTEN;
            self.newcomer_until = self.now + CONTEST;
        }
        self.server = if is_up {
            Server::Up { heard: self.now }
        } else {
            Server::Down
        };
    }

    /// Having lost everyone and the server too, this page is the one that is cut off.
    pub(super) fn is_offline(&self) -> bool {
        !matches!(self.server, Server::Up { .. }) && self.peers.answering().next().is_none()
    }

    pub(super) fn on_hello(&mut self, link_id: LinkId, hello: Hello) -> Result<(), Refusal> {
        let now = self.now;
        let link = self.peers.link(link_id).ok_or(Refusal::Stranger)?;
        let page = match link.who {
            Some(page) => page,
            None => {
                let is_affordable = link.allowance.spend(now, Allowance::COSTLY);
                require(is_affordable, Refusal::Flooding)?;
                let id = hello.proof.verify(&self.room, link.remote);
                *link
                    .who
                    .insert((id.ok_or(Refusal::BadProof)?, hello.session))
            }
        };
        let (id, session) = page;
        let came_first = link.came_first;
        let is_newest = self.peers.get(id).is_none_or(|p| p.session < session);
        if id == self.me {
            // Another link to ourselves is possible for a moment, around a reconnect.
            if session > self.player.session {
                self.status = Status::Gone(Connection::Displaced);
                return Ok(());
            }
        } else if is_newest {
            self.farewells.retain(|farewell| farewell.from != id);
            self.peers.all.retain(|peer| peer.id != id);
            self.peers.all.push(Peer {
                id,
                session,
                link: link_id,
                came_first,
                name: hello.name,
                stance: hello.stance,
                heard: now,
                pinged: now,
                answered: 0,
                patience_ends: None,
                is_silent: false,
                told: None,
                needs_state: true,
            });
        }
        self.peers.choose_link(page);
        while let Some(spare) = self.peers.spare_link(page, now) {
            self.close_link(spare);
        }
        if self.peers.speaker(link_id).is_some() {
            self.on_stance(id, hello.stance);
            // Pings sent on a link that has since died must not count against them.
            if let Some(peer) = self.peers.get_mut(id) {
                (peer.patience_ends, peer.is_silent) = (None, false);
            }
            if self.roll_call.is_some() && self.is_owner() {
                self.ping(id, PATIENCE);
            }
        }
        if hello.wants_reply {
            self.say_hello(link_id);
        }
        Ok(())
    }

    pub(super) fn on_stance(&mut self, from: PlayerId, stance: Stance) {
        let now = self.now;
        let peer = self.peers.get_mut(from);
        let Some(peer) = peer.filter(|peer| stance.counter >= peer.stance.counter) else {
            return;
        };
        let followed = peer.follows();
        peer.stance = stance;
        let has_switched = peer.follows() != followed;
        if has_switched {
            peer.told = None;
        }
        // A State may still be on its way, so give it a moment before sending another.
        peer.needs_state |= stance.seq != self.table.state.seq
            && peer.told.is_none_or(|told| now >= told + PING_EVERY / 2);
        let link = peer.link;
        if let Some(link) = self.peers.link(link).filter(|_| has_switched) {
            link.allowance.spend(now, Allowance::COSTLY);
        }
        self.match_clock(from, stance);
    }

    pub(super) fn on_pong(&mut self, from: PlayerId, link: LinkId, number: u32) {
        if let Some(peer) = self.peers.get_mut(from) {
            (peer.patience_ends, peer.is_silent) = (None, false);
            if (peer.answered + 1..=self.pings).contains(&number) {
                peer.answered = number;
                // A page that wakes answers every ping it missed, and this page asked for that.
                if let Some(link) = self.peers.link(link) {
                    link.allowance.refund(Allowance::PACKET);
                }
            }
        }
    }

    pub(super) fn on_goodbye(&mut self, from: PlayerId, leaving: bool) {
        let session = self.peers.get(from).map_or(0, |peer| peer.session);
        for link in self.peers.links_to((from, session)) {
            self.close_link(link);
        }
        self.note_farewell(from, leaving);
    }

    /// Also for the player that this page has just stopped being: the owner who was told may be
    /// the very page that this one is displacing.
    pub fn note_farewell(&mut self, from: PlayerId, leaving: bool) {
        let at = self.now;
        self.farewells.push(Farewell { from, leaving, at });
    }

    pub(super) fn say_goodbye(&mut self, leaving: bool) {
        let packet = Message::Goodbye { leaving }.encode();
        let sends = self.peers.links.iter();
        self.effects
            .extend(sends.map(|link| Effect::Send(link.id, packet.clone())));
        self.status = Status::Gone(Connection::Left);
    }

    /// This page has been asleep. Whatever it knew may be out of date, and nobody's silence in
    /// that time was their fault.
    pub(super) fn on_wake(&mut self) {
        self.backlog_until = self.now + BACKLOG;
        for peer in &mut self.peers.all {
            peer.patience_ends = None;
        }
        match &mut self.status {
            Status::Owning(reign) => reign.interrupt(),
            Status::Seeking { .. } => self.status = Status::seeking(self.now),
            Status::Following(_) | Status::Gone(_) => {}
        }
        self.call_roll(PATIENCE);
    }

    pub(super) fn call_roll(&mut self, patience: Millis) {
        self.roll_call = Some(RollCall {
            ping: self.pings + 1,
            since: self.now,
            ends: self.now + patience,
        });
        self.effects.push(Effect::CheckServer);
        for id in self.watched() {
            self.ping(id, patience);
        }
    }

    /// Ends the roll call once everyone expected has answered, or time is up. Either way someone,
    /// if only the server, must have been heard since it began: else the fault may be here.
    pub(super) fn finish_roll_call(&mut self) {
        let Some(call) = self.roll_call else { return };
        let has_answered = |peer: &Peer| peer.answered >= call.ping;
        let state = &self.table.state;
        let mut expected = state.members.iter().filter(|member| {
            member.away.is_none() && member.id != self.me && member.id != state.owner
        });
        let is_complete = self.now >= call.ends
            || expected.all(|member| self.peers.get(member.id).is_some_and(has_answered));
        let is_witnessed = matches!(self.server, Server::Up { heard } if heard >= call.since)
            || self.peers.all.iter().any(has_answered);
        if is_complete && is_witnessed {
            self.roll_call = None;
        }
    }

    /// Sends the hellos and pings that are due, and gives up on those who have not answered.
    pub(super) fn keep_in_touch(&mut self) {
        let now = self.now;
        self.farewells.retain(|said| now < said.at + FAREWELL_KEPT);
        for index in 0..self.peers.links.len() {
            let link = &mut self.peers.links[index];
            if link.who.is_none() && now >= link.hello_due {
                link.hello_due = now + PING_EVERY;
                let id = link.id;
                self.say_hello(id);
            }
        }
        for peer in &mut self.peers.all {
            peer.is_silent |= peer.patience_ends.take_if(|ends| now >= *ends).is_some();
        }
        for id in self.watched() {
            if self.ping_due(id).is_some_and(|due| now >= due) {
                self.ping(id, PATIENCE);
            }
        }
    }

    /// Every moment at which `keep_in_touch` may have work.
    pub(super) fn presence_deadlines(&self, mut note: impl FnMut(Option<Millis>)) {
        for link in &self.peers.links {
            note(link.who.is_none().then_some(link.hello_due));
        }
        for id in self.watched() {
            note(self.ping_due(id));
            note(self.peers.get(id).and_then(|peer| peer.patience_ends));
        }
    }

    /// A follower keeps an eye only on its owner. An owner, or a page without one, on everyone.
    fn watched(&self) -> Vec<PlayerId> {
        match &self.status {
            Status::Following(allegiance) => vec![allegiance.owner],
            _ => self.peers.all.iter().map(|peer| peer.id).collect(),
        }
    }

    fn ping_due(&self, id: PlayerId) -> Option<Millis> {
        let peer = self.peers.get(id)?;
        let is_following = matches!(self.status, Status::Following(_));
        Some(if peer.is_silent && peer.heard > peer.pinged {
            peer.heard
        } else if is_following && peer.patience_ends.is_none() {
            peer.heard.max(peer.pinged) + ASK_OWNER_AFTER
        } else {
            peer.pinged + PING_EVERY
        })
    }

    pub(super) fn ping(&mut self, id: PlayerId, patience: Millis) {
        let Some(peer) = self.peers.get_mut(id) else {
            return;
        };
        let ends = self.now + patience;
        peer.patience_ends = Some(peer.patience_ends.map_or(ends, |sooner| sooner.min(ends)));
        peer.pinged = self.now;
        self.pings += 1;
        let (number, stance) = (self.pings, self.stance(Some(id)));
        self.send(id, &Message::Ping { number, stance });
    }

    fn say_hello(&mut self, link_id: LinkId) {
        let Some(link) = self.peers.link(link_id) else {
            return;
        };
        let (local, who) = (link.local, link.who);
        // One signature serves every link of a connection.
        self.proof.take_if(|(address, _)| *address != local);
        let sign = || (local, self.identity.prove(&self.room, local));
        let hello = Hello {
            proof: self.proof.get_or_insert_with(sign).1.clone(),
            session: self.player.session,
            name: self.player.name.clone(),
            stance: self.stance(who.map(|(id, _)| id)),
            wants_reply: who.is_none(),
        };
        let packet = Message::Hello(hello).encode();
        self.effects.push(Effect::Send(link_id, packet));
    }
}
