//! The socket to the server and the links to other pages. It turns what they do into news for the
//! node, and gets packets to the other end by whichever path works.

use noughts_authority::timing::Millis;
use noughts_authority::{Address, LinkId, Opening};

use super::dialler::{Dial, Dialler};
use super::io::{ChannelEvent, ChannelId, Effect, Handshake, Outbox, Signal, SocketEvent};
use super::link::Link;

/// Up to this many others, every pair gets a channel, so that even a change of owner needs no
/// server. In a bigger room only the owner's pairs do, which spares a phone 30 connections.
const FULL_MESH: usize = 8;

/// In a bigger room, the most handshakes under way at once. WebKit takes sockets in proportion to
/// the square of their number, and closes its oldest past 256.
const HANDSHAKES_AT_ONCE: usize = 4;
/// After this many, such a room leaves a pair on the relay, since browsers count dead connections
/// against their limit.
const HANDSHAKES_TRIED: u32 = 4;

pub enum News {
    ServerAnswered,
    ServerLost,
    Census(Vec<Address>),
    Departed(Address),
    Opened(LinkId, Opening),
    Doubted(LinkId),
    Closed(LinkId),
    Packet(LinkId, Vec<u8>),
}

#[derive(Default)]
pub struct Network {
    dialler: Dialler,
    /// What the server calls the current socket.
    address: Option<Address>,
    /// The one before, which the server may not yet know to be dead.
    last_address: Option<Address>,
    /// The server's reason for turning this page away.
    refusal: Option<String>,
    links: Vec<Link>,
    links_opened: u32,
    news: Vec<News>,
}

impl Network {
    /// What has happened since this was last called.
    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    pub fn is_online(&self) -> bool {
        self.address.is_some()
    }

    pub fn refusal(&self) -> Option<&String> {
        self.refusal.as_ref()
    }

    pub fn is_direct(&self, id: LinkId) -> bool {
        self.links.iter().any(|it| it.id == id && it.is_direct())
    }

    /// `is_last` takes both paths, since the page will not be here to fall back.
    pub fn send(&mut self, out: &mut Outbox, id: LinkId, packet: &[u8], is_last: bool) {
        if let Some(link) = self.link(id) {
            link.send(out, packet, is_last);
        }
    }

    pub fn retire(&mut self, out: &mut Outbox, id: LinkId) {
        if let Some(link) = self.link(id) {
            link.retire(out);
        }
    }

    pub fn trust(&mut self, out: &mut Outbox, id: LinkId) {
        if let Some(link) = self.link(id) {
            link.trust(out);
        }
    }

    pub fn shut(&mut self, out: &mut Outbox) {
        out.effects.push(Effect::HangUp);
        let links = std::mem::take(self).links;
        links
            .iter()
            .filter_map(Link::channel)
            .for_each(|id| out.close_later(id));
    }

    pub fn check_server(&mut self, now: Millis) {
        self.dialler.check(now);
    }

    pub fn wake(&mut self, now: Millis) {
        self.dialler.wake(now);
        for link in &mut self.links {
            link.wake(now);
        }
    }

    pub fn on_socket(&mut self, out: &mut Outbox, event: SocketEvent) {
        self.dialler.heard(out.now);
        match event {
            SocketEvent::Assigned(address) if self.address.is_none() => {
                (self.address, self.refusal) = (Some(address), None);
                self.dialler.connected(out.now);
                self.news.push(News::ServerAnswered);
            }
            SocketEvent::Assigned(_) => {}
            SocketEvent::Present(mut present) => {
                present.retain(|&address| Some(address) != self.last_address);
                self.news.push(News::Census(present));
            }
            SocketEvent::Probed(is_up) => {
                let jitter = out.jitter.u8(..);
                self.dialler.probed(out.now, is_up, jitter);
            }
            SocketEvent::Arrived(remote) => self.open(remote, true),
            SocketEvent::Departed(remote) => {
                self.news.push(News::Departed(remote));
                if let Some(link) = relayed(&mut self.links, remote) {
                    link.lose_relay(out);
                    self.news.push(News::Doubted(link.id));
                }
            }
            SocketEvent::Signal(sender, signal) => self.on_signal(out, sender, signal),
            SocketEvent::Closed(refusal) => {
                self.refusal = refusal;
                self.lose_server(out);
            }
        }
    }

