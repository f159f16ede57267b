//! One stay in one room as one player: an endpoint, with storage and the side channel beside it.

use noughts_authority::timing::Millis;
use noughts_authority::{Connection, LinkId, Node, Peer, Purpose};
use noughts_transport::{Endpoint, Received};

use super::handover::{Arrival, Departure};
use super::io::{Context, Dropped, Errand};
use super::saver::Saver;
use super::side_channel::{Outgoing, SideChannel};
use super::snapshot::{Snapshot, Welcome};
use super::twins::Twins;
use crate::formats::Saved;
use crate::identity::PlayerId;
use crate::protocol;
use crate::protocol::{Handover, Packet, Slide};
use crate::room::{Coverage, Deed, Invitation, Letter, SharedRoom, View, by_link};
use crate::storage::tab::Note;
use crate::table::{Change, LinkFault, News, Numbered, Place, Reaction, Readiness, Request};

pub type Input = noughts_authority::Input<Numbered, Change>;

pub struct Visit {
    pub room: String,
    pub endpoint: Endpoint<dyn SharedRoom>,
    pub twins: Twins,
    pub saver: Saver,
    /// While this page is an observer that waits to become a player.
    pub arrival: Option<Arrival>,
    departure: Option<Departure>,
    side_channel: SideChannel,
    readiness: Readiness,
    pub is_hesitating: bool,
    pub welcome: Option<Welcome>,
    /// If it is turned away, it asks the host to let it in.
    pub is_knocking: bool,
    /// They wait for the stored results, since one may be of a game that ended long ago.
    pub letters: Vec<Option<Letter>>,
}

impl Visit {
    pub fn begin(cx: &mut Context, saved: Saved, purpose: Purpose) -> Visit {
        let room = saved.room.clone();
        let twins = Twins::find(&cx.store, &room, saved.player.id);
        let departure = Departure::recall(&cx.store, &room, saved.player.id);
        let (saver, node) = Saver::open(cx, saved, purpose);
        Visit {
            endpoint: Endpoint::new(&room, node),
            room,
            twins,
            saver,
            arrival: None,
            departure,
            side_channel: SideChannel::new(cx.limits),
            readiness: Readiness::Ready,
            is_hesitating: false,
            welcome: None,
            is_knocking: false,
            letters: Vec::new(),
        }
    }

    pub fn node(&self) -> &Node<dyn SharedRoom> {
        self.endpoint.node()
    }

    pub fn is_observer(&self) -> bool {
        self.endpoint.node().replica().room().purpose() == Purpose::Observer
    }

    /// The player has left, or another page has taken their place.
    pub fn is_over(&self) -> bool {
        self.endpoint.is_over()
    }

    /// Hands a request to the replica, which outside a group is the `Room` in `room/replica.rs`. A move
    /// is kept there and not queued: the tick makes the node collect it from `Room::owed`.
    pub fn ask(&mut self, cx: &mut Context, request: Request) {
        let asked = self.endpoint.node_mut().replica_mut().wish(request);
        self.feed(cx, asked.map_or(Input::Tick, Input::Ask));
    }

    pub fn leave(&mut self, cx: &mut Context) {
        self.endpoint.node_mut().replica_mut().room_mut().leave();
        self.feed(cx, Input::Tick);
        self.feed(cx, Input::Goodbye { leaving: true });
    }

    pub fn react(&mut self, cx: &mut Context, reaction: Reaction) {
        self.feed(cx, Input::Tick);
        let packets = SideChannel::react(self.endpoint.node_mut(), reaction);
        self.send_all(cx, packets);
    }

    /// For a room whose name was only just made up.
    pub fn found(&mut self) {
        self.endpoint.node_mut().found();
    }

    pub fn perform(&mut self, cx: &mut Context, deed: Deed) {
        match self
            .endpoint
            .node_mut()
            .replica_mut()
            .room_mut()
            .perform(deed)
        {
            Some(request) => self.ask(cx, request),
            None => self.feed(cx, Input::Tick),
        }
    }

    /// One that could not be made out leaves a plain link to the room.
    pub fn deliver_invitation(&mut self, invitation: Option<Invitation>) {
        let (player, _) = self
            .endpoint
            .node_mut()
            .replica_mut()
            .room_mut()
            .player_mut();
        if invitation.is_none() {
            player.inbox.tell(News::Link(LinkFault::Damaged));
        }
        player.invitation = invitation;
    }

    pub fn deliver(&mut self, letter: Option<Letter>) {
        self.letters.push(letter);
    }

    fn read(&mut self, cx: &mut Context, letter: Option<Letter>) {
        let room = self.endpoint.node_mut().replica_mut().room_mut();
        let is_onlooker = (letter.iter()).any(|it| it.game.terms.mark_of(room.me()).is_none());
        let place = room.state().member(room.me()).map(|it| it.place);
        let requests = by_link::read(room, letter);
        self.feed(cx, Input::Tick);
        requests.into_iter().for_each(|it| self.ask(cx, it));
        // In the queue, they would cost the absent pair their table.
        if is_onlooker && matches!(place, Some(Place::Queued { .. })) {
            self.ask(cx, Request::Watch);
        }
    }

