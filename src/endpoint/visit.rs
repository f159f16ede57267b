//! One stay in one room as one player: it joins the network to the authority, by way of bytes.

use super::aside::{Asides, Outgoing};
use super::handover::Handover;
use super::io::{ChannelId, Dropped, Effect, Outbox};
use super::keeper::Keeper;
use super::network::{Network, News};
use super::snapshot::{Route, Snapshot};
use super::twins::Twins;
use crate::authority::{self, Authority, Connection, LinkId, Purpose};
use crate::formats::Saved;
use crate::identity::PlayerId;
use crate::protocol::{self, DecodeError, Packet};
use crate::room::{
    Change, Coverage, Letter, Numbered, Place, Reaction, Readiness, Request, Venue, View, post,
};
use crate::timing::Millis;

pub type Input = authority::Input<Numbered, Change>;

pub struct Visit {
    pub room: String,
    pub network: Network,
    pub twins: Twins,
    pub keeper: Keeper,
    /// While this page is a mirror that waits to become a player.
    pub handover: Option<Handover>,
    authority: Authority<dyn Venue>,
    asides: Asides,
    readiness: Readiness,
    /// They wait for the stored results, since one may be of a game that ended long ago.
    letters: Vec<Option<Letter>>,
    /// Links on which a later release has spoken.
    newer: Vec<LinkId>,
}

impl Visit {
    pub fn begin(out: &mut Outbox, saved: Saved, purpose: Purpose) -> Visit {
        let room = saved.room.clone();
        let twins = Twins::find(&out.store, &room, saved.player.id);
        let (keeper, authority) = Keeper::open(out, saved, purpose);
        Visit {
            room,
            network: Network::default(),
            twins,
            keeper,
            handover: None,
            authority,
            asides: Asides::new(out.limits),
            readiness: Readiness::Ready,
            letters: Vec::new(),
            newer: Vec::new(),
        }
    }

    pub fn authority(&self) -> &Authority<dyn Venue> {
        &self.authority
    }

    pub fn is_mirror(&self) -> bool {
        self.authority.replica().room().purpose() == Purpose::Mirror
    }

    /// The player has left, or another page has taken their place.
    pub fn is_over(&self) -> bool {
        self.authority.deadline().is_none()
    }

    /// Hands a request to the venue, which outside a group is the `Room` in `room/replica.rs`. A move
    /// is kept there and not queued: the tick makes the authority collect it from `Room::owed`.
    pub fn ask(&mut self, out: &mut Outbox, request: Request) {
        let asked = self.authority.replica_mut().wish(request);
        self.feed(out, asked.map_or(Input::Tick, Input::Ask));
    }

    pub fn leave(&mut self, out: &mut Outbox) {
        self.authority.replica_mut().room_mut().leave();
        self.feed(out, Input::Tick);
        self.feed(out, Input::Goodbye { leaving: true });
    }

    pub fn react(&mut self, out: &mut Outbox, reaction: Reaction) {
        self.feed(out, Input::Tick);
        let packets = Asides::react(&mut self.authority, reaction);
        self.send_all(out, packets);
    }

    /// For a room whose name was only just made up.
    pub fn found(&mut self) {
        self.authority.found();
    }

    pub fn resume(&mut self, out: &mut Outbox) {
        self.authority.replica_mut().room_mut().resume();
        self.feed(out, Input::Tick);
    }

    pub fn deliver(&mut self, letter: Option<Letter>) {
        self.letters.push(letter);
    }

    fn read(&mut self, out: &mut Outbox, letter: Option<Letter>) {
        let room = self.authority.replica_mut().room_mut();
        let is_onlooker = (letter.iter()).any(|it| it.game.terms.mark_of(room.me()).is_none());
        let place = room.state().member(room.me()).map(|it| it.place);
        post::read(room, letter);
        self.feed(out, Input::Tick);
        // In the queue, they would cost the absent pair their table.
        if is_onlooker && matches!(place, Some(Place::Queued { .. })) {
            self.ask(out, Request::Watch);
        }
    }

    /// Tells everyone of the group that this player is about to host.
    pub fn invite(&mut self, out: &mut Outbox, host: PlayerId) {
        let bytes = protocol::encode(&Packet::Invitation(host));
        for peer in self.authority.peers() {
            self.network.send(out, peer.link, &bytes, true);
        }
    }

    /// The player that this mirror came for, once it has copied enough.
    pub fn hand_over(&mut self, out: &Outbox) -> Option<Saved> {
        let is_fetching = self.asides.deadline().is_some() || self.keeper.log.has_backlog();
        let ready = (self.handover).take_if(|it| it.poll(out.now, &self.authority, is_fetching))?;
        Some(
            self.keeper
                .hand_to(&mut self.authority, ready.saved().clone()),
        )
    }

