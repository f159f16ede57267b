//! One stay in one room: it joins a [`Node`] to the network, by way of bytes.

use std::collections::VecDeque;

use noughts_authority::timing::Millis;
use noughts_authority::{
    self as authority, Connection, LinkId, Message, Node, Peer, Refusal, Replicated,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::io::{ChannelEvent, ChannelId, Outbox, SocketEvent};
use crate::network::{Network, News};
use crate::packet::{self, DecodeError, FIRST_OWN_KIND};

/// How packets reach the owner, or for the owner the worst path to a present player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Route {
    Direct,
    Relay,
    Alone,
    #[default]
    Offline,
}

impl Route {
    pub fn as_str(self) -> &'static str {
        match self {
            Route::Direct => "direct",
            Route::Relay => "relay",
            Route::Alone => "alone",
            Route::Offline => "offline",
        }
    }
}

/// Why a packet changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dropped<Reason> {
    Undecodable(DecodeError),
    Refused(Refusal<Reason>),
}

/// What an endpoint leaves to its program.
pub enum Received<Reason> {
    /// A packet of one of the program's own kinds, with its body.
    Own(LinkId, u8, Vec<u8>),
    /// No path to that page is left.
    Closed(LinkId),
    /// Needs no action.
    Dropped(Dropped<Reason>),
}

/// It dials the server, again and again if need be, keeps a link to every other page, and moves
/// each link between the relay and WebRTC. It does no I/O.
///
/// For each input, call the method for it, then [`receive`](Self::receive) until that has nothing,
/// [`poll`](Self::poll), and `receive` again. Do the same at the [`deadline`](Self::deadline).
pub struct Endpoint<R: Replicated + ?Sized> {
    room: String,
    node: Node<R>,
    network: Network,
    news: VecDeque<News>,
    refusals: VecDeque<Refusal<R::Reason>>,
    /// Links on which a later release has spoken.
    newer: Vec<LinkId>,
}

