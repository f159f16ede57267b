//! One stay in one room as one player: it joins the network to the authority, by way of bytes.

use super::io::{ChannelId, Dropped, Effect, Outbox};
use super::network::{Network, News};
use super::shelf::Shelf;
use super::snapshot::{Route, Snapshot};
use super::store::Stored;
use super::twins::Twins;
use crate::authority::{self, Authority, Connection, LinkId, Member, Peer, Refusal};
use crate::identity::{Identity, PlayerId};
use crate::protocol::{self, DecodeError, Packet, Player, Saved, SavedRoom};
use crate::room::{
    self, Change, History, Numbered, Reaction, Readiness, Request, Room, Signer, Source, View,
};
use crate::timing::{HISTORY_PATIENCE, Millis};

pub type Input = authority::Input<Numbered, Change>;

pub struct Visit {
    pub room: String,
    /// Where this player is stored.
    pub key: String,
    pub network: Network,
    pub twins: Twins,
    player: Player,
    authority: Authority<Room>,
    history: History,
    shelf: Shelf,
    readiness: Readiness,
    is_remembered: bool,
    /// Links on which a later release has spoken.
    newer: Vec<LinkId>,
}

impl Visit {
    pub fn begin(out: &mut Outbox, room: String, stored: Stored, is_new: bool) -> Visit {
        let Stored { key, saved } = stored;
        let player = saved.player;
        let identity = Identity::new(&player.secret);
        let (shelf, results) = Shelf::load(&*out.device, &key);
        let signer = Signer {
            identity: identity.clone(),
            room: room.clone(),
        };
        let seed = u64::from_le_bytes(out.device.random());
        let mut replica = Room::new(signer, player.name.clone(), results, seed);
        let copy = saved
            .room
            .filter(|it| it.state.member(identity.id()).is_some());
        let version = copy.as_ref().map(|it| it.version).unwrap_or_default();
        let last_owner = copy.as_ref().map(|it| it.state.roster.owner);
        if let Some(SavedRoom {
            state,
            clocks,
            mut memory,
            ..
        }) = copy
        {
            // If the clock has been set back, there is no knowing how long the break was.
            memory.miss(
                out.device
                    .wall_clock()
                    .checked_sub(player.saved_at)
                    .unwrap_or(Millis::MAX),
            );
            replica.restore(state, clocks, memory);
        }
        let member = Member {
            room: room.clone(),
            identity,
            session: player.session,
            name: player.name.clone(),
        };
        let mut authority = Authority::new(out.now, member, replica, version, last_owner);
        if is_new {
            authority.found();
        }
        Visit {
            twins: Twins::find(&*out.device, &room, &key),
            room,
            key,
            network: Network::default(),
            player,
            authority,
            history: History::default(),
            shelf,
            readiness: Readiness::Ready,
            is_remembered: true,
            newer: Vec::new(),
        }
    }

    pub fn authority(&self) -> &Authority<Room> {
        &self.authority
    }

    pub fn session(&self) -> u64 {
        self.player.session
    }

    /// The player has left, or another page has taken their place.
    pub fn is_over(&self) -> bool {
        self.authority.deadline().is_none()
    }

    /// A click never touches the state. It is put to the owner, whoever that is.
    pub fn ask(&mut self, out: &mut Outbox, request: Request) {
        let asked = self.authority.replica_mut().wish(request);
        self.feed(out, asked.map_or(Input::Tick, Input::Ask));
    }

    pub fn leave(&mut self, out: &mut Outbox) {
        self.authority.replica_mut().leave();
        self.feed(out, Input::Tick);
        self.feed(out, Input::Goodbye { leaving: true });
    }

    pub fn react(&mut self, out: &mut Outbox, reaction: Reaction) {
        self.feed(out, Input::Tick);
        let room = self.authority.replica_mut();
        if room.react(room.me(), reaction) {
            for link in self.authority.peers().map(|it| it.link).collect::<Vec<_>>() {
                self.send(out, link, &Packet::Reaction(reaction));
            }
        }
    }

