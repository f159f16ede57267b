//! Whom to ping and when, and when to give up on an answer.

use super::peers::{Link, Peer};
use super::state::{Errand, Presence, RollCall, Watch};
use crate::allowance::Allowance;
use crate::identity::PlayerId;
use crate::io::LinkId;
use crate::message::Role;
use crate::timing::{
    ASK_OWNER_AFTER, BACKLOG, FAREWELL_KEPT, Millis, PATIENCE, PING_EVERY, SEEKER_PING_GAP,
};

impl Presence {
    pub fn watch(&mut self, watch: Watch) {
        self.watch = watch;
    }

    pub fn on_heard(&mut self, link: LinkId) {
        if self.online_since().is_none() {
            self.server.set_outlasted(true);
        }
        if let Some(peer) = self.speaker(link).and_then(|id| self.peers.get_mut(id)) {
            peer.pulse.heard = self.now;
            // An owner that still talks is behind with its answers. Leaving it would add to its work.
            if self.watch == Watch::Owner(peer.id()) {
                peer.pulse.renew_patience(self.now);
            }
        }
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

    /// This page has been asleep, and nobody's silence in that time was their fault.
    pub fn on_wake(&mut self) {
        self.backlog_until = self.now + BACKLOG;
        self.server.set_outlasted(false);
        for peer in &mut self.peers.all {
            peer.pulse.patience_ends = None;
        }
        self.call_roll(PATIENCE);
    }

    pub fn is_calling_roll(&self) -> bool {
        self.roll_call.is_some()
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

    fn ping_due(&self, Peer { pulse, status, .. }: &Peer) -> Millis {
        match self.watch {
            _ if pulse.is_silent && pulse.heard > pulse.pinged => pulse.heard,
            Watch::Owner(_) if pulse.round_trip.was_quick() && pulse.patience_ends.is_none() => {
                pulse.heard.max(pulse.pinged) + ASK_OWNER_AFTER
            }
            // A whole room seeks at once, and a change of role is announced anyway.
            Watch::Candidates if status.role == Role::Seeking => {
                pulse.pinged + PING_EVERY.max(SEEKER_PING_GAP * self.peers.all.len() as Millis)
            }
            _ => pulse.pinged + PING_EVERY,
        }
    }
}
