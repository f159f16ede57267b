//! Devices, a server and the links between them, on one virtual clock.
//!
//! The network here does what `src/net` does for a real page, at the level that the room sees.

mod faults;
mod oracle;
mod story;

use std::collections::BTreeMap;

use noughts::identity::{Address, Name, PlayerId};
use noughts::protocol::Message;
use noughts::room::{Effect, Input, LinkId, Millis, Refusal, Room, Saved};

pub use oracle::{FORGED, Oracle, Reached};
pub use story::{A, B, C, D, DRAW, E, O_WINS, X_WINS, cell};

pub const ROOM: &str = "room";
pub const LATENCY: Millis = 10;
const HEARTBEAT: Millis = 2_000;
const ECHO_TIMEOUT: Millis = 2_500;
/// How long a data channel to a page that has gone still looks open.
const CHANNEL_LINGERS: Millis = 25_000;

/// An index into [`World::devices`].
pub type Who = usize;
/// Something that can befall one device, such as [`World::freeze`].
pub type Fault = fn(&mut World, Who);

pub struct Device {
    pub id: PlayerId,
    pub storage: Vec<u8>,
    pub page: Option<Room>,
    /// Counts the pages opened here, so that what was meant for one does not reach the next.
    pages: u32,
    address: Option<Address>,
    heartbeat_at: Millis,
    /// The heartbeat has gone unanswered.
    is_doubtful: bool,
    /// What has arrived while it is frozen.
    backlog: Option<Vec<Input>>,
    is_cut_off: bool,
    /// The page's clock reads `now * rate / 1000 + offset`.
    clock_rate: Millis,
    clock_offset: Millis,
    pub refusals: Vec<Refusal>,
}

struct End {
    device: Who,
    page: u32,
    address: Address,
    knows_of_it: bool,
}

struct Wire {
    /// The first reached the server first.
    ends: [End; 2],
    has_relay: bool,
    is_direct: bool,
}

/// How badly the network behaves, in chances per thousand packets.
#[derive(Clone, Copy, Default)]
pub struct Weather {
    pub jitter: Millis,
    pub late: u32,
    pub repeated: u32,
    pub lost: u32,
}

pub struct World {
    pub now: Millis,
    pub rng: fastrand::Rng,
    pub devices: Vec<Device>,
    pub oracle: Oracle,
    pub weather: Weather,
    /// The share of links that get a data channel, in percent.
    pub direct_share: u32,
    /// Every message sent, with its sender and receiver, while this is `Some`.
    pub tape: Option<Vec<(Who, Who, Message)>>,
    /// Is crashed rather than allowed to own the room.
    pub liar: Option<Who>,
    /// Prints every step.
    pub is_narrated: bool,
    is_server_up: bool,
    cuts: Vec<[Who; 2]>,
    wires: Vec<Wire>,
    /// By arrival time and order of sending: the wire, the end and what happens there.
    in_flight: BTreeMap<(Millis, u64), (usize, usize, Option<Input>)>,
    serial: u64,
}

impl World {
    pub fn new(seed: u64) -> World {
        World {
            now: 0,
            rng: fastrand::Rng::with_seed(seed),
            devices: Vec::new(),
            oracle: Oracle::default(),
            weather: Weather::default(),
            direct_share: 100,
            tape: None,
            liar: None,
            is_narrated: false,
            is_server_up: true,
            cuts: Vec::new(),
            wires: Vec::new(),
            in_flight: BTreeMap::new(),
            serial: 0,
        }
    }

    /// A new player's device, with the link not yet opened.
    pub fn add_device(&mut self) -> Who {
        let who = self.devices.len();
        let secret = std::array::from_fn(|_| self.rng.u8(..));
        let saved = Saved::new(secret, Name::tidy(&format!("P{who}")).unwrap());
        self.devices.push(Device {
            id: saved.player.id(),
            storage: saved.encode(),
            page: None,
            pages: 0,
            address: None,
            heartbeat_at: 0,
            is_doubtful: false,
            backlog: None,
            is_cut_off: false,
            clock_rate: 1_000,
            clock_offset: 0,
            refusals: Vec::new(),
        });
        who
    }

    /// Opens the link with whatever the device has stored.
    pub fn open(&mut self, who: Who) {
        assert!(self.devices[who].page.is_none(), "the page is already open");
        let mut saved = Saved::decode(&self.devices[who].storage).unwrap();
        saved.player.session = self.next_serial();
        let room = Room::new(self.clock(who), ROOM, saved, self.rng.u64(..));
        let device = &mut self.devices[who];
        device.page = Some(room);
        device.pages += 1;
        device.heartbeat_at = self.now;
        self.feed(who, Input::Tick);
    }