    /// No score, and no game under way.
    pub fn has_nothing_to_lose(&self) -> bool {
        let room = self.authority.replica();
        let is_seated = room
            .state()
            .member(room.me())
            .is_some_and(|it| it.mark().is_some());
        room.score(room.me()).is_blank() && !(is_seated && room.state().table.is_under_way())
    }

    pub fn note_departure(&mut self, id: PlayerId) {
        self.authority.note_departure(id);
    }

    pub fn feed(&mut self, out: &mut Outbox, input: Input) {
        let effects = self.authority.handle(out.now, input);
        for effect in effects {
            match effect {
                authority::Effect::Send(link, message) => self.send(out, link, &message.into()),
                authority::Effect::Close(link) => self.network.retire(out, link),
                authority::Effect::CheckServer => self.network.check_server(out.now),
                authority::Effect::Refused(refusal) => {
                    out.effects.push(Effect::Dropped(Dropped::Refused(refusal)));
                }
            }
        }
    }

    /// Passes on the network's news, does whatever is due, and returns when something next will be.
    pub fn poll(&mut self, out: &mut Outbox, is_solo: bool) -> Option<Millis> {
        self.pass_on_news(out);
        if out.now >= self.authority.deadline()? {
            self.feed(out, Input::Tick);
        }
        self.twins.watch(
            &*out.device,
            &self.room,
            &self.key,
            self.authority.replica(),
        );
        let readiness = match self.twins.question() {
            Some(_) => Readiness::Undecided,
            None if is_solo => Readiness::Solo,
            None => Readiness::Ready,
        };
        if std::mem::replace(&mut self.readiness, readiness) != readiness {
            self.ask(out, Request::Ready(readiness));
        }
        self.fetch_history(out);
        let is_vital = |link| self.authority.partners().any(|peer| peer.link == link);
        self.network.poll(out, &self.room, is_vital);
        self.pass_on_news(out);
        let soonest = self.network.deadline().min(self.authority.deadline()?);
        Some(
            self.history
                .deadline()
                .map_or(soonest, |it| it.min(soonest)),
        )
    }

    /// Stores the player for the last time and hangs up. Returns the channels that are still open.
    pub fn end(&mut self, out: &mut Outbox) -> Vec<ChannelId> {
        // A displaced page's player belongs to the newer one.
        if self.authority.connection() != Connection::Displaced {
            self.store(out, false);
        }
        self.network.shut(out)
    }

    /// Stores whatever has changed.
    pub fn save(&mut self, out: &Outbox) {
        if !self.is_over() {
            self.store(out, true);
        }
    }

    pub fn stored(&self) -> Stored {
        let (room, version) = (self.authority.replica(), self.authority.version());
        let saved = Saved {
            player: Player {
                name: room.name().clone(),
                ..self.player
            },
            has_score: !room.score(room.me()).is_blank(),
            room: (version.epoch > 0).then(|| SavedRoom {
                version,
                state: room.state().clone(),
                clocks: *room.clocks(),
                memory: room.memory().clone(),
            }),
        };
        let key = self.key.clone();
        Stored { key, saved }
    }

    pub fn snapshot(&self) -> Snapshot {
        let view = View {
            outdated: !self.newer.is_empty(),
            ..View::of(&self.authority)
        };
        let (others, asks_about_twin) = match self.is_over() {
            true => Default::default(),
            false => self.twins.describe(self.authority.replica().state()),
        };
        Snapshot {
            route: self.route(&view),
            view,
            refusal: self.network.refusal().cloned(),
            others,
            asks_about_twin,
            is_remembered: self.is_remembered,
        }
    }

    fn store(&mut self, out: &Outbox, in_use: bool) {
        let (has_changed, filings) = self.authority.replica_mut().take_unsaved();
        let has_filed = !filings.is_empty();
        // Results first: the player's own copy of a game is let go once it is among them.
        let is_shelved = self.shelf.add(&*out.device, &filings, has_changed);
        if has_changed || has_filed || !in_use {
            self.is_remembered = self.stored().store(&*out.device, in_use) && is_shelved;
        }
    }

    fn send(&mut self, out: &mut Outbox, link: LinkId, packet: &Packet) {
        let is_legacy = self.authority.speaker(link).is_some_and(|it| it.is_legacy);
        if let Some(bytes) = protocol::encode(packet, is_legacy) {
            let is_last = self.is_over();
            self.network.send(out, link, &bytes, is_last);
        }
    }

