//! The WebSocket to the server: matchbox's signalling protocol, kept connected.
//!
//! The server passes any JSON from one peer to another, so game packets and the heartbeat ride on
//! it as extra kinds of signal, and an unmodified `matchbox_server` will do.

use std::cell::Cell;

use js_sys::JSON;
use matchbox_socket::PeerSignal;
use noughts::identity::Address;
use noughts::room::Millis;
use noughts::transport::{Dial, Dialler};
use uuid::Uuid;
use wasm_bindgen::prelude::*;
use web_sys::WebSocket;

use super::browser::{Handler, field, from_base64, handler, random, to_base64};
use super::{Event, post};

/// Close codes with which the server gives a reason meant for the player.
const REFUSALS: std::ops::Range<f64> = 4000.0..5000.0;

#[wasm_bindgen]
extern "C" {
    /// Defined in `early.js`.
    #[wasm_bindgen(catch, js_name = noughtsConnect)]
    fn connect(room: &str, on_message: &JsValue) -> Result<WebSocket, JsValue>;
}

pub enum SocketEvent {
    Text(String),
    Closed { refusal: Option<String> },
}

/// What the server, or a peer through it, has said.
pub enum News {
    /// The server is there.
    Answered,
    /// The socket is gone, and with it this page's address.
    Lost,
    /// Sent only to those who were there before the newcomer.
    Arrived(Address),
    Departed(Address),
    Packet(Address, Vec<u8>),
    /// Part of the WebRTC handshake with this number.
    Handshake(Address, u32, PeerSignal),
}

struct Socket {
    serial: u32,
    inner: WebSocket,
    _handlers: [Handler; 2],
}

impl Socket {
    fn open(room: &str) -> Option<Socket> {
        thread_local!(static SERIAL: Cell<u32> = const { Cell::new(0) });
        let serial = SERIAL.replace(SERIAL.get() + 1);
        let on_message = handler(Box::new(move |event| {
            let text = field(&event, "data").as_string().unwrap_or_default();
            post(Event::Socket(serial, SocketEvent::Text(text)));
        }));
        let on_close = handler(Box::new(move |event| {
            let code = field(&event, "code").as_f64().unwrap_or_default();
            let reason = field(&event, "reason").as_string();
            let refusal = reason.filter(|reason| REFUSALS.contains(&code) && !reason.is_empty());
            post(Event::Socket(serial, SocketEvent::Closed { refusal }));
        }));
        let inner = connect(room, on_message.as_ref()).ok()?;
        inner.set_onclose(Some(on_close.as_ref().unchecked_ref()));
        Some(Socket {
            serial,
            inner,
            _handlers: [on_message, on_close],
        })
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.inner.set_onmessage(None);
        self.inner.set_onclose(None);
        let _ = self.inner.close();
    }
}

#[derive(Default)]
pub struct Signalling {
    pub dialler: Dialler,
    socket: Option<Socket>,
    /// The id that the server gave the current socket.
    pub address: Option<Address>,
    pub refusal: Option<String>,
}

impl Signalling {
    /// Does whatever is due: connecting, testing the socket or giving it up.
    pub fn poll(&mut self, now: Millis, room: &str) -> Option<News> {
        match self.dialler.poll(now)? {
            Dial::Connect => {
                self.socket = Socket::open(room);
                self.socket.is_none().then(|| self.lose(now))
            }
            Dial::Echo(number) => {
                self.signal(self.address?, &["\"Echo\":", &number.to_string()]);
                None
            }
            Dial::GiveUp => Some(self.lose(now)),
        }
    }

    pub fn on_event(&mut self, now: Millis, serial: u32, event: SocketEvent) -> Option<News> {
        self.socket.as_ref().filter(|it| it.serial == serial)?;
        match event {
            SocketEvent::Text(text) => self.read(now, &JSON::parse(&text).ok()?),
            SocketEvent::Closed { refusal } => {
                self.refusal = refusal;
                Some(self.lose(now))
            }
        }
    }

    pub fn relay(&self, to: Address, packet: &[u8]) {
        self.signal(to, &["\"Packet\":\"", &to_base64(packet), "\""]);
    }

    pub fn handshake(&self, to: Address, attempt: u32, signal: &PeerSignal) {
        let (kind, text) = match signal {
            PeerSignal::Offer(text) => ("Offer", text),
            PeerSignal::Answer(text) => ("Answer", text),
            PeerSignal::IceCandidate(text) => ("IceCandidate", text),
        };
        if let Ok(quoted) = JSON::stringify(&text.into()).map(String::from) {
            let attempt = attempt.to_string();
            self.signal(to, &["\"Attempt\":", &attempt, ",\"", kind, "\":", &quoted]);
        }
    }

    /// `fields` are the pieces of the inside of a JSON object.
    fn signal(&self, to: Address, fields: &[&str]) {
        let Some(socket) = &self.socket else { return };
        let mut buffer = Uuid::encode_buffer();
        let receiver = Uuid::from_bytes(to.0)
            .hyphenated()
            .encode_lower(&mut buffer);
        let text = [
            "{\"Signal\":{\"receiver\":\"",
            receiver,
            "\",\"data\":{",
            &fields.concat(),
            "}}}",
        ];
        // Sending on a closing socket logs an error. Its close event is on the way.
        if socket.inner.ready_state() == WebSocket::OPEN {
            let _ = socket.inner.send_with_str(&text.concat());
        }
    }

    fn read(&mut self, now: Millis, event: &JsValue) -> Option<News> {
        self.dialler.heard(now);
        let Some(own) = self.address else {
            self.address = Some(address(event, "IdAssigned")?);
            self.refusal = None;
            self.dialler.connected(now);
            return Some(News::Answered);
        };
        let signal = field(event, "Signal");
        let Some(sender) = address(&signal, "sender") else {
            let arrived = address(event, "NewPeer").map(News::Arrived);
            return arrived.or_else(|| address(event, "PeerLeft").map(News::Departed));
        };
        let data = field(&signal, "data");
        let text = |name| field(&data, name).as_string();
        let number = |name| field(&data, name).as_f64().map(|number| number as u32);
        if sender == own {
            let is_latest = self.dialler.echoed(now, number("Echo")?);
            return is_latest.then_some(News::Answered);
        }
        if let Some(packet) = text("Packet") {
            return Some(News::Packet(sender, from_base64(&packet)?));
        }
        let signal = (text("Offer").map(PeerSignal::Offer))
            .or_else(|| text("Answer").map(PeerSignal::Answer))
            .or_else(|| text("IceCandidate").map(PeerSignal::IceCandidate))?;
        Some(News::Handshake(sender, number("Attempt")?, signal))
    }

    fn lose(&mut self, now: Millis) -> News {
        (self.socket, self.address) = (None, None);
        let [jitter] = random();
        self.dialler.lost(now, jitter);
        News::Lost
    }
}

fn address(object: &JsValue, name: &str) -> Option<Address> {
    let id = Uuid::try_parse(&field(object, name).as_string()?).ok()?;
    Some(Address(id.into_bytes()))
}