    /// Lets `ms` pass, jumping from one event to the next.
    pub fn wait(&mut self, ms: Millis) {
        let end = self.now + ms;
        for _ in 0..10_000_000 {
            let arrival = self.in_flight.first_key_value().map(|(key, _)| key.0);
            let running = (0..self.devices.len()).filter(|&who| self.is_running(who));
            let timer = running.map(|who| (self.next_timer(who), who)).min();
            match (arrival, timer) {
                (Some(at), _) if at <= end && timer.is_none_or(|(due, _)| at <= due) => {
                    self.deliver_next();
                }
                (_, Some((due, who))) if due <= end => {
                    self.now = self.now.max(due);
                    if self.devices[who].heartbeat_at <= self.now {
                        self.heartbeat(who);
                    } else {
                        self.feed(who, Input::Tick);
                    }
                }
                _ => return self.now = end,
            }
        }
        panic!("the world never came to rest");
    }

    /// Jumps to the next arrival, and does nothing else.
    pub fn deliver_next(&mut self) {
        let ((at, _), (wire, end, input)) = self.in_flight.pop_first().unwrap();
        self.now = self.now.max(at);
        self.arrive(wire, end, input);
    }

    /// Open and not frozen.
    pub fn is_running(&self, who: Who) -> bool {
        let device = &self.devices[who];
        let is_open = |page: &Room| page.next_deadline().is_some();
        device.backlog.is_none() && device.page.as_ref().is_some_and(is_open)
    }

    pub fn feed(&mut self, who: Who, input: Input) {
        let clock = self.clock(who);
        let device = &mut self.devices[who];
        if let Some(backlog) = &mut device.backlog {
            return backlog.push(input);
        }
        let Some(page) = &mut device.page else { return };
        let story = self.is_narrated.then(|| narrate(&input));
        let effects = page.handle(clock, input);
        if let Some(story) = story {
            let (now, view) = (self.now, page.view());
            let (role, moves) = (if view.is_owner { "owner" } else { "" }, view.board.moves());
            println!(
                "{now} P{who} {story} => {:?} {role} {moves:?}",
                view.connection
            );
        }
        if self.liar == Some(who) && page.is_owner() {
            return self.crash(who);
        }
        self.oracle.check(self.now, who, device.id, page);
        let is_gone = page.next_deadline().is_none();
        for effect in effects {
            let device = &mut self.devices[who];
            match effect {
                Effect::Save => device.storage = device.page.as_ref().unwrap().saved().encode(),
                Effect::Send(link, packet) => self.transmit(who, link.0 as usize, packet),
                Effect::CheckServer if !device.is_doubtful => {
                    device.heartbeat_at = device.heartbeat_at.min(self.now + 2 * LATENCY);
                }
                Effect::Refused(refusal) => device.refusals.push(refusal),
                Effect::Close(link) => self.wires[link.0 as usize].is_direct = false,
                Effect::CheckServer => {}
            }
        }
        if is_gone {
            self.hang_up(who);
        }
    }

    /// Sends any bytes from one page to another, as a page with altered code could.
    pub fn inject(&mut self, from: Who, to: Who, packet: Vec<u8>) {
        let joins = |wire: &Wire, who: Who| {
            let mut ends = wire.ends.iter();
            ends.any(|end| end.device == who && end.page == self.devices[who].pages)
        };
        let between = |wire: &Wire| from != to && joins(wire, from) && joins(wire, to);
        if let Some(wire) = self.wires.iter().rposition(between) {
            self.transmit(from, wire, packet);
        }
    }

    fn transmit(&mut self, from: Who, index: usize, packet: Vec<u8>) {
        let wire = &self.wires[index];
        let far = usize::from(wire.ends[0].device == from);
        let to = wire.ends[far].device;
        if let (Some(tape), Ok(message)) = (&mut self.tape, Message::decode(&packet)) {
            tape.push((from, to, message));
        }
        let is_blocked = self.devices[from].is_cut_off
            || self.devices[to].is_cut_off
            || self.cuts.contains(&[from.min(to), from.max(to)]);
        if is_blocked || !(wire.has_relay || wire.is_direct) || self.chance(self.weather.lost) {
            return;
        }
        for _ in 0..=u8::from(self.chance(self.weather.repeated)) {
            let is_late = self.chance(self.weather.late);
            let extra = if is_late { 3_000 } else { self.weather.jitter };
            let delay = LATENCY + self.rng.u64(..=extra);
            let input = Input::Received(LinkId(index as u32), packet.clone());
            self.schedule(delay, index, far, Some(input));
        }
    }

    fn schedule(&mut self, delay: Millis, wire: usize, end: usize, input: Option<Input>) {
        let key = (self.now + delay, self.next_serial());
        self.in_flight.insert(key, (wire, end, input));
    }