impl<R> Endpoint<R>
where
    R: Replicated + ?Sized,
    R::Request: Serialize + DeserializeOwned,
    R::Change: Serialize + DeserializeOwned,
{
    pub fn new(room: &str, node: Node<R>) -> Self {
        Endpoint {
            room: room.to_owned(),
            node,
            network: Network::default(),
            news: VecDeque::new(),
            refusals: VecDeque::new(),
            newer: Vec::new(),
        }
    }

    pub fn on_socket(&mut self, out: &mut Outbox, event: SocketEvent) {
        self.network.on_socket(out, event);
    }

    pub fn on_channel(&mut self, out: &mut Outbox, id: ChannelId, event: ChannelEvent) {
        self.network.on_channel(out, id, event);
    }

    /// The page has been asleep, or its network has changed.
    pub fn wake(&mut self, out: &Outbox) {
        self.network.wake(out.now);
    }

    /// Gives the node an input of the program's, such as a request, and sends whatever follows.
    pub fn feed(&mut self, out: &mut Outbox, input: authority::Input<R::Request, R::Change>) {
        for effect in self.node.handle(out.now, input) {
            match effect {
                authority::Effect::Send(link, message) => {
                    self.send(out, link, &packet::encode(&message))
                }
                authority::Effect::Close(link) => self.network.retire(out, link),
                authority::Effect::CheckServer => self.network.check_server(out.now),
                authority::Effect::Refused(refusal) => self.refusals.push_back(refusal),
            }
        }
    }

    pub fn send(&mut self, out: &mut Outbox, link: LinkId, packet: &[u8]) {
        let is_last = self.is_over();
        self.network.send(out, link, packet, is_last);
    }

    /// Sends to everyone by every path, for a page that will not be here to fall back.
    pub fn send_last_word(&mut self, out: &mut Outbox, packet: &[u8]) {
        for peer in self.node.peers() {
            self.network.send(out, peer.link, packet, true);
        }
    }

    /// Passes the network's news to the node, up to the next thing that is for the program.
    pub fn receive(&mut self, out: &mut Outbox) -> Option<Received<R::Reason>> {
        self.news.extend(self.network.take_news());
        loop {
            if let Some(refusal) = self.refusals.pop_front() {
                return Some(Received::Dropped(Dropped::Refused(refusal)));
            }
            let input = match self.news.pop_front()? {
                News::ServerAnswered => authority::Input::ServerAnswered,
                News::ServerLost => authority::Input::ServerLost,
                News::Census(present) => authority::Input::Census(present),
                News::Departed(address) => authority::Input::Departed(address),
                News::Opened(link, opening) => authority::Input::Opened(link, opening),
                News::Doubted(link) => authority::Input::Doubted(link),
                News::Closed(link) => {
                    self.newer.retain(|&newer| newer != link);
                    self.feed(out, authority::Input::Closed(link));
                    return Some(Received::Closed(link));
                }
                News::Packet(link, bytes) => match self.on_packet(out, link, &bytes) {
                    Ok(None) => continue,
                    Ok(own) => return own,
                    Err(error) => {
                        if error == DecodeError::NewerVersion && !self.newer.contains(&link) {
                            self.newer.push(link);
                        }
                        return Some(Received::Dropped(Dropped::Undecodable(error)));
                    }
                },
            };
            self.feed(out, input);
        }
    }

    fn on_packet(
        &mut self,
        out: &mut Outbox,
        link: LinkId,
        bytes: &[u8],
    ) -> Result<Option<Received<R::Reason>>, DecodeError> {
        let (kind, body) = packet::unpack(bytes)?;
        if kind >= FIRST_OWN_KIND {
            return Ok(Some(Received::Own(link, kind, body.to_vec())));
        }
        let is_partial = |it: &Message<_, _>| matches!(it, Message::State(_, state) if !self.node.replica().is_whole(state));
        let message = packet::decode(kind, body).filter(|it| !is_partial(it));
        self.feed(
            out,
            authority::Input::Received(link, message.ok_or(DecodeError::Malformed)?),
        );
        Ok(None)
    }

    /// Does whatever is due. In a crowd, those for whom `is_vital` get their data channels first.
    pub fn poll(&mut self, out: &mut Outbox, is_vital: impl Fn(&R, &Peer) -> bool) {
        if self.node.deadline().is_some_and(|due| out.now >= due) {
            self.feed(out, authority::Input::Tick);
        }
        if !self.is_over() {
            for peer in self.node.peers() {
                if self.node.replica().trusts(peer.id()) {
                    self.network.trust(out, peer.link);
                }
            }
            let (vital, others): (Vec<&Peer>, Vec<&Peer>) =
                (self.node.partners()).partition(|peer| is_vital(self.node.replica(), peer));
            let links: Vec<LinkId> = vital.iter().chain(&others).map(|peer| peer.link).collect();
            self.network.poll(out, &self.room, &links);
        }
    }

    /// `None` once it [`is_over`](Self::is_over).
    pub fn deadline(&self) -> Option<Millis> {
        Some(self.node.deadline()?.min(self.network.deadline()))
    }

    /// The page has said goodbye, or another has taken its place. Call [`hang_up`](Self::hang_up).
    pub fn is_over(&self) -> bool {
        self.node.deadline().is_none()
    }

    pub fn hang_up(&mut self, out: &mut Outbox) {
        self.network.shut(out);
    }

    /// Those who are not vital count only when there is nobody else.
    pub fn route(&self, is_vital: impl Fn(&R, &Peer) -> bool) -> Route {
        let partners = self.node.partners().filter(|_| !self.is_over());
        let paths = partners.map(|it| {
            (
                !is_vital(self.node.replica(), it),
                self.network.is_direct(it.link),
            )
        });
        let has_lost_owner =
            self.node.connection() == Connection::Reconnecting && !self.node.is_owner();
        match paths.min() {
            Some((_, true)) => Route::Direct,
            Some((_, false)) => Route::Relay,
            None if has_lost_owner || !self.network.is_online() => Route::Offline,
            None => Route::Alone,
        }
    }

    /// The server's reason for turning this page away, while it keeps trying.
    pub fn refusal(&self) -> Option<&String> {
        self.network.refusal()
    }

    /// Someone here runs a later release.
    pub fn is_outdated(&self) -> bool {
        !self.newer.is_empty()
    }

    pub fn node(&self) -> &Node<R> {
        &self.node
    }

    pub fn node_mut(&mut self) -> &mut Node<R> {
        &mut self.node
    }
}
