//! The data channels. matchbox runs them in a program of its own, `bin/mesh`, which mesh.js fetches.

use std::future::poll_fn;
use std::task::Poll;

use noughts::endpoint::{ChannelEvent, ChannelId, ChannelOrder, Input};
use noughts::formats::{append, take};
use wasm_bindgen::prelude::*;

use super::queue::post;

#[wasm_bindgen(js_namespace = noughtsMesh)]
extern "C" {
    #[wasm_bindgen(js_name = listen)]
    fn on_event(listener: JsValue);
    #[wasm_bindgen(js_name = order)]
    fn pass_on(id: u32, order: &[u8], opens: bool);
}

pub fn listen() {
    let listener = |id, event: Vec<u8>| {
        let event = take(&mut &event[..]).unwrap_or(ChannelEvent::Closed);
        post(Input::Channel(ChannelId(id), event));
    };
    on_event(Closure::<dyn Fn(u32, Vec<u8>)>::new(listener).into_js_value());
}

pub fn order(id: ChannelId, order: ChannelOrder) {
    let opens = matches!(order, ChannelOrder::Open(_));
    pass_on(id.0, &append(Vec::new(), &order), opens);
}

/// Gives matchbox a turn, within this browser task, to put the frames sent so far on the wire.
pub async fn flush() {
    let mut has_waited = false;
    poll_fn(|context| {
        if std::mem::replace(&mut has_waited, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}
