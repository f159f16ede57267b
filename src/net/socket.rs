//! The WebSocket to the server, which speaks matchbox's signalling protocol.
//!
//! The server passes any JSON from one peer to another, so game packets and the heartbeat ride on
//! it as extra kinds of signal, and an unmodified `matchbox_server` will do.

use js_sys::{Array, JSON};
use noughts::endpoint::{Handshake, Signal, SocketEvent};
use noughts::identity::Address;
use uuid::Uuid;
use wasm_bindgen::prelude::*;
use web_sys::WebSocket;

use super::browser::{Handler, field, from_base64, handler, to_base64};
use super::queue::{Event, post_event};

/// Close codes with which the server gives a reason meant for the player.
const REFUSALS: std::ops::Range<f64> = 4000.0..5000.0;

#[wasm_bindgen]
extern "C" {
    /// Defined in `early.js`.
    #[wasm_bindgen(catch, js_name = noughtsConnect)]
    fn connect(room: &str, on_message: &JsValue) -> Result<WebSocket, JsValue>;
    #[wasm_bindgen(js_name = noughtsProbe)]
    fn probe(room: &str, on_answer: &JsValue);
}

#[derive(Default)]
pub struct Socket {
    serial: u32,
    open: Option<(WebSocket, [Handler; 2])>,
}

impl Socket {
    /// Whether events with this serial number are still wanted.
    pub fn is(&self, serial: u32) -> bool {
        self.serial == serial
    }

    pub fn dial(&mut self, room: &str) {
        self.hang_up();
        let serial = self.serial;
        let report = move |event| post_event(Event::Socket(serial, event));
        let on_message = handler(Box::new(move |event| {
            read(&field(&event, "data")).map(report);
        }));
        let on_close = handler(Box::new(move |event| {
            let code = field(&event, "code").as_f64().unwrap_or_default();
            let reason = field(&event, "reason").as_string();
            let refusal = reason.filter(|reason| REFUSALS.contains(&code) && !reason.is_empty());
            report(SocketEvent::Closed(refusal));
        }));
        let Ok(socket) = connect(room, on_message.as_ref()) else {
            return report(SocketEvent::Closed(None));
        };
        socket.set_onclose(Some(on_close.as_ref().unchecked_ref()));
        self.open = Some((socket, [on_message, on_close]));
    }

    pub fn probe(&mut self, room: &str) {
        self.hang_up();
        let serial = self.serial;
        let report = move |is_up: JsValue| {
            post_event(Event::Socket(
                serial,
                SocketEvent::Probed(is_up.is_truthy()),
            ))
        };
        probe(room, &Closure::once_into_js(report));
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
        let mut buffer = Uuid::encode_buffer();
        let receiver = Uuid::from_bytes(to.0)
            .hyphenated()
            .encode_lower(&mut buffer);
        let text = [
            "{\"Signal\":{\"receiver\":\"",
            receiver,
            "\",\"data\":{",
            &fields(signal),
            "}}}",
        ];
        let _ = socket.send_with_str(&text.concat());
    }
}

/// The inside of a JSON object. Written by hand, which keeps serde_json out of the download.
fn fields(signal: &Signal) -> String {
    match signal {
        Signal::Packet(packet) => ["\"Packet\":\"", &to_base64(packet), "\""].concat(),
        Signal::Echo(number) => ["\"Echo\":", &number.to_string()].concat(),
        Signal::Handshake(attempt, step) => {
            let (kind, text) = match step {
                Handshake::Offer(text) => ("Offer", text),
                Handshake::Answer(text) => ("Answer", text),
                Handshake::IceCandidate(text) => ("IceCandidate", text),
            };
            let quoted = JSON::stringify(&text.into())
                .map(String::from)
                .unwrap_or_default();
            [
                "\"Attempt\":",
                &attempt.to_string(),
                ",\"",
                kind,
                "\":",
                &quoted,
            ]
            .concat()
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
        Signal::Packet(from_base64(&packet)?)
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
