//! A join code's own socket, which speaks matchbox's protocol. `session::door` says what goes over it.

use base64::prelude::{BASE64_STANDARD, Engine};
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use futures::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use js_sys::{JSON, Reflect};
use noughts_authority::timing::Millis;
use noughts_core::identity::JoinCode;
use noughts_core::session::door::topic;
use wasm_bindgen::prelude::*;
use web_sys::WebSocket;

use super::platform::connect;

/// People are known by the addresses that the server gives them.
pub enum Event {
    Arrived(#[allow(dead_code, reason = "only a group's page answers")] String),
    Note(String, Vec<u8>),
    /// With the server's reason, if it gave one.
    Closed(Option<String>),
    Silence,
}

pub struct Line {
    socket: WebSocket,
    events: UnboundedReceiver<Event>,
    _handler: Closure<dyn Fn(JsValue)>,
}

impl Line {
    pub fn open(code: JoinCode) -> Option<Line> {
        let (sender, events) = unbounded();
        let handler =
            Closure::new(move |event| drop(read(&event).map(|it| sender.unbounded_send(it))));
        let socket = connect(&topic(code), handler.as_ref()).ok()?;
        socket.set_onclose(Some(handler.as_ref().unchecked_ref()));
        Some(Line {
            socket,
            events,
            _handler: handler,
        })
    }

    pub async fn next(&mut self, patience: Millis) -> Event {
        match select(self.events.next(), TimeoutFuture::new(patience as u32)).await {
            Either::Left((Some(event), _)) => event,
            _ => Event::Silence,
        }
    }

    pub fn send(&self, to: &str, note: &[u8]) {
        let data = BASE64_STANDARD.encode(note);
        self.say(&format!(
            r#"{{"Signal":{{"receiver":"{to}","data":"{data}"}}}}"#
        ));
    }

    pub fn say(&self, message: &str) {
        if self.socket.ready_state() == WebSocket::OPEN {
            _ = self.socket.send_with_str(message);
        }
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.socket.set_onmessage(None);
        self.socket.set_onclose(None);
        _ = self.socket.close();
    }
}

fn read(event: &JsValue) -> Option<Event> {
    let field = |of: &JsValue, name: &str| Reflect::get(of, &name.into()).unwrap_or_default();
    if let Some(reason) = field(event, "reason").as_string() {
        return Some(Event::Closed(Some(reason).filter(|it| !it.is_empty())));
    }
    let message = JSON::parse(&field(event, "data").as_string()?).ok()?;
    if let Some(address) = field(&message, "NewPeer").as_string() {
        return Some(Event::Arrived(address));
    }
    let signal = field(&message, "Signal");
    let note = BASE64_STANDARD
        .decode(field(&signal, "data").as_string()?)
        .ok()?;
    Some(Event::Note(field(&signal, "sender").as_string()?, note))
}