    /// From the owner, or for the owner from anyone. Under an old owner, who has none, from anyone too.
    fn fetch_history(&mut self, out: &mut Outbox) {
        let authority = &self.authority;
        let source = |peer: &Peer| Source {
            id: peer.id(),
            digest: peer.stance.summary.digest,
            patience: peer.allow(HISTORY_PATIENCE),
        };
        let room = authority.replica();
        let is_live = authority.connection() == Connection::Live;
        let from_anyone = authority.is_owner() || room.state().has_legacy_owner();
        let peers = authority.peers().filter(|peer| {
            is_live && !peer.is_legacy && (from_anyone || peer.id() == room.state().roster.owner)
        });
        let Some((id, want)) = self
            .history
            .poll(out.now, room.results(), peers.map(source))
        else {
            return;
        };
        let link = authority.peers().find(|it| it.id() == id).map(|it| it.link);
        if let Some(link) = link {
            self.send(out, link, &Packet::History(Box::new(want)));
        }
    }

    /// Results and reactions pass between pages directly, since they need no ruling.
    fn on_aside(
        &mut self,
        out: &mut Outbox,
        link: LinkId,
        packet: Packet,
    ) -> Result<(), Refusal<room::Refusal>> {
        // Brings the clocks up to date first.
        self.feed(out, Input::Tick);
        let from = self.authority.admit(link)?;
        let room = self.authority.replica_mut();
        match packet {
            Packet::History(exchange) => {
                if let Some(answer) = self
                    .history
                    .receive(from, *exchange, room)
                    .map_err(Refusal::Rule)?
                {
                    self.send(out, link, &Packet::History(Box::new(answer)));
                }
            }
            Packet::Reaction(reaction) => drop(room.react(from, reaction)),
            Packet::Message(_) => {}
        }
        self.feed(out, Input::Tick);
        Ok(())
    }

    fn route(&self, view: &View) -> Route {
        let state = self.authority.replica().state();
        // Those who only watch count when there is nobody else.
        let only_watches = |id| state.member(id).is_none_or(|it| it.mark().is_none());
        let partners = self.authority.partners().filter(|_| !self.is_over());
        let worst = partners.map(|it| (only_watches(it.id()), self.network.is_direct(it.link)));
        let has_lost_owner = view.connection == Connection::Reconnecting && !view.is_owner;
        match worst.min() {
            Some((_, true)) => Route::Direct,
            Some((_, false)) => Route::Relay,
            None if has_lost_owner || !self.network.is_online() => Route::Offline,
            None => Route::Alone,
        }
    }

    fn on_packet(&mut self, out: &mut Outbox, link: LinkId, bytes: &[u8]) -> Result<(), Dropped> {
        match protocol::decode(bytes) {
            Ok(Packet::Message(message)) => self.feed(out, Input::Received(link, *message)),
            Ok(aside) => self.on_aside(out, link, aside).map_err(Dropped::Refused)?,
            Err(error) => {
                if error == DecodeError::NewerVersion && !self.newer.contains(&link) {
                    self.newer.push(link);
                }
                return Err(Dropped::Undecodable(error));
            }
        }
        Ok(())
    }

    fn pass_on_news(&mut self, out: &mut Outbox) {
        for news in self.network.take_news() {
            let input = match news {
                News::ServerAnswered => Input::ServerAnswered,
                News::ServerLost => Input::ServerLost,
                News::Census(present) => Input::Census(present),
                News::Departed(address) => Input::Departed(address),
                News::Opened(link, opening) => Input::Opened(link, opening),
                News::Doubted(link) => Input::Doubted(link),
                News::Closed(link) => {
                    self.newer.retain(|&newer| newer != link);
                    self.history
                        .keep(|id| self.authority.peers().any(|it| it.id() == id));
                    Input::Closed(link)
                }
                News::Packet(link, bytes) => {
                    if let Err(dropped) = self.on_packet(out, link, &bytes) {
                        out.effects.push(Effect::Dropped(dropped));
                    }
                    continue;
                }
            };
            self.feed(out, input);
        }
    }
}
