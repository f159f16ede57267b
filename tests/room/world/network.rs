//! The signalling server, each tab's socket to it, and data channels between tabs.

use std::collections::BTreeMap;

use noughts_authority::timing::Millis;
use noughts_core::identity::Address;
use noughts_core::protocol;
use noughts_core::protocol::{Message, Packet};
use noughts_core::session::Input;
use noughts_transport::{
    ChannelEvent, ChannelId, ChannelOrder, Effect, Handshake, Seal, Signal, SocketEvent,
};

use super::ice;
use super::wiretap::{Tapped, Wiretap};

/// An index into the world's tabs.
pub type Who = usize;

/// From one page to another, unless either has been slowed.
pub const LATENCY: Millis = 10;
/// How long the server keeps a socket whose page has gone without a word.
const GHOST: Millis = 30_000;
const FRAME_HEADER: usize = 5;

/// How badly the network treats packets, in chances per thousand.
#[derive(Clone, Copy, Default)]
pub struct Weather {
    pub jitter: Millis,
    pub late: u32,
    pub repeated: u32,
    pub lost: u32,
}

#[derive(Clone, Default)]
pub struct Host {
    /// To the server, and half the way to anyone else.
    pub lag: Millis,
    pub has_webrtc: bool,
    /// Two in different homes need each other's public addresses for a data channel.
    pub home: u8,
    /// Nothing gets in or out. TCP and SCTP keep what is sent, in case that ends.
    pub is_cut_off: bool,
    /// The same, but only between it and the server and those who still have one.
    pub has_lost_uplink: bool,
    /// Puts off each socket after a failed one for longer, up to a minute.
    pub is_firefox: bool,
    topic: String,
    seal: Option<Seal>,
    failed_dials: u32,
    dials_from: Millis,
    /// Counts the pages opened here, so that what was meant for one does not reach the next.
    page: u32,
    /// Of the socket dialled last, unless it has been hung up.
    socket: Option<Address>,
}

#[derive(Clone)]
pub struct Delivery {
    pub to: Who,
    pub input: Input,
    page: u32,
    socket: Option<Address>,
}

#[derive(Clone)]
enum Event {
    /// With the tab at the other end, if it comes over a data channel.
    ToPage(Delivery, Option<Who>),
    Connect(Who, Address),
    Probe(Who, Address),
    Relay(Who, Address, Address, Vec<u8>),
    Disconnect(Who, Address),
    Reap(Address),
}

#[derive(Clone, Copy, PartialEq)]
struct End(Who, ChannelId);

pub struct Network {
    pub hosts: Vec<Host>,
    pub weather: Weather,
    pub is_server_up: bool,
    /// It does not tell a newcomer who is there.
    pub is_stock_server: bool,
    /// Pairs who cannot reach each other by any path, though both reach everyone else.
    pub cuts: Vec<[Who; 2]>,
    /// The server keeps what it relays, while this is `Some`.
    pub wiretap: Option<Wiretap>,
    /// For the next socket, in place of a new one.
    pub next_address: Option<Address>,
    rng: fastrand::Rng,
    /// As the server knows them, in order of arrival.
    sockets: Vec<(Address, Who)>,
    channels: Vec<[End; 2]>,
    /// Ends that have been given the other's public address.
    introduced: Vec<End>,
    /// By time, then in order of sending.
    events: BTreeMap<(Millis, u64), Event>,
    held: Vec<Event>,
    serial: u64,
}

impl Network {
    pub fn new(rng: fastrand::Rng) -> Network {
        Network {
            hosts: Vec::new(),
            weather: Weather::default(),
            is_server_up: true,
            is_stock_server: false,
            cuts: Vec::new(),
            wiretap: None,
            next_address: None,
            rng,
            sockets: Vec::new(),
            channels: Vec::new(),
            introduced: Vec::new(),
            events: BTreeMap::new(),
            held: Vec::new(),
            serial: 0,
        }
    }

    pub fn add_host(&mut self, who: Who, has_webrtc: bool) {
        self.hosts
            .resize(self.hosts.len().max(who + 1), Host::default());
        (self.hosts[who].lag, self.hosts[who].has_webrtc) = (LATENCY / 2, has_webrtc);
    }

