//! How this page reaches the network. To start sooner, `early.js` dials before the wasm has come, and
//! WebRTC is a program of its own, `bin/mesh`, which `mesh.js` fetches afterwards.

use noughts_core::formats::{append, take};
use noughts_core::session::Local;
use noughts_transport::browser::{Platform, Sender};
use noughts_transport::{ChannelEvent, ChannelId, ChannelOrder, Input};
use wasm_bindgen::prelude::*;
use web_sys::WebSocket;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_name = noughtsConnect)]
    pub fn connect(topic: &str, on_message: &JsValue) -> Result<WebSocket, JsValue>;
    #[wasm_bindgen(js_name = noughtsProbe)]
    fn probe(topic: &str, on_answer: &JsValue);
    #[wasm_bindgen(js_namespace = noughtsMesh)]
    fn listen(listener: JsValue);
    #[wasm_bindgen(js_namespace = noughtsMesh)]
    fn order(id: u32, order: &[u8], opens: bool);
}

pub struct Scripts;

impl Scripts {
    pub fn new(sender: Sender<Local>) -> Scripts {
        let listener = move |id, event: Vec<u8>| {
            let event = take(&mut &event[..]).unwrap_or(ChannelEvent::Closed);
            sender.send(Input::Channel(ChannelId(id), event));
        };
        listen(Closure::<dyn Fn(u32, Vec<u8>)>::new(listener).into_js_value());
        Scripts
    }
}

impl Platform for Scripts {
    fn connect(&self, topic: &str, on_message: &JsValue) -> Option<WebSocket> {
        connect(topic, on_message).ok()
    }

    fn probe(&self, topic: &str, on_answer: &JsValue) {
        probe(topic, on_answer);
    }

    fn order(&mut self, id: ChannelId, what: ChannelOrder) {
        let opens = matches!(what, ChannelOrder::Open(_));
        order(id.0, &append(Vec::new(), &what), opens);
    }
}