    /// Tells everyone of the group that this player is about to host.
    pub fn invite(&mut self, cx: &mut Context, host: PlayerId) {
        let room = self.endpoint.node_mut().replica_mut().room_mut();
        room.player_mut().0.memory.group = Some(host);
        let bytes = protocol::encode(&Packet::Invitation(host));
        self.endpoint.send_last_word(&mut cx.out, &bytes);
    }

    pub fn project(&mut self, slide: Option<Slide>) {
        self.side_channel.notices.project(slide);
    }

    /// The player that this observer came for, once it has copied enough.
    pub fn hand_over(&mut self, cx: &Context) -> Option<Saved> {
        let is_fetching = self.side_channel.deadline().is_some() || self.saver.log.has_backlog();
        let (now, node) = (cx.out.now(), self.endpoint.node_mut());
        let player = self.arrival.as_mut()?.player(now, node, is_fetching)?;
        Note::Arrival.remove(&cx.store, &self.room);
        Some(self.saver.hand_to(node, player))
    }

    /// Makes a link for another device, and has the game wait.
    pub fn depart(&mut self, cx: &mut Context) {
        let room = self.node().replica().room();
        let (me, game) = (room.me(), room.state().table.id());
        self.departure = Some(Departure::begin(&cx.store, &self.room, me));
        self.ask(cx, Request::Pause(game, true));
    }

    pub fn approve_departure(&mut self) {
        self.departure.iter_mut().for_each(Departure::approve);
    }

    pub fn end_departure(&mut self, cx: &Context) {
        self.departure = None;
        Note::Departure.remove(&cx.store, &self.room);
    }

    fn follow_handover(&mut self, cx: &mut Context) {
        if (self.departure.as_ref()).is_some_and(|it| it.has_expired(&cx.store)) {
            self.end_departure(cx);
        }
        let room = self.node().replica().room();
        let go_on = Request::Pause(room.state().table.id(), false);
        if self.departure.is_none() && self.node().pending().is_empty() && room.may(&go_on) {
            self.ask(cx, go_on);
        }
        let question = (self.arrival.as_mut()).and_then(|it| it.ask(cx, self.endpoint.node()));
        self.send_all(cx, question.map(|(link, it)| (link, Packet::Handover(it))));
    }

    fn on_handover(
        &mut self,
        cx: &mut Context,
        link: LinkId,
        step: Handover,
    ) -> Result<(), Dropped> {
        let from = self
            .endpoint
            .node_mut()
            .admit(link)
            .map_err(Dropped::Refused)?;
        if let Some(arrival) = &mut self.arrival {
            arrival.hear(cx, from, &step);
        } else if let Handover::Ask(device, sealed) = step {
            let pass = || self.saver.pass(self.endpoint.node().replica().room());
            let departure = self.departure.as_mut();
            let answer =
                departure.and_then(|it| it.answer(&cx.store, &self.room, (device, &sealed), pass));
            self.send_all(
                cx,
                [(link, Packet::Handover(answer.unwrap_or(Handover::Refusal)))],
            );
        }
        Ok(())
    }

    pub fn saved(&self) -> Saved {
        self.saver.saved(self.endpoint.node())
    }

    pub fn note_departure(&mut self, id: PlayerId) {
        self.endpoint.node_mut().note_departure(id);
    }

    pub fn feed(&mut self, cx: &mut Context, input: Input) {
        self.endpoint.feed(&mut cx.out, input);
    }

    /// Passes on the network's news, does whatever is due, and returns when something next will be.
    pub fn poll(&mut self, cx: &mut Context, is_solo: bool) -> Option<Millis> {
        if self.saver.is_superseded() {
            self.feed(cx, Input::Displaced);
        }
        self.pass_on_news(cx);
        if cx.out.now() >= self.endpoint.node().deadline()? {
            self.feed(cx, Input::Tick);
        }
        self.twins
            .watch(&cx.store, &self.room, self.endpoint.node().replica().room());
        let readiness = match self.twins.question() {
            Some(_) => Readiness::Undecided,
            None if self.is_hesitating => Readiness::Undecided,
            None if is_solo => Readiness::Solo,
            None => Readiness::Ready,
        };
        if std::mem::replace(&mut self.readiness, readiness) != readiness {
            self.ask(cx, Request::Ready(readiness));
        }
        self.gather_results(cx);
        self.follow_handover(cx);
        let notices = self
            .side_channel
            .notices
            .poll(cx.out.now(), self.endpoint.node());
        self.send_all(cx, notices);
        self.endpoint.poll(&mut cx.out, is_seated);
        self.pass_on_news(cx);
        if self.endpoint.node().replica().turned_away().is_some() {
            if self.is_knocking {
                (self.endpoint).send_last_word(&mut cx.out, &protocol::encode(&Packet::Knock));
            }
            self.feed(cx, Input::Goodbye { leaving: false });
        }
        let soonest = self.endpoint.deadline()?;
        let gathering = [
            self.saver.deadline(self.endpoint.node()),
            self.side_channel.deadline(),
            self.arrival.as_ref().map(Arrival::deadline),
        ];
        Some(gathering.into_iter().flatten().fold(soonest, Millis::min))
    }

