//! One stay in one room: turns what the network does into the room's inputs, and carries out
//! the room's effects.

use noughts::identity::Address;
use noughts::room::{Connection, Effect, Input, LinkId, Millis, Room};

use super::browser::{now, random};
use super::link::{Link, Wires};
use super::mesh::{Alias, Mesh, MeshEvent};
use super::signalling::{News, Signalling, SocketEvent};
use super::storage::Record;
use super::{Route, Snapshot};

/// Up to this many others, every pair gets a channel, so that even a change of owner needs no
/// server. In a bigger room only the owner's pairs do, which spares a phone 30 connections.
const FULL_MESH: usize = 8;

pub struct Visit {
    pub name: String,
    /// Where this player is stored.
    pub key: String,
    pub room: Room,
    signalling: Signalling,
    links: Vec<Link>,
    links_opened: u32,
    /// Cleared by `poll`, which follows each event in the same task, once its packets have left.
    is_unsaved: bool,
}

impl Visit {
    pub fn begin(name: String, record: Record, is_new: bool) -> Visit {
        let mut room = Room::new(now(), &name, record.saved, u64::from_le_bytes(random()));
        if is_new {
            room.found();
        }
        Visit {
            name,
            key: record.key,
            room,
            signalling: Signalling::default(),
            links: Vec::new(),
            links_opened: 0,
            is_unsaved: false,
        }
    }

    /// The player has left, or another page has taken their place.
    pub fn is_over(&self) -> bool {
        self.room.next_deadline().is_none()
    }

    pub fn record(&self) -> Record {
        Record {
            key: self.key.clone(),
            saved: self.room.saved(),
        }
    }

    pub fn feed(&mut self, mesh: &Mesh, input: Input) {
        if self.is_over() {
            return;
        }
        let now = now();
        let effects = self.room.handle(now, input);
        let is_over = self.is_over();
        for effect in effects {
            match effect {
                Effect::Save => self.is_unsaved = true,
                Effect::Send(id, packet) => {
                    let wires = wires(&self.signalling, mesh);
                    if let Some(link) = self.links.iter_mut().find(|link| link.id == id) {
                        link.send(wires, &packet, is_over);
                    }
                }
                Effect::Close(id) => {
                    if let Some(link) = self.links.iter_mut().find(|link| link.id == id) {
                        link.retire();
                    }
                }
                Effect::CheckServer => self.signalling.dialler.check(now),
                Effect::Refused(_) => {}
            }
        }
        if is_over {
            self.end();
        }
    }

    fn end(&mut self) {
        // A displaced page's record belongs to the newer one.
        if self.room.view().connection != Connection::Displaced {
            self.record().store(false);
        }
        self.signalling = Signalling::default();
        // The goodbyes need a moment to get out before their channels close.
        let links = std::mem::take(&mut self.links);
        gloo_timers::callback::Timeout::new(500, move || drop(links)).forget();
    }

    pub fn on_socket(&mut self, mesh: &Mesh, serial: u32, event: SocketEvent) {
        if let Some(news) = self.signalling.on_event(now(), serial, event) {
            self.on_news(mesh, news);
        }
    }

    pub fn on_mesh(&mut self, mesh: &Mesh, alias: Alias, event: MeshEvent) {
        let wires = wires(&self.signalling, mesh);
        if let Some(link) = self.links.iter_mut().find(|it| it.alias() == Some(alias))
            && let Some(packet) = link.on_mesh(wires, event)
        {
            let input = Input::Received(link.id, packet);
            self.feed(mesh, input);
        }
    }

    pub fn wake(&mut self) {
        let now = now();
        self.signalling.dialler.wake(now);
        for link in &mut self.links {
            link.wake(now);
        }
    }