    pub fn is_connected(&self, who: Who) -> bool {
        (self.hosts[who].socket).is_some_and(|it| self.holder(it).is_some())
    }

    pub fn next_at(&self) -> Millis {
        let next = self.events.first_key_value();
        next.map_or(Millis::MAX, |(&(at, _), _)| at)
    }

    /// Lets the next event happen, and returns it if it is for a page.
    pub fn step(&mut self, now: Millis) -> Option<Delivery> {
        let (_, event) = self.events.pop_first()?;
        if self.is_blocked(&event) {
            self.held.push(event);
            return None;
        }
        match event {
            Event::ToPage(delivery, _) => return Some(delivery),
            Event::Connect(who, address) => self.connect(now, who, address),
            Event::Probe(who, address) => {
                self.down_socket(now, who, address, SocketEvent::Probed(self.is_server_up))
            }
            Event::Relay(_, sender, receiver, sealed) => self.relay(now, sender, receiver, sealed),
            Event::Disconnect(_, address) | Event::Reap(address) => self.disconnect(now, address),
        }
        None
    }

    /// Whether the page and the socket that it was meant for are still there.
    pub fn is_wanted(&self, delivery: &Delivery) -> bool {
        let host = &self.hosts[delivery.to];
        delivery.page == host.page && (delivery.socket.is_none() || delivery.socket == host.socket)
    }

    pub fn carry_out(&mut self, now: Millis, who: Who, effect: Effect) {
        let lag = self.hosts[who].lag;
        match effect {
            Effect::Dial(ref room) | Effect::Probe(ref room) => {
                self.hang_up(now, who);
                self.serial += 1;
                let (host, unique) = (&mut self.hosts[who], u128::from(self.serial).to_le_bytes());
                if host.seal.as_ref().is_none_or(|it| it.room() != room) {
                    (host.topic, host.seal) = (Seal::topic(room), Some(Seal::new(room, unique)));
                }
                let address = self.next_address.take().unwrap_or(Address(unique));
                host.socket = Some(address);
                // TCP's handshake, then the request.
                let (at, host) = (now + 3 * lag, &self.hosts[who]);
                match effect {
                    Effect::Dial(_) => {
                        self.schedule(at.max(host.dials_from), Event::Connect(who, address))
                    }
                    _ => self.schedule(at, Event::Probe(who, address)),
                }
            }
            Effect::HangUp => self.hang_up(now, who),
            Effect::Signal(to, signal) => {
                let is_packet = matches!(signal, Signal::Packet(_));
                for delay in if is_packet { self.delays() } else { vec![0] } {
                    let Host { socket, seal, .. } = &mut self.hosts[who];
                    if let (Some(from), Some(seal)) = (*socket, seal)
                        && let Some(sealed) = seal.seal(from, to, &signal)
                    {
                        self.schedule(now + lag + delay, Event::Relay(who, from, to, sealed));
                    }
                }
            }
            Effect::Channel(id, ChannelOrder::Open(offer)) => {
                self.open_channel(now, End(who, id), offer)
            }
            Effect::Channel(id, ChannelOrder::Handshake(step)) => {
                let near = End(who, id);
                if let Some(far) = self
                    .far_end(near)
                    .filter(|&far| self.connects(near, far, &step))
                {
                    self.over_channel(now, near, far, ChannelEvent::Opened);
                    self.over_channel(now, far, near, ChannelEvent::Opened);
                }
            }
            Effect::Channel(id, ChannelOrder::Frame(frame)) => {
                if let Some(far) = self.far_end(End(who, id)) {
                    for delay in self.delays() {
                        let event = ChannelEvent::Frame(frame.clone());
                        self.over_channel(now + delay, End(who, id), far, event);
                    }
                }
            }
            Effect::Channel(id, ChannelOrder::Close) => {
                if let Some(far) = self.far_end(End(who, id)) {
                    self.over_channel(now, End(who, id), far, ChannelEvent::Closed);
                    self.channels.retain(|ends| !ends.contains(&far));
                }
            }
        }
    }