    fn arrive(&mut self, index: usize, side: usize, input: Option<Input>) {
        let ends = &mut self.wires[index].ends;
        let remote = ends[1 - side].address;
        let end = &mut ends[side];
        let (who, local) = (end.device, end.address);
        if self.devices[who].pages != end.page {
            return;
        }
        // As with matchbox, the later end learns of the link only when something comes down it.
        let is_news = matches!(input, None | Some(Input::Received(..)));
        if !std::mem::replace(&mut end.knows_of_it, true) && is_news {
            let opened = Input::Opened {
                link: LinkId(index as u32),
                local,
                remote,
                came_first: side == 0,
            };
            self.feed(who, opened);
        }
        if let Some(input) = input {
            self.feed(who, input);
        }
    }

    fn heartbeat(&mut self, who: Who) {
        let device = &mut self.devices[who];
        let is_reachable = self.is_server_up && !device.is_cut_off;
        let was_doubtful = std::mem::take(&mut device.is_doubtful);
        device.heartbeat_at = self.now + HEARTBEAT;
        match (is_reachable, device.address) {
            (true, Some(_)) => self.feed(who, Input::Server(true)),
            (true, None) => self.connect(who),
            (false, Some(_)) if !was_doubtful => {
                (device.is_doubtful, device.heartbeat_at) = (true, self.now + ECHO_TIMEOUT);
            }
            (false, _) => self.drop_socket(who),
        }
    }

    fn connect(&mut self, who: Who) {
        let address = Address(u128::from(self.next_serial()).to_le_bytes());
        for earlier in 0..self.devices.len() {
            let Some(theirs) = self.devices[earlier].address else {
                continue;
            };
            let ends = [(earlier, theirs), (who, address)].map(|(device, address)| End {
                device,
                page: self.devices[device].pages,
                address,
                knows_of_it: false,
            });
            self.wires.push(Wire {
                ends,
                has_relay: true,
                is_direct: self.rng.u32(..100) < self.direct_share,
            });
            self.schedule(LATENCY, self.wires.len() - 1, 0, None);
        }
        self.devices[who].address = Some(address);
        self.feed(who, Input::Server(true));
    }

    /// The device's socket closes, and the server tells the others.
    pub fn drop_socket(&mut self, who: Who) {
        let device = &mut self.devices[who];
        (device.address, device.is_doubtful) = (None, false);
        device.heartbeat_at = self.now + self.rng.u64(100..1_000);
        for index in 0..self.wires.len() {
            let wire = &mut self.wires[index];
            if !wire.has_relay || wire.ends.iter().all(|end| end.device != who) {
                continue;
            }
            wire.has_relay = false;
            let link = LinkId(index as u32);
            let news = match (wire.is_direct, self.is_server_up) {
                (true, false) => continue,
                (true, true) => Input::Doubted(link),
                (false, _) => Input::Closed(link),
            };
            for side in 0..2 {
                self.schedule(2 * LATENCY, index, side, Some(news.clone()));
            }
        }
        self.feed(who, Input::Server(false));
    }

    /// The page has stopped. Its channels die quietly.
    fn hang_up(&mut self, who: Who) {
        let page = self.devices[who].page.take();
        self.drop_socket(who);
        self.devices[who].page = page;
        for index in 0..self.wires.len() {
            let wire = &mut self.wires[index];
            let side = wire.ends.iter().position(|end| end.device == who);
            if let Some(side) = side.filter(|_| wire.is_direct) {
                wire.is_direct = false;
                let closed = Input::Closed(LinkId(index as u32));
                self.schedule(CHANNEL_LINGERS, index, 1 - side, Some(closed));
            }
        }
    }

    fn clock(&self, who: Who) -> Millis {
        let device = &self.devices[who];
        self.now * device.clock_rate / 1_000 + device.clock_offset
    }

    fn next_timer(&self, who: Who) -> Millis {
        let device = &self.devices[who];
        let deadline = device.page.as_ref().and_then(Room::next_deadline).unwrap();
        let due = deadline.saturating_sub(device.clock_offset) * 1_000;
        due.div_ceil(device.clock_rate).min(device.heartbeat_at)
    }

    fn chance(&mut self, per_thousand: u32) -> bool {
        per_thousand > 0 && self.rng.u32(..1_000) < per_thousand
    }

    fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }
}

fn narrate(input: &Input) -> String {
    match input {
        Input::Received(link, packet) => format!("{link:?} {:?}", Message::decode(packet)),
        Input::Opened { link, .. } => format!("Opened({link:?})"),
        _ => format!("{input:?}"),
    }
}
