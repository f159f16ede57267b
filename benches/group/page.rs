//! What `src/net` is to a browser: one session on a real WebSocket, with no WebRTC.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::ErrorKind::{TimedOut, WouldBlock};
use std::net::TcpStream;
use std::time::{Duration, Instant, UNIX_EPOCH};

use base64::prelude::*;
use noughts_core::identity::Address;
use noughts_core::session::{Command, Errand, Input, Local, Session, Snapshot};
use noughts_core::storage::{Area, Device, Store};
use noughts_transport::{ChannelEvent, ChannelOrder, Effect, Seal, Signal, SocketEvent};
use serde_json::{Value, json};
use tungstenite::{Error, WebSocket};
use uuid::Uuid;

/// Bytes of WebSocket messages, JSON and base64 included.
#[derive(Clone, Copy, Default)]
pub struct Traffic {
    pub sent: usize,
    pub received: usize,
    /// Signals sealed or opened, and the time that took.
    pub signals: u32,
    pub sealing: Duration,
}

impl Traffic {
    fn time<T>(&mut self, seal_or_open: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = seal_or_open();
        self.signals += 1;
        self.sealing += start.elapsed();
        result
    }
}

pub struct Page {
    pub shown: Snapshot,
    pub traffic: Traffic,
    /// How often the server has hung up.
    pub closures: u32,
    endpoint: Session,
    port: u16,
    socket: Option<WebSocket<TcpStream>>,
    address: Option<Address>,
    seal: Option<Seal>,
    opened: Instant,
}

impl Page {
    pub fn new(port: u16) -> Page {
        Page {
            shown: Snapshot::default(),
            traffic: Traffic::default(),
            closures: 0,
            endpoint: Session::new(Store::new(Memory::default())).with_groups(),
            port,
            socket: None,
            address: None,
            seal: None,
            opened: Instant::now(),
        }
    }

    pub fn command(&mut self, command: Command) {
        self.feed(Input::Local(Local::Command(command)));
    }

    /// Handles one event, if one comes by `limit`.
    pub fn wait_until(&mut self, limit: Instant) {
        let due =
            (self.endpoint.deadline()).map_or(limit, |ms| self.opened + Duration::from_millis(ms));
        let wait = due.min(limit).saturating_duration_since(Instant::now());
        let Some(socket) = self.socket.as_mut().filter(|_| !wait.is_zero()) else {
            std::thread::sleep(wait);
            return self.feed(Input::Tick);
        };
        socket
            .get_ref()
            .set_read_timeout(Some(wait))
            .expect("it is not zero");
        match socket.read() {
            Ok(message) => {
                self.traffic.received += message.len();
                let event = serde_json::from_slice(&message.into_data())
                    .ok()
                    .and_then(|it| self.read(&it));
                event
                    .into_iter()
                    .for_each(|event| self.feed(Input::Socket(event)));
            }
            Err(Error::Io(error)) if matches!(error.kind(), WouldBlock | TimedOut) => {}
            Err(_) => {
                self.closures += 1;
                self.feed(Input::Socket(SocketEvent::Closed(None)));
            }
        }
    }

    fn feed(&mut self, input: Input) {
        let effects = (self.endpoint).handle(self.opened.elapsed().as_millis() as u64, input);
        effects
            .into_iter()
            .for_each(|effect| self.carry_out(effect));
        for errand in self.endpoint.take_errands() {
            if let Errand::Archive(ticket, _) = errand {
                self.feed(Input::Local(Local::Archive(ticket, Some(Vec::new()))));
            }
        }
        self.endpoint.save();
        self.shown = self.endpoint.snapshot();
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Dial(room) => {
                let stream =
                    TcpStream::connect(("127.0.0.1", self.port)).expect("the server is up");
                stream.set_nodelay(true).expect("it is connected");
                self.seal = Some(Seal::new(&room, Uuid::new_v4().into_bytes()));
                let topic = Seal::topic(&room);
                let url = format!("ws://127.0.0.1:{}/signal/{topic}?present", self.port);
                self.socket = Some(tungstenite::client(url, stream).expect("it upgrades").0);
            }
            Effect::HangUp => self.socket = None,
            Effect::Channel(id, ChannelOrder::Open(_)) => {
                self.feed(Input::Channel(id, ChannelEvent::Closed))
            }
            Effect::Signal(to, signal) => _ = self.send(to, &signal),
            _ => {}
        }
    }

    fn send(&mut self, to: Address, signal: &Signal) -> Option<()> {
        let (seal, from) = (self.seal.as_mut()?, self.address?);
        let data = BASE64_STANDARD.encode(self.traffic.time(|| seal.seal(from, to, signal))?);
        let receiver = Uuid::from_bytes(to.0).to_string();
        let text = json!({ "Signal": { "receiver": receiver, "data": data } }).to_string();
        self.traffic.sent += text.len();
        // A socket that has failed is found out by the next read.
        self.socket.as_mut()?.send(text.into()).ok()
    }

    fn read(&mut self, event: &Value) -> Option<SocketEvent> {
        let address = |id: &Value| Some(Address(Uuid::try_parse(id.as_str()?).ok()?.into_bytes()));
        let (name, body) = event.as_object()?.iter().next()?;
        Some(match name.as_str() {
            "Present" => {
                SocketEvent::Present(body.as_array()?.iter().filter_map(address).collect())
            }
            "IdAssigned" => SocketEvent::Assigned(*self.address.insert(address(body)?)),
            "NewPeer" => SocketEvent::Arrived(address(body)?),
            "PeerLeft" => SocketEvent::Departed(address(body)?),
            _ => {
                let sender = address(&body["sender"])?;
                let sealed = BASE64_STANDARD.decode(body["data"].as_str()?).ok()?;
                let (seal, to) = (self.seal.as_mut()?, self.address?);
                let signal = self.traffic.time(|| seal.open(sender, to, &sealed))?;
                SocketEvent::Signal(sender, signal)
            }
        })
    }
}

/// A browser that is never reloaded, and so needs no archive, and to remember nothing for a tab.
#[derive(Default)]
pub struct Memory(RefCell<HashMap<String, String>>);

impl Device for Memory {
    fn wall_clock(&self) -> u64 {
        UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
    }

    fn randomise(&self, bytes: &mut [u8]) {
        bytes.fill_with(|| Uuid::new_v4().as_bytes()[0]);
    }

    fn keys(&self, area: Area, prefix: &str) -> Vec<String> {
        let is_wanted = |key: &&String| area == Area::Local && key.starts_with(prefix);
        self.0.borrow().keys().filter(is_wanted).cloned().collect()
    }

    fn read(&self, area: Area, key: &str) -> Option<String> {
        self.0
            .borrow()
            .get(key)
            .filter(|_| area == Area::Local)
            .cloned()
    }

    fn write(&self, _: Area, key: &str, text: &str) -> bool {
        self.0.borrow_mut().insert(key.into(), text.into());
        true
    }

    fn remove(&self, area: Area, key: &str) {
        if area == Area::Local {
            self.0.borrow_mut().remove(key);
        }
    }
}
