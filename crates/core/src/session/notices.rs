//! Word about groups that passes straight between pages: that a room has one, who asks to be let
//! into it, and what its big screen is to show.

use noughts_authority::timing::Millis;
use noughts_authority::{Connection, LinkId, Node, Peer};

use crate::identity::PlayerId;
use crate::protocol::{Packet, Slide};
use crate::room::{Room, SharedRoom};
use crate::table::charter::is_host;
use crate::table::{Named, Refusal, require};
use crate::timing::KNOCK_EVERY;

/// More than a host could read.
const MOST_KNOCKS: usize = 16;

#[derive(Default)]
pub struct Notices {
    /// The latest: who sent it, and the group's host.
    pub invitation: Option<(Named, PlayerId)>,
    pub slide: Option<Slide>,
    /// With when each was last heard.
    knocks: Vec<(PlayerId, Millis)>,
    /// Those who have been sent the room's group, or the slide.
    told: Vec<LinkId>,
}

impl Notices {
    pub fn project(&mut self, slide: Option<Slide>) {
        (self.slide, self.told) = (slide, Vec::new());
    }

    pub fn knocks(&self) -> impl Iterator<Item = PlayerId> {
        self.knocks.iter().map(|it| it.0)
    }

    pub fn poll(&mut self, now: Millis, node: &Node<dyn SharedRoom>) -> Vec<(LinkId, Packet)> {
        self.knocks.retain(|it| now < it.1 + 3 * KNOCK_EVERY);
        let room = node.replica().room();
        let packet = |peer: &Peer| match room.memory().group {
            _ if peer.status.follows().is_none()
                && node.term().is_none_or(|it| it.owner != peer.id()) =>
            {
                None
            }
            Some(host) => room
                .state()
                .is_present(peer.id())
                .then_some(Packet::Reminder(host)),
            None => peer
                .is_observer()
                .then(|| Packet::Slide(self.slide.clone())),
        };
        let has_news = room.memory().group.is_some() || hosts(room, room.me());
        let untold = node.peers().filter(|it| !self.told.contains(&it.link));
        let untold = untold.take_while(|_| has_news && node.connection() == Connection::Live);
        let packets: Vec<_> = untold
            .filter_map(|it| Some((it.link, packet(it)?)))
            .collect();
        self.told.extend(packets.iter().map(|it| it.0));
        packets
    }

    /// # Errors
    /// If it is not the sender's to say, or not this page's to hear.
    pub fn receive(
        &mut self,
        now: Millis,
        from: PlayerId,
        packet: Packet,
        room: &mut Room,
    ) -> Result<(), Refusal> {
        let is_a_room = !room.state().roster.is_tournament;
        match packet {
            Packet::Invitation(host) => {
                require(
                    is_a_room && room.state().member(from).is_some(),
                    Refusal::NotNow,
                )?;
                self.invitation = Some((room.state().named(from), host));
                room.player_mut().0.memory.group = Some(host);
            }
            Packet::Reminder(host) if is_a_room => {
                _ = room.player_mut().0.memory.group.get_or_insert(host)
            }
            Packet::Slide(slide) if hosts(room, from) => self.slide = slide,
            Packet::Knock if hosts(room, room.me()) => {
                let has_space = self.knocks.len() < MOST_KNOCKS;
                match self.knocks.iter_mut().find(|it| it.0 == from) {
                    Some(knock) => knock.1 = now,
                    None => self.knocks.extend(has_space.then_some((from, now))),
                }
            }
            _ => return Err(Refusal::NotNow),
        }
        Ok(())
    }

    /// A slide goes with the host, who alone could take it off.
    pub fn tidy(&mut self, node: &Node<dyn SharedRoom>) {
        let room = node.replica().room();
        self.told
            .retain(|&link| node.peers().any(|it| it.link == link));
        if !hosts(room, room.me()) && !node.peers().any(|it| hosts(room, it.id())) {
            self.slide = None;
        }
    }
}

fn hosts(room: &Room, id: PlayerId) -> bool {
    room.state().roster.is_tournament && is_host(id, &room.player().signer.room)
}