    /// The message that an effect carries, and whom it is for.
    pub fn message_in(&self, from: Who, effect: &Effect) -> Option<(Who, Message)> {
        let (to, packet) = match effect {
            Effect::Signal(to, Signal::Packet(packet)) => (self.holder(*to)?, &packet[..]),
            Effect::Channel(id, ChannelOrder::Frame(frame)) => {
                (self.far_end(End(from, *id))?.0, &frame[FRAME_HEADER..])
            }
            _ => return None,
        };
        match protocol::decode(packet).ok()? {
            Packet::Message(message) => Some((to, *message)),
            _ => None,
        }
    }

    /// Relays any bytes from one page to another, as a page with altered code could.
    pub fn inject(&mut self, now: Millis, from: Who, to: Who, signal: Signal) {
        if let Some(to) = self.hosts[to].socket.filter(|_| from != to) {
            self.carry_out(now, from, Effect::Signal(to, signal));
        }
    }

    /// The other tab, if this effect gives away a public address or has the browser try one.
    pub fn exposed_to(&self, effect: &Effect) -> Option<Who> {
        match effect {
            Effect::Signal(to, Signal::Handshake(_, step)) => {
                ice::public_in(step).and(self.holder(*to))
            }
            Effect::Channel(_, ChannelOrder::Handshake(step) | ChannelOrder::Open(Some(step))) => {
                ice::public_in(step)
            }
            _ => None,
        }
    }

    pub fn address_of(&self, who: Who) -> Option<Address> {
        self.hosts[who].socket
    }

    /// Hands a page whatever the server likes, as if it came from `sender`. Returns whether it opened.
    pub fn present(
        &mut self,
        now: Millis,
        sender: Address,
        receiver: Address,
        sealed: &[u8],
    ) -> bool {
        let to = self
            .holder(receiver)
            .filter(|&to| self.hosts[to].socket == Some(receiver));
        let opened = to.and_then(|to| self.hosts[to].seal.as_mut()?.open(sender, receiver, sealed));
        let delivery = to.zip(opened).map(|(to, signal)| {
            self.down_socket(now, to, receiver, SocketEvent::Signal(sender, signal))
        });
        delivery.is_some()
    }

    /// How a relayed packet from this tab looks to its receiver.
    pub fn packet_from(&self, who: Who, packet: Vec<u8>) -> Input {
        let sender = self.hosts[who].socket.expect("it has a socket");
        Input::Socket(SocketEvent::Signal(sender, Signal::Packet(packet)))
    }

    /// Drops what this tab has sent that has yet to reach the server.
    pub fn recall(&mut self, who: Who) {
        (self.events).retain(|_, event| !matches!(event, Event::Relay(from, ..) if *from == who));
    }

    /// From within the same browser.
    pub fn post(&mut self, now: Millis, to: Who, input: Input) {
        let delivery = self.delivery(to, None, input);
        self.schedule(now, Event::ToPage(delivery, Some(to)));
    }

    /// The page has stopped. The browser closes its socket, and its channels die quietly.
    pub fn end_page(&mut self, now: Millis, who: Who) {
        self.hang_up(now, who);
        self.hosts[who].page += 1;
        self.hosts[who].seal = None;
        self.introduced.retain(|end| end.0 != who);
        self.channels
            .retain(|ends| ends.iter().all(|end| end.0 != who));
    }

    /// The server closes this tab's socket, and tells the others.
    pub fn drop_socket(&mut self, now: Millis, who: Who) {
        if let Some(address) = self.hosts[who].socket {
            self.disconnect(now, address);
        }
    }

    pub fn stop_server(&mut self, now: Millis) {
        self.is_server_up = false;
        for (address, who) in std::mem::take(&mut self.sockets) {
            self.down_socket(now, who, address, SocketEvent::Closed(None));
        }
    }

    /// The server finds out which of its sockets are dead.
    pub fn reap(&mut self, now: Millis) {
        for (address, who) in self.sockets.clone() {
            if self.hosts[who].socket != Some(address) {
                self.disconnect(now, address);
            }
        }
    }

    /// Sends on whatever was waiting for a path to come back, ahead of anything newer.
    pub fn release(&mut self, now: Millis) {
        for event in std::mem::take(&mut self.held) {
            self.schedule(now, event);
        }
    }

