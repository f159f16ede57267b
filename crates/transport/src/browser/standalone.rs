//! The [`Platform`] of a page that has everything in one download.

use js_sys::Function;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Url, WebSocket};

use super::driver::Sender;
use super::js::{field, meta};
use super::platform::Platform;
use crate::io::{ChannelId, ChannelOrder};

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen(module = "/src/browser/mesh/rtc_guard.js")]
extern "C" {
    #[wasm_bindgen(js_name = guardRtc)]
    fn guard_rtc() -> Function;
}

#[wasm_bindgen]
extern "C" {
    fn fetch(url: &str, options: &JsValue) -> js_sys::Promise;
}

pub struct Standalone(Box<dyn FnMut(ChannelId, ChannelOrder)>);

impl Standalone {
    #[cfg(target_arch = "wasm32")]
    pub fn new<Local: 'static>(sender: Sender<Local>) -> Standalone {
        let report = move |id, event| sender.send(crate::Input::Channel(id, event));
        let mut mesh = super::mesh::Mesh::start(guard_rtc(), report);
        Standalone(Box::new(move |id, order| mesh.obey(id, order)))
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn new<Local>(_: Sender<Local>) -> Standalone {
        panic!("a room needs a browser")
    }
}

/// Beside the page, unless `<meta name="noughts-signal">` names another server.
fn url_of(topic: &str) -> Option<String> {
    let base = meta("noughts-signal").unwrap_or_else(|| "signal".into());
    let path = format!("{}/{topic}", base.trim_end_matches('/'));
    let page = web_sys::window()?.location().href().ok()?;
    Some(Url::new_with_base(&path, &page).ok()?.href())
}

/// `url` with one scheme in place of another, keeping any final `s`.
fn with_scheme(url: &str, from: &str, to: &str) -> String {
    url.strip_prefix(from)
        .map_or(url.to_owned(), |rest| format!("{to}{rest}"))
}

impl Platform for Standalone {
    fn connect(&self, topic: &str, on_message: &JsValue) -> Option<WebSocket> {
        // The query asks our server who is there already. A stock one ignores it.
        let url = with_scheme(&url_of(topic)?, "http", "ws") + "?present";
        let socket = WebSocket::new(&url).ok()?;
        socket.set_onmessage(Some(on_message.unchecked_ref()));
        Some(socket)
    }

    fn probe(&self, topic: &str, on_answer: &JsValue) {
        let url = with_scheme(&url_of(topic).unwrap_or_default(), "ws", "http");
        let options = js_sys::JSON::parse(r#"{"mode": "no-cors", "cache": "no-store"}"#);
        let answer = JsFuture::from(fetch(&url, &options.unwrap_or_default()));
        let on_answer: Function = on_answer.clone().unchecked_into();
        spawn_local(async move {
            let status = answer
                .await
                .ok()
                .and_then(|it| field(&it, "status").as_f64());
            _ = on_answer.call1(&JsValue::NULL, &status.is_some_and(|it| it < 500.0).into());
        });
    }

    fn order(&mut self, id: ChannelId, order: ChannelOrder) {
        (self.0)(id, order);
    }
}