    pub fn saved(&self) -> Saved {
        self.keeper.saved(&self.authority)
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
        if self.keeper.is_superseded() {
            self.feed(out, Input::Displaced);
        }
        self.pass_on_news(out);
        if out.now >= self.authority.deadline()? {
            self.feed(out, Input::Tick);
        }
        self.twins
            .watch(&out.store, &self.room, self.authority.replica().room());
        let readiness = match self.twins.question() {
            Some(_) => Readiness::Undecided,
            None if is_solo => Readiness::Solo,
            None => Readiness::Ready,
        };
        if std::mem::replace(&mut self.readiness, readiness) != readiness {
            self.ask(out, Request::Ready(readiness));
        }
        self.gather_results(out);
        self.network.poll(out, &self.room, &self.vital_links());
        self.pass_on_news(out);
        if self.authority.replica().is_barred() {
            self.feed(out, Input::Goodbye { leaving: false });
        }
        let soonest = self.network.deadline().min(self.authority.deadline()?);
        let gathering = [
            self.keeper.deadline(&self.authority),
            self.asides.deadline(),
        ];
        Some(gathering.into_iter().flatten().fold(soonest, Millis::min))
    }

    /// Those in storage, and then those in letters and on other pages.
    fn gather_results(&mut self, out: &mut Outbox) {
        if self.keeper.poll(out, &mut self.authority) {
            self.feed(out, Input::Tick);
        }
        if !self.keeper.log.has_backlog() {
            for letter in std::mem::take(&mut self.letters) {
                self.read(out, letter);
            }
            let want = self.asides.poll(out.now, &self.authority);
            self.send_all(out, want);
        }
    }

    /// Stores the player for the last time and hangs up. Returns the channels that are still open.
    pub fn end(&mut self, out: &mut Outbox) -> Vec<ChannelId> {
        // A displaced page's player belongs to the newer one.
        if self.authority.connection() != Connection::Displaced {
            self.keeper.save(&mut self.authority, false);
        }
        self.network.shut(out)
    }

    /// Stores whatever has changed.
    pub fn save(&mut self) {
        if !self.is_over() {
            self.keeper.save(&mut self.authority, true);
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        let mut view = View::of(&self.authority);
        let (venue, is_arriving) = (self.authority.replica(), self.handover.is_some());
        if is_arriving {
            view = View::default();
        }
        view.outdated = !self.newer.is_empty();
        let pass = self.keeper.pass(venue.room().name());
        let (others, asks_about_twin) = match self.is_over() || pass.is_none() {
            true => Default::default(),
            false => self.twins.describe(self.authority.replica().room().state()),
        };
        Snapshot {
            route: self.route(&view),
            group: venue.describe(&mut view).filter(|_| !is_arriving),
            view,
            refusal: self.network.refusal().cloned(),
            others,
            asks_about_twin,
            results: match self.keeper.log.has_long_backlog() {
                true => Coverage::Loading,
                false => self.asides.coverage(),
            },
            pass,
            is_arriving,
            invitation: self.asides.invitation.clone(),
            ..Snapshot::default()
        }
    }

    fn send_all(&mut self, out: &mut Outbox, packets: impl IntoIterator<Item = Outgoing>) {
        for (link, packet) in packets {
            self.send(out, link, &packet);
        }
    }

    fn send(&mut self, out: &mut Outbox, link: LinkId, packet: &Packet) {
        let is_last = self.is_over();
        self.network
            .send(out, link, &protocol::encode(packet), is_last);
    }

    /// Those to this page's partners, the players at its own table first.
    fn vital_links(&self) -> Vec<LinkId> {
        let state = self.authority.replica().room().state();
        let mut links = Vec::new();
        for peer in self.authority.partners() {
            let is_seated = state
                .member(peer.id())
                .is_some_and(|it| it.mark().is_some());
            links.insert(if is_seated { 0 } else { links.len() }, peer.link);
        }
        links
    }

    fn route(&self, view: &View) -> Route {
        let state = self.authority.replica().room().state();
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
            Ok(aside) => {
                // Once to bring the clocks up to date, and once to act on what has come.
                self.feed(out, Input::Tick);
                let answer = self.asides.receive(&mut self.authority, link, aside);
                self.send_all(out, answer.map_err(Dropped::Refused)?);
                self.feed(out, Input::Tick);
            }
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
                    self.asides.tidy(&self.authority);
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