    fn is_blocked(&self, event: &Event) -> bool {
        match *event {
            Event::ToPage(Delivery { to, .. }, Some(from)) => {
                let (near, far) = (&self.hosts[to], &self.hosts[from]);
                let is_across = near.has_lost_uplink != far.has_lost_uplink;
                to != from && (near.is_cut_off || far.is_cut_off || is_across)
            }
            Event::ToPage(Delivery { to: who, .. }, None)
            | Event::Connect(who, _)
            | Event::Probe(who, _)
            | Event::Relay(who, ..)
            | Event::Disconnect(who, _) => {
                self.hosts[who].is_cut_off || self.hosts[who].has_lost_uplink
            }
            Event::Reap(_) => false,
        }
    }

    fn connect(&mut self, now: Millis, who: Who, address: Address) {
        if self.hosts[who].socket != Some(address) {
            return;
        }
        let host = &mut self.hosts[who];
        host.failed_dials = if self.is_server_up {
            0
        } else {
            host.failed_dials + 1
        };
        if host.is_firefox && !self.is_server_up {
            host.dials_from =
                now + (300.0 * 1.5_f64.powi(host.failed_dials as i32)).min(60_000.0) as Millis;
        }
        if !self.is_server_up {
            return self.down_socket(now, who, address, SocketEvent::Closed(None));
        }
        if !self.is_stock_server {
            let present = self
                .sockets_beside(who)
                .into_iter()
                .map(|it| it.0)
                .collect();
            self.down_socket(now, who, address, SocketEvent::Present(present));
        }
        self.down_socket(now, who, address, SocketEvent::Assigned(address));
        self.announce(now, who, &SocketEvent::Arrived(address));
        self.sockets.push((address, who));
    }

    fn relay(&mut self, now: Millis, sender: Address, receiver: Address, sealed: Vec<u8>) {
        let ends = self.holder(sender).zip(self.holder(receiver));
        let is_open = ends.is_some_and(|(from, to)| !self.is_cut(from, to));
        if !(is_open && self.present(now, sender, receiver, &sealed)) {
            return;
        }
        let addresses: Vec<Address> = self
            .wiretap
            .iter()
            .flat_map(|_| &self.sockets)
            .map(|it| it.0)
            .collect();
        let tapped = Tapped {
            sender,
            receiver,
            sealed,
        };
        let meddled = self
            .wiretap
            .as_mut()
            .and_then(|it| it.note(tapped, &addresses));
        if let Some(Tapped {
            sender,
            receiver,
            sealed,
        }) = meddled
        {
            assert!(
                !self.present(now, sender, receiver, &sealed),
                "a page took the server's word"
            );
        }
    }

    /// Whether this step is the last that the channel needs.
    fn connects(&mut self, near: End, far: End, step: &Handshake) -> bool {
        if self.hosts[near.0].home == self.hosts[far.0].home {
            return matches!(step, Handshake::Answer(_));
        }
        let is_news = ice::public_in(step).is_some() && !self.introduced.contains(&near);
        self.introduced.extend(is_news.then_some(near));
        is_news && self.introduced.contains(&far)
    }

    fn hang_up(&mut self, now: Millis, who: Who) {
        if let Some(address) = self.hosts[who].socket.take() {
            let event = Event::Disconnect(who, address);
            match self.is_blocked(&event) {
                true => self.schedule(now + GHOST, Event::Reap(address)),
                false => self.schedule(now + self.hosts[who].lag, event),
            }
        }
    }

    fn disconnect(&mut self, now: Millis, address: Address) {
        if let Some(who) = self.holder(address) {
            self.sockets.retain(|&(other, _)| other != address);
            self.down_socket(now, who, address, SocketEvent::Closed(None));
            self.announce(now, who, &SocketEvent::Departed(address));
        }
    }

    fn sockets_beside(&self, who: Who) -> Vec<(Address, Who)> {
        let is_in_room = |it: &(Address, Who)| self.hosts[it.1].topic == self.hosts[who].topic;
        self.sockets.iter().copied().filter(is_in_room).collect()
    }

