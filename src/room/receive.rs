//! The way in for every packet, and the checks on who sent it.

use super::ownership::{Allegiance, Status};
use super::peers::Allowance;
use super::refusal::{Refusal, require};
use super::{LinkId, Millis, Room};
use crate::identity::PlayerId;
use crate::protocol::{DecodeError, Message, State};

impl Room {
    pub(super) fn receive(&mut self, link: LinkId, packet: &[u8]) -> Result<(), Refusal> {
        self.charge(link, Allowance::PACKET)?;
        let message = Message::decode(packet).map_err(|error| {
            if let (DecodeError::NewerVersion, Some(link)) = (error, self.peers.link(link)) {
                link.speaks_newer_version = true;
            }
            Refusal::Undecodable(error)
        })?;
        // Who is speaking comes from the link's Hello. No other message names its sender.
        let Some(from) = self.peers.speaker(link) else {
            return match message {
                Message::Hello(hello) => self.on_hello(link, hello),
                _ => Err(Refusal::Stranger),
            };
        };
        match message {
            Message::Hello(again) => self.on_hello(link, again)?,
            Message::Stance(stance) => self.on_stance(from, stance),
            Message::Ping { number, stance } => {
                self.on_stance(from, stance);
                let pong = Message::Pong {
                    number,
                    stance: self.stance(Some(from)),
                    pending: self
                        .pending_move()
                        .filter(|_| self.synced_owner() == Some(from)),
                };
                self.send(from, &pong);
            }
            Message::Pong {
                number,
                stance,
                pending,
            } => {
                self.on_stance(from, stance);
                self.on_pong(from, link, number);
                self.finish_roll_call();
                if let Some(step) = pending {
                    // Usually a repeat, so a refusal is no news.
                    let _ = self.rule_on(from, Message::Move(step));
                }
            }
            Message::Goodbye { leaving } => self.on_goodbye(from, leaving),
            Message::State(state) => self.on_state(from, state)?,
            Message::Full { seq } => {
                let allegiance = self.allegiance_to(from)?;
                require(seq >= allegiance.next_seq, Refusal::Stale)?;
                allegiance.next_seq = seq;
                (allegiance.is_synced, allegiance.is_full) = (false, true);
            }
            Message::Move(_) => self.rule_on(from, message)?,
            Message::Reset(_) | Message::Request(_) => {
                self.charge(link, Allowance::COSTLY)?;
                self.rule_on(from, message)?;
            }
        }
        if let Some(peer) = self.peers.get_mut(from) {
            peer.heard = self.now;
        }
        Ok(())
    }

    fn on_state(&mut self, from: PlayerId, state: State) -> Result<(), Refusal> {
        let me = self.me;
        let allegiance = self.allegiance_to(from)?;
        require(
            state.owner == allegiance.owner
                && state.epoch == allegiance.epoch
                && state.seq >= allegiance.next_seq
                && state.member(me).is_some(),
            Refusal::Stale,
        )?;
        allegiance.next_seq = state.seq.saturating_add(1);
        (allegiance.is_synced, allegiance.is_full) = (true, false);
        self.table.state = state;
        self.is_unsaved = true;
        Ok(())
    }

    /// The check that makes the owner the only writer.
    fn allegiance_to(&mut self, from: PlayerId) -> Result<&mut Allegiance, Refusal> {
        match &mut self.status {
            Status::Following(allegiance) if allegiance.owner == from => Ok(allegiance),
            _ => Err(Refusal::NotFromOwner),
        }
    }

    fn charge(&mut self, link: LinkId, cost: Millis) -> Result<(), Refusal> {
        // The owner speaks for the whole room, so one person's share would not do for it.
        let speaker = self.peers.speaker(link);
        let is_exempt = speaker.is_some_and(|id| self.allegiance_to(id).is_ok())
            || self.now < self.backlog_until;
        let link = self.peers.link(link).ok_or(Refusal::Stranger)?;
        link.used = self.now;
        require(
            is_exempt || link.allowance.spend(self.now, cost),
            Refusal::Flooding,
        )
    }
}