    pub fn on_channel(&mut self, out: &mut Outbox, id: ChannelId, event: ChannelEvent) {
        if let Some(link) = self.links.iter_mut().find(|it| it.channel() == Some(id))
            && let Some(packet) = link.on_channel(out, event)
        {
            self.news.push(News::Packet(link.id, packet));
        }
    }

    /// Does whatever is due. The `vital` links deserve a channel even in a big room.
    pub fn poll(&mut self, out: &mut Outbox, room: &str, vital: &[LinkId]) {
        match self.dialler.poll(out.now) {
            Some(Dial::Connect) => out.effects.push(Effect::Dial(room.to_owned())),
            Some(Dial::Probe) => out.effects.push(Effect::Probe(room.to_owned())),
            Some(Dial::Echo(number)) => {
                let echo = self
                    .address
                    .map(|own| Effect::Signal(own, Signal::Echo(number)));
                out.effects.extend(echo);
            }
            Some(Dial::GiveUp) => self.lose_server(out),
            None => {}
        }
        self.dial_links(out, vital);
        self.links.retain_mut(|link| {
            link.poll(out);
            if link.is_dead() {
                self.news.push(News::Closed(link.id));
            }
            !link.is_dead()
        });
    }

    pub fn deadline(&self) -> Millis {
        let links = self.links.iter().filter_map(Link::deadline);
        links.fold(self.dialler.deadline(), Millis::min)
    }

    fn dial_links(&mut self, out: &mut Outbox, vital: &[LinkId]) {
        if self.links.len() <= FULL_MESH {
            return self
                .links
                .iter_mut()
                .for_each(|link| _ = link.dial(out, u32::MAX));
        }
        let mut spare = self.spare_handshakes();
        for &id in vital {
            if let Some(link) = self.link(id).filter(|_| spare > 0) {
                spare -= usize::from(link.dial(out, HANDSHAKES_TRIED));
            }
        }
    }

    fn link(&mut self, id: LinkId) -> Option<&mut Link> {
        let index = self.links.binary_search_by_key(&id.0, |link| link.id.0);
        self.links.get_mut(index.ok()?)
    }

    fn spare_handshakes(&self) -> usize {
        let most = if self.links.len() <= FULL_MESH {
            FULL_MESH + 1
        } else {
            HANDSHAKES_AT_ONCE
        };
        most.saturating_sub(
            self.links
                .iter()
                .filter(|link| link.is_shaking_hands())
                .count(),
        )
    }

    fn on_signal(&mut self, out: &mut Outbox, sender: Address, signal: Signal) {
        let is_own = self.address == Some(sender);
        match signal {
            Signal::Echo(number) if is_own && self.dialler.echoed(out.now, number) => {
                out.round_trip = self.dialler.round_trip();
                self.news.push(News::ServerAnswered);
            }
            Signal::Packet(packet) if !is_own => {
                // A newcomer learns who is here from their hellos.
                self.open(sender, false);
                if let Some(link) = relayed(&mut self.links, sender) {
                    link.on_relayed_packet(out.now);
                    self.news.push(News::Packet(link.id, packet));
                }
            }
            Signal::Handshake(attempt, step) => {
                let is_refused =
                    matches!(step, Handshake::Offer(_)) && self.spare_handshakes() == 0;
                if let Some(link) = relayed(&mut self.links, sender).filter(|_| !is_refused) {
                    link.on_handshake(out, attempt, step);
                }
            }
            Signal::Echo(_) | Signal::Packet(_) => {}
        }
    }

    fn lose_server(&mut self, out: &mut Outbox) {
        out.effects.push(Effect::HangUp);
        self.last_address = self.address.take().or(self.last_address);
        let jitter = out.jitter.u8(..);
        self.dialler.lost(out.now, jitter);
        for link in &mut self.links {
            link.lose_relay(out);
        }
        self.news.push(News::ServerLost);
    }

    /// Opens a link to `remote`, unless there is one.
    fn open(&mut self, remote: Address, came_first: bool) {
        let is_new = relayed(&mut self.links, remote).is_none();
        let Some(local) = self.address.filter(|_| is_new) else {
            return;
        };
        self.links_opened += 1;
        let id = LinkId(self.links_opened);
        self.links.push(Link::new(id, remote, came_first));
        let opening = Opening {
            local,
            remote,
            came_first,
        };
        self.news.push(News::Opened(id, opening));
    }
}

/// The link that the server's messages about `remote` belong to.
fn relayed(links: &mut [Link], remote: Address) -> Option<&mut Link> {
    let mut links = links.iter_mut();
    links.find(|link| link.has_relay && link.remote == remote)
}
