//! What differs between a page in one download and a page in several.

use wasm_bindgen::JsValue;
use web_sys::WebSocket;

use crate::io::{ChannelId, ChannelOrder};

/// How a page reaches the server and makes data channels.
pub trait Platform: 'static {
    /// Opens a socket to a room's topic, with `on_message` as its handler.
    fn connect(&self, topic: &str, on_message: &JsValue) -> Option<WebSocket>;

    /// Asks over plain HTTP whether the server is up, and calls `on_answer` with a boolean.
    fn probe(&self, topic: &str, on_answer: &JsValue);

    /// What comes of it is sent back as [`Input::Channel`](crate::Input::Channel).
    fn order(&mut self, id: ChannelId, order: ChannelOrder);
}