    /// Those in storage, and then those in letters and on other pages.
    fn gather_results(&mut self, cx: &mut Context) {
        if self.saver.poll(cx, self.endpoint.node_mut()) {
            self.feed(cx, Input::Tick);
        }
        if !self.saver.log.has_backlog() {
            for letter in std::mem::take(&mut self.letters) {
                self.read(cx, letter);
            }
            let want = self.side_channel.poll(cx.out.now(), self.endpoint.node());
            self.send_all(cx, want);
        }
    }

    /// Stores the player for the last time and hangs up.
    pub fn end(&mut self, cx: &mut Context) {
        let node = self.endpoint.node_mut();
        if node.connection() != Connection::Displaced {
            self.saver.save(node, false);
        } else if let Some(session) = node.displaced_by() {
            self.saver.yield_to(node, session);
        }
        if self.saver.is_elsewhere() {
            self.end_departure(cx);
        }
        self.endpoint.hang_up(&mut cx.out);
    }

    /// Stores whatever has changed.
    pub fn save(&mut self) {
        if !self.is_over() {
            self.saver.save(self.endpoint.node_mut(), true);
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        let mut view = View::of(self.endpoint.node());
        let (shared, is_arriving) = (self.endpoint.node().replica(), self.arrival.is_some());
        if is_arriving {
            view = View::default();
        }
        view.outdated = self.endpoint.is_outdated();
        let (others, asks_about_twin) = match self.is_over() || self.is_observer() {
            true => Default::default(),
            false => self
                .twins
                .describe(self.endpoint.node().replica().room().state()),
        };
        Snapshot {
            route: self.endpoint.route(is_seated),
            group: shared.describe(&mut view).filter(|_| !is_arriving),
            view,
            refusal: self.endpoint.refusal().cloned(),
            others,
            asks_about_twin,
            results: match self.saver.log.has_long_backlog() {
                true => Coverage::Loading,
                false => self.side_channel.coverage(),
            },
            departing: self.departure.as_ref().map(Departure::describe),
            arriving: self.arrival.as_ref().map(Arrival::describe),
            is_elsewhere: self.saver.is_elsewhere(),
            invitation: self.side_channel.notices.invitation.clone(),
            made_group: shared.room().memory().group,
            slide: self.side_channel.notices.slide.clone(),
            knocks: shared.applicants(&mut self.side_channel.notices.knocks()),
            welcome: self.welcome.map(|it| (shared.room().me(), it)),
            ..Snapshot::default()
        }
    }

    fn send_all(&mut self, cx: &mut Context, packets: impl IntoIterator<Item = Outgoing>) {
        for (link, packet) in packets {
            self.endpoint
                .send(&mut cx.out, link, &protocol::encode(&packet));
        }
    }

    fn pass_on_news(&mut self, cx: &mut Context) {
        while let Some(received) = self.endpoint.receive(&mut cx.out) {
            match received {
                Received::Own(link, kind, body) => {
                    let dropped = self.on_side_packet(cx, link, kind, &body).err();
                    cx.errands.extend(dropped.map(Errand::Dropped));
                }
                Received::Closed(_) => self.side_channel.tidy(self.endpoint.node()),
                Received::Dropped(dropped) => cx.errands.push(Errand::Dropped(dropped)),
            }
        }
    }

    fn on_side_packet(
        &mut self,
        cx: &mut Context,
        link: LinkId,
        kind: u8,
        body: &[u8],
    ) -> Result<(), Dropped> {
        let packet = protocol::decode_own(kind, body).map_err(Dropped::Undecodable)?;
        if let Packet::Handover(step) = packet {
            return self.on_handover(cx, link, step);
        }
        // Once to bring the clocks up to date, and once to act on what has come.
        self.feed(cx, Input::Tick);
        let answer =
            self.side_channel
                .receive(cx.out.now(), self.endpoint.node_mut(), link, packet);
        self.send_all(cx, answer.map_err(Dropped::Refused)?);
        self.feed(cx, Input::Tick);
        Ok(())
    }
}

fn is_seated(shared: &(dyn SharedRoom + 'static), peer: &Peer) -> bool {
    shared
        .room()
        .state()
        .member(peer.id())
        .is_some_and(|it| it.mark().is_some())
}
