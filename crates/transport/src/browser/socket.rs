//! The WebSocket to the server, which speaks matchbox's signalling protocol.
//!
//! The server passes any JSON from one peer to another, so game packets and the heartbeat ride on
//! it as extra kinds of signal, and an unmodified `matchbox_server` will do.

use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};
use js_sys::{Array, JSON};
use noughts_authority::Address;
use uuid::Uuid;
use wasm_bindgen::prelude::*;
use web_sys::WebSocket;

use super::js::{Handler, field};
use super::platform::Platform;
use crate::io::{Handshake, Signal, SocketEvent};

/// Close codes with which the server gives a reason meant for the player.
const REFUSALS: std::ops::Range<f64> = 4000.0..5000.0;

/// Is given each event, with the serial number of the socket that it came from.
type Report = Rc<dyn Fn(u32, SocketEvent)>;

pub struct Socket {
    report: Report,
    serial: u32,
    open: Option<(WebSocket, [Handler; 2])>,
}

impl Socket {
    pub fn new(report: Report) -> Socket {
        Socket {
            report,
            serial: 0,
            open: None,
        }
    }

    /// Whether events with this serial number are still wanted.
    pub fn is(&self, serial: u32) -> bool {
        self.serial == serial
    }

    /// Hangs up, and returns how to report the events of the next socket.
    fn start_afresh(&mut self) -> impl Fn(SocketEvent) + Clone + use<> {
        self.hang_up();
        let (report, serial) = (self.report.clone(), self.serial);
        move |event| report(serial, event)
    }

    pub fn dial(&mut self, platform: &impl Platform, room: &str) {
        let report = self.start_afresh();
        let (heard, closed) = (report.clone(), report.clone());
        let on_message = Handler::new(move |event| _ = read(&field(&event, "data")).map(&heard));
        let on_close = Handler::new(move |event| {
            let code = field(&event, "code").as_f64().unwrap_or_default();
            let reason = field(&event, "reason").as_string();
            let refusal = reason.filter(|reason| REFUSALS.contains(&code) && !reason.is_empty());
            closed(SocketEvent::Closed(refusal));
        });
        let Some(socket) = platform.connect(room, on_message.as_ref()) else {
            return report(SocketEvent::Closed(None));
        };
        socket.set_onclose(Some(on_close.as_ref().unchecked_ref()));
        self.open = Some((socket, [on_message, on_close]));
    }

    pub fn probe(&mut self, platform: &impl Platform, room: &str) {
        let report = self.start_afresh();
        let on_answer = move |is_up: JsValue| report(SocketEvent::Probed(is_up.is_truthy()));
        platform.probe(room, &Closure::once_into_js(on_answer));
    }

    pub fn hang_up(&mut self) {
        self.serial += 1;
        if let Some((socket, _handlers)) = self.open.take() {
            socket.set_onmessage(None);
            socket.set_onclose(None);
            let _ = socket.close();
        }
    }

    pub fn send(&self, to: Address, signal: &Signal) {
        // Sending on a closing socket logs an error. Its close event is on the way.
        let is_open = |(socket, _): &&(WebSocket, _)| socket.ready_state() == WebSocket::OPEN;
        let Some((socket, _)) = self.open.as_ref().filter(is_open) else {
            return;
        };
        let (receiver, data) = (Uuid::from_bytes(to.0), fields(signal));
        _ = socket.send_with_str(&format!(
            r#"{{"Signal":{{"receiver":"{receiver}","data":{{{data}}}}}}}"#
        ));
    }
}

/// The inside of a JSON object.
fn fields(signal: &Signal) -> String {
    match signal {
        Signal::Packet(packet) => format!(r#""Packet":"{}""#, BASE64_STANDARD.encode(packet)),
        Signal::Echo(number) => format!(r#""Echo":{number}"#),
        Signal::Handshake(attempt, step) => {
            let (kind, text) = match step {
                Handshake::Offer(text) => ("Offer", text),
                Handshake::Answer(text) => ("Answer", text),
                Handshake::IceCandidate(text) => ("IceCandidate", text),
            };
            let quoted = JSON::stringify(&text.into())
                .map(String::from)
                .unwrap_or_default();
            format!(r#""Attempt":{attempt},"{kind}":{quoted}"#)
        }
    }
}

fn read(text: &JsValue) -> Option<SocketEvent> {
    let event = JSON::parse(&text.as_string()?).ok()?;
    let signal = field(&event, "Signal");
    let Some(sender) = address(&field(&signal, "sender")) else {
        if let Some(present) = field(&event, "Present").dyn_ref::<Array>() {
            return Some(SocketEvent::Present(
                present.iter().filter_map(|it| address(&it)).collect(),
            ));
        }
        let about = |name| address(&field(&event, name));
        return (about("IdAssigned").map(SocketEvent::Assigned))
            .or_else(|| about("NewPeer").map(SocketEvent::Arrived))
            .or_else(|| about("PeerLeft").map(SocketEvent::Departed));
    };
    let data = field(&signal, "data");
    let text = |name| field(&data, name).as_string();
    let number = |name| field(&data, name).as_f64().map(|number| number as u32);
    let signal = if let Some(packet) = text("Packet") {
        Signal::Packet(BASE64_STANDARD.decode(packet).ok()?)
    } else if let Some(number) = number("Echo") {
        Signal::Echo(number)
    } else {
        let step = (text("Offer").map(Handshake::Offer))
            .or_else(|| text("Answer").map(Handshake::Answer))
            .or_else(|| text("IceCandidate").map(Handshake::IceCandidate))?;
        Signal::Handshake(number("Attempt")?, step)
    };
    Some(SocketEvent::Signal(sender, signal))
}

fn address(id: &JsValue) -> Option<Address> {
    Some(Address(
        Uuid::try_parse(&id.as_string()?).ok()?.into_bytes(),
    ))
}
