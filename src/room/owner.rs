//! The owner's work: keep the state true to who is present, rule on time, and publish.

use super::ownership::Status;
use super::peers::Peer;
use super::presence::PATIENCE;
use super::refusal::{Refusal, require};
use super::{Effect, Millis, Room};
use crate::identity::PlayerId;
use crate::protocol::{Message, Role};

/// How long a player can put off a timeout with answers that do not count. One who gives no answer
/// at all is away before then, and their clock stops.
const STALLING_LIMIT: Millis = 5_000;

impl Room {
    /// This page is the owner, and has no reason to doubt it.
    pub(super) fn is_ruling(&self) -> bool {
        self.is_owner() && self.roll_call.is_none() && !self.is_offline()
    }

    /// Rules on a `Move`, `Reset` or `Request`. The owner's own come this way too.
    pub(super) fn rule_on(&mut self, from: PlayerId, message: Message) -> Result<(), Refusal> {
        require(self.is_ruling(), Refusal::NotOwner)?;
        match message {
            Message::Move(step) => self.table.play(from, step),
            Message::Reset(reset) => self.table.reset(from, reset),
            Message::Request(request) => self.table.grant(from, request),
            _ => Err(Refusal::NotNow),
        }?;
        self.table.settle();
        Ok(())
    }

    /// Brings the state up to date with who is here and with the time.
    pub(super) fn govern(&mut self) {
        if !self.is_ruling() {
            return;
        }
        self.take_attendance();
        if let Status::Owning(reign) = &mut self.status
            && !std::mem::replace(&mut reign.has_resumed, true)
        {
            let before = self.table.state.clone();
            self.table.state.make_up_for_outage();
            self.table.changed |= self.table.state != before;
        }
        self.enforce_clock();
        self.table.settle();
    }

    fn take_attendance(&mut self) {
        let reign = self.own_reign();
        self.table.mark_present(self.me);
        for index in 0..self.table.state.members.len() {
            let id = self.table.state.members[index].id;
            let peer = self.peers.get(id).filter(|peer| !peer.is_silent);
            if peer.is_some_and(|peer| peer.follows() == Some(reign)) {
                self.table.mark_present(id);
            } else if id != self.me && peer.is_none_or(|peer| peer.stance.role != Role::Seeking) {
                // Someone still seeking is about to follow, and is left as they were.
                let farewell = self.farewells.iter().find(|said| said.from == id);
                if farewell.is_some_and(|said| said.leaving) {
                    self.table.leave(id);
                }
                self.table.mark_away(id, farewell.is_some());
            }
        }
        let Status::Owning(own) = &mut self.status else {
            return;
        };
        for peer in self.peers.answering() {
            if peer.follows() != Some(reign) {
                continue;
            }
            if self.table.state.member(peer.id).is_none() {
                self.table.admit(peer.id, &peer.name);
            }
            if !own.juniors.contains(&peer.id) {
                own.juniors.push(peer.id);
            }
        }
        let state = &self.table.state;
        own.juniors.retain(|&id| state.member(id).is_some());
    }

    /// A turn is lost only once its player has answered a ping sent after the deadline. That
    /// proves that the owner could hear them, and the answer brings any move that they made.
    fn enforce_clock(&mut self) {
        let own_reign = self.own_reign();
        let Status::Owning(reign) = &mut self.status else {
            return;
        };
        let state = &self.table.state;
        let mover = state.player(state.game.board.turn());
        let Some(mover) = mover.filter(|_| state.is_out_of_time()).map(|m| m.id) else {
            reign.overdue = None;
            return;
        };
        if mover != self.me {
            let Some((ping, since)) = reign.overdue else {
                reign.overdue = Some((self.pings + 1, self.now));
                return self.ping(mover, PATIENCE);
            };
            let has_had_their_say = |peer: &Peer| {
                let knows_the_game =
                    peer.follows() == Some(own_reign) && peer.stance.seq == state.seq;
                peer.answered >= ping && knows_the_game
            };
            let is_stalling = self.now >= since + STALLING_LIMIT;
            if !is_stalling && !self.peers.get(mover).is_some_and(has_had_their_say) {
                return;
            }
        }
        reign.overdue = None;
        self.table.time_out();
    }

    /// Sends the state to every follower if it has changed, and otherwise to those who lack it.
    pub(super) fn publish(&mut self) {
        if !self.is_ruling() {
            return;
        }
        let reign = self.own_reign();
        let has_changed = std::mem::take(&mut self.table.changed);
        let state = &mut self.table.state;
        if has_changed {
            state.seq = state.seq.saturating_add(1);
            self.is_unsaved = true;
        }
        let mut encoded = None;
        for peer in &mut self.peers.all {
            let needs_state = std::mem::take(&mut peer.needs_state);
            if peer.is_silent || peer.follows() != Some(reign) || !(has_changed || needs_state) {
                continue;
            }
            let packet = if state.member(peer.id).is_some() {
                let encode = || Message::State(state.clone()).encode();
                encoded.get_or_insert_with(encode).clone()
            } else {
                Message::Full { seq: state.seq }.encode()
            };
            peer.told = Some(self.now);
            self.effects.push(Effect::Send(peer.link, packet));
        }
    }
}