    /// Does whatever is due, and returns when something next will be.
    pub fn poll(&mut self, mesh: &Mesh) -> Option<Millis> {
        if now() >= self.room.next_deadline()? {
            self.feed(mesh, Input::Tick);
        }
        if let Some(news) = self.signalling.poll(now(), &self.name) {
            self.on_news(mesh, news);
        }
        let is_small = self.links.len() <= FULL_MESH;
        let vital = self.room.vital_links();
        let wires = wires(&self.signalling, mesh);
        for link in &mut self.links {
            let is_vital = vital.iter().any(|&(id, _)| id == link.id);
            link.poll(wires, is_small || is_vital);
        }
        while let Some(index) = self.links.iter().position(Link::is_dead) {
            let link = self.links.remove(index);
            self.feed(mesh, Input::Closed(link.id));
        }
        let soonest = self.signalling.dialler.deadline();
        let soonest = soonest.min(self.room.next_deadline()?);
        if std::mem::take(&mut self.is_unsaved) {
            self.record().store(true);
        }
        let links = self.links.iter().filter_map(Link::deadline);
        Some(links.fold(soonest, Millis::min))
    }

    pub fn snapshot(&self) -> Snapshot {
        let view = self.room.view();
        let vital = self.room.vital_links();
        // Those who only watch count when there is nobody else.
        let has_player = vital.iter().any(|&(_, is_player)| is_player);
        let counts = |link: &&Link| vital.contains(&(link.id, has_player));
        let is_direct = self.links.iter().filter(counts).map(Link::is_direct).min();
        let has_lost_owner = view.connection == Connection::Reconnecting && !view.is_owner;
        let route = match is_direct {
            Some(true) => Route::Direct,
            Some(false) => Route::Relay,
            None if has_lost_owner || self.signalling.address.is_none() => Route::Offline,
            None => Route::Alone,
        };
        Snapshot {
            view,
            route,
            refusal: self.signalling.refusal.clone(),
            other_tab: None,
        }
    }

    fn on_news(&mut self, mesh: &Mesh, news: News) {
        match news {
            News::Answered => self.feed(mesh, Input::Server(true)),
            News::Lost => {
                for link in &mut self.links {
                    link.lose_relay(wires(&self.signalling, mesh));
                }
                self.feed(mesh, Input::Server(false));
            }
            News::Arrived(remote) => self.open(mesh, remote, true),
            News::Departed(remote) => {
                if let Some(link) = relayed(&mut self.links, remote) {
                    link.lose_relay(wires(&self.signalling, mesh));
                    let input = Input::Doubted(link.id);
                    self.feed(mesh, input);
                }
            }
            News::Packet(remote, packet) => {
                // A newcomer is told of nobody. It learns who is here from their hellos.
                self.open(mesh, remote, false);
                if let Some(link) = relayed(&mut self.links, remote) {
                    link.on_relayed_packet();
                    let input = Input::Received(link.id, packet);
                    self.feed(mesh, input);
                }
            }
            News::Handshake(remote, attempt, signal) => {
                if let Some(link) = relayed(&mut self.links, remote) {
                    link.on_handshake(wires(&self.signalling, mesh), attempt, signal);
                }
            }
        }
    }

    /// Opens a link to `remote`, unless there is one.
    fn open(&mut self, mesh: &Mesh, remote: Address, came_first: bool) {
        let is_new = relayed(&mut self.links, remote).is_none();
        let Some(local) = self.signalling.address.filter(|_| is_new) else {
            return;
        };
        self.links_opened += 1;
        let link = LinkId(self.links_opened);
        self.links.push(Link::new(link, remote, came_first));
        let opened = Input::Opened {
            link,
            local,
            remote,
            came_first,
        };
        self.feed(mesh, opened);
    }
}

/// The link that the server's messages about `remote` belong to.
fn relayed(links: &mut [Link], remote: Address) -> Option<&mut Link> {
    let mut links = links.iter_mut();
    links.find(|link| link.has_relay && link.remote == remote)
}

fn wires<'a>(signalling: &'a Signalling, mesh: &'a Mesh) -> Wires<'a> {
    Wires {
        now: now(),
        signalling,
        mesh,
    }
}
