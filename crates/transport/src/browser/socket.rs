//! The WebSocket to the server, which speaks matchbox's signalling protocol.
//!
//! The server passes any JSON from one peer to another, so every kind of signal rides on it as
//! sealed text, and an unmodified `matchbox_server` will do.

use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};
use js_sys::{Array, JSON};
use noughts_authority::Address;
use uuid::Uuid;
use wasm_bindgen::prelude::*;
use web_sys::WebSocket;

use super::js::{Handler, field, random};
use super::platform::Platform;
use crate::io::{Signal, SocketEvent};
use crate::seal::Seal;

/// Close codes with which the server gives a reason meant for the player.
const REFUSALS: std::ops::Range<f64> = 4000.0..5000.0;

pub enum Heard {
    Text(String),
    Event(SocketEvent),
}

/// Is given whatever is heard, with the serial number of the socket that it came from.
type Report = Rc<dyn Fn(u32, Heard)>;

pub struct Socket {
    report: Report,
    serial: u32,
    open: Option<(WebSocket, [Handler; 2])>,
    /// What the server calls the open one.
    address: Option<Address>,
    seal: Option<Seal>,
}

impl Socket {
    pub fn new(report: Report) -> Socket {
        Socket {
            report,
            serial: 0,
            open: None,
            address: None,
            seal: None,
        }
    }

    /// `None` if it means nothing, or came from a socket that has been dropped.
    pub fn understand(&mut self, serial: u32, heard: Heard) -> Option<SocketEvent> {
        match heard {
            _ if serial != self.serial => None,
            Heard::Event(event) => Some(event),
            Heard::Text(text) => self.read(&JSON::parse(&text).ok()?),
        }
    }

    /// Hangs up, and returns how to report the events of the next socket.
    fn start_afresh(&mut self) -> impl Fn(Heard) + Clone + use<> {
        self.hang_up();
        let (report, serial) = (self.report.clone(), self.serial);
        move |event| report(serial, event)
    }

    pub fn dial(&mut self, platform: &impl Platform, room: &str) {
        let report = self.start_afresh();
        if self.seal.as_ref().is_none_or(|it| it.room() != room) {
            self.seal = Some(Seal::new(room, random()));
        }
        let (heard, closed) = (report.clone(), report.clone());
        let on_message = Handler::new(move |event| {
            heard(Heard::Text(
                field(&event, "data").as_string().unwrap_or_default(),
            ))
        });
        let on_close = Handler::new(move |event| {
            let code = field(&event, "code").as_f64().unwrap_or_default();
            let reason = field(&event, "reason").as_string();
            let refusal = reason.filter(|reason| REFUSALS.contains(&code) && !reason.is_empty());
            closed(Heard::Event(SocketEvent::Closed(refusal)));
        });
        let Some(socket) = platform.connect(&Seal::topic(room), on_message.as_ref()) else {
            return report(Heard::Event(SocketEvent::Closed(None)));
        };
        socket.set_onclose(Some(on_close.as_ref().unchecked_ref()));
        self.open = Some((socket, [on_message, on_close]));
    }

    pub fn probe(&mut self, platform: &impl Platform, room: &str) {
        let report = self.start_afresh();
        let on_answer =
            move |is_up: JsValue| report(Heard::Event(SocketEvent::Probed(is_up.is_truthy())));
        platform.probe(&Seal::topic(room), &Closure::once_into_js(on_answer));
    }

    pub fn hang_up(&mut self) {
        (self.serial, self.address) = (self.serial + 1, None);
        if let Some((socket, _handlers)) = self.open.take() {
            socket.set_onmessage(None);
            socket.set_onclose(None);
            let _ = socket.close();
        }
    }

    pub fn send(&mut self, to: Address, signal: &Signal) -> Option<()> {
        // Sending on a closing socket logs an error. Its close event is on the way.
        let is_open = |(socket, _): &&(WebSocket, _)| socket.ready_state() == WebSocket::OPEN;
        let (socket, _) = self.open.as_ref().filter(is_open)?;
        let sealed = self.seal.as_mut()?.seal(self.address?, to, signal)?;
        let (receiver, data) = (Uuid::from_bytes(to.0), BASE64_STANDARD.encode(sealed));
        let text = format!(r#"{{"Signal":{{"receiver":"{receiver}","data":"{data}"}}}}"#);
        socket.send_with_str(&text).ok()
    }

    fn read(&mut self, event: &JsValue) -> Option<SocketEvent> {
        let (signal, about) = (field(event, "Signal"), |name| address(&field(event, name)));
        if let Some(sender) = address(&field(&signal, "sender")) {
            let sealed = BASE64_STANDARD.decode(field(&signal, "data").as_string()?);
            let signal = (self.seal.as_mut()?).open(sender, self.address?, &sealed.ok()?)?;
            Some(SocketEvent::Signal(sender, signal))
        } else if let Some(present) = field(event, "Present").dyn_ref::<Array>() {
            let addresses = present.iter().filter_map(|it| address(&it));
            Some(SocketEvent::Present(addresses.collect()))
        } else if let Some(own) = about("IdAssigned") {
            Some(SocketEvent::Assigned(*self.address.get_or_insert(own)))
        } else {
            (about("NewPeer").map(SocketEvent::Arrived))
                .or_else(|| about("PeerLeft").map(SocketEvent::Departed))
        }
    }
}

fn address(id: &JsValue) -> Option<Address> {
    Some(Address(
        Uuid::try_parse(&id.as_string()?).ok()?.into_bytes(),
    ))
}