    /// To the whole room if someone has come. A page may have gone on to another by the time that
    /// its last socket closes, so that goes to everyone.
    fn announce(&mut self, now: Millis, about: Who, event: &SocketEvent) {
        let audience = match event {
            SocketEvent::Arrived(_) => self.sockets_beside(about),
            _ => self.sockets.clone(),
        };
        for (address, who) in audience {
            self.down_socket(now, who, address, event.clone());
        }
    }

    /// An offer is the name of its end, which is all that the other needs.
    fn open_channel(&mut self, now: Millis, near: End, offer: Option<Handshake>) {
        let (End(who, id), home) = (near, self.hosts[near.0].home);
        let event = match offer {
            _ if !self.hosts[who].has_webrtc => ChannelEvent::Closed,
            Some(Handshake::Offer(text)) => {
                let numbers: Vec<u32> = text
                    .split_whitespace()
                    .map_while(|it| it.parse().ok())
                    .collect();
                let far = End(numbers[0] as Who, ChannelId(numbers[2]));
                if self.hosts[far.0].page == numbers[1] {
                    self.channels.push([far, near]);
                }
                ChannelEvent::Handshake(Handshake::Answer(ice::description(who, home)))
            }
            _ => {
                let text = format!("{who} {} {}\r\n", self.hosts[who].page, id.0)
                    + &ice::description(who, home);
                ChannelEvent::Handshake(Handshake::Offer(text))
            }
        };
        let candidates = ice::candidates(who, home).map(ChannelEvent::Handshake);
        for event in [event].into_iter().chain(candidates) {
            self.post(now, who, Input::Channel(id, event));
        }
    }

    fn over_channel(
        &mut self,
        now: Millis,
        End(from, _): End,
        End(to, id): End,
        event: ChannelEvent,
    ) {
        if !self.is_cut(from, to) {
            let delivery = self.delivery(to, None, Input::Channel(id, event));
            let at = now + self.hosts[from].lag + self.hosts[to].lag;
            self.schedule(at, Event::ToPage(delivery, Some(from)));
        }
    }

    fn down_socket(&mut self, now: Millis, to: Who, socket: Address, event: SocketEvent) {
        let delivery = self.delivery(to, Some(socket), Input::Socket(event));
        self.schedule(now + self.hosts[to].lag, Event::ToPage(delivery, None));
    }

    fn delivery(&self, to: Who, socket: Option<Address>, input: Input) -> Delivery {
        let page = self.hosts[to].page;
        Delivery {
            to,
            input,
            page,
            socket,
        }
    }

    /// One for each copy of a packet that will arrive.
    fn delays(&mut self) -> Vec<Millis> {
        let Weather {
            jitter,
            late,
            repeated,
            lost,
        } = self.weather;
        let rng = &mut self.rng;
        let copies = usize::from(rng.u32(..1_000) >= lost) << u8::from(rng.u32(..1_000) < repeated);
        let mut delay = || {
            let most = if rng.u32(..1_000) < late {
                3_000
            } else {
                jitter
            };
            rng.u64(..=most)
        };
        (0..copies).map(|_| delay()).collect()
    }

    fn is_cut(&self, a: Who, b: Who) -> bool {
        a != b && self.cuts.contains(&[a.min(b), a.max(b)])
    }

    fn holder(&self, address: Address) -> Option<Who> {
        let socket = self.sockets.iter().find(|(its, _)| *its == address);
        socket.map(|&(_, who)| who)
    }

    fn far_end(&self, near: End) -> Option<End> {
        let ends = self.channels.iter().find(|ends| ends.contains(&near))?;
        Some(ends[usize::from(ends[0] == near)])
    }

    fn schedule(&mut self, at: Millis, event: Event) {
        self.serial += 1;
        self.events.insert((at, self.serial), event);
    }
}

/// `None` for what would only be noise.
pub fn narrate(input: &Input) -> Option<String> {
    let packet = match input {
        Input::Socket(SocketEvent::Signal(_, Signal::Packet(packet))) => packet,
        Input::Channel(_, ChannelEvent::Frame(frame)) => &frame[FRAME_HEADER..],
        _ => return Some(format!("{input:?}")),
    };
    (!packet.is_empty()).then(|| format!("{:?}", protocol::decode(packet)))
}
