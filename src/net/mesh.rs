//! One matchbox socket for the life of the page, on a [`Signaller`] of our own.
//!
//! matchbox never sees the server. It would stop for good when the WebSocket closed, end a
//! working channel on `PeerLeft`, and panic on a second handshake with one peer. So it is handed
//! only handshakes, each with a peer id that it has never seen before.

use std::future::poll_fn;
use std::sync::{Arc, Mutex};
use std::task::Poll;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use matchbox_socket::async_trait::async_trait;
use matchbox_socket::{
    Packet, PeerEvent, PeerId, PeerRequest, PeerSignal, PeerState, RtcIceServerConfig,
    SignalingError, Signaller, SignallerBuilder, WebRtcSocket,
};
use noughts::endpoint::{ChannelEvent, ChannelId, Handshake, Input};
use uuid::Uuid;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::browser::meta;
use super::queue::post;

#[wasm_bindgen]
extern "C" {
    /// Defined in `rtc_guard.js`.
    type StandIn;
    #[wasm_bindgen(catch, js_name = noughtsPrepare)]
    fn prepare(stun_urls: &str) -> Result<StandIn, JsValue>;
    #[wasm_bindgen(method)]
    fn close(this: &StandIn);
}

pub struct Mesh {
    signals: UnboundedSender<PeerEvent>,
    frames: UnboundedSender<(PeerId, Packet)>,
    stun_urls: String,
    connections: Vec<(ChannelId, StandIn)>,
}

impl Mesh {
    pub fn start() -> Mesh {
        let (signals, inbox) = unbounded();
        // The default is Google's servers. Ours are set where each connection is prepared.
        let no_servers = RtcIceServerConfig {
            urls: Vec::new(),
            username: None,
            credential: None,
        };
        let (mut socket, message_loop) = WebRtcSocket::builder("")
            .signaling_keep_alive_interval(None)
            .ice_server(no_servers)
            .add_reliable_channel()
            // Last, where the optimiser can see that matchbox's own signaller is unused: 25 KB.
            .signaller_builder(Arc::new(Builder(Mutex::new(Some(inbox)))))
            .build();
        let channel = socket.take_channel(0).ok();
        let (frames, mut incoming) = channel.expect("it was added just above").split();
        spawn_local(async move { drop(message_loop.await) });
        spawn_local(async move {
            while let Some((alias, frame)) = incoming.next().await {
                report(alias, ChannelEvent::Frame(frame.into()));
            }
        });
        spawn_local(async move {
            while let Some((alias, state)) = socket.next().await {
                let event = match state {
                    PeerState::Connected => ChannelEvent::Opened,
                    PeerState::Disconnected => ChannelEvent::Closed,
                };
                report(alias, event);
            }
        });
        let host = web_sys::window().and_then(|window| window.location().hostname().ok());
        let stun_urls = js_sys::JsString::from(meta("noughts-stun").unwrap_or_default());
        Mesh {
            signals,
            frames,
            stun_urls: stun_urls
                .replace("{host}", &host.unwrap_or_default())
                .into(),
            connections: Vec::new(),
        }
    }

    /// Starts a handshake, by answering `offer` or else by making one.
    pub fn open(&mut self, id: ChannelId, offer: Option<Handshake>) {
        let Ok(stand_in) = prepare(&self.stun_urls) else {
            return report(alias(id), ChannelEvent::Closed);
        };
        self.connections.push((id, stand_in));
        match offer {
            Some(offer) => self.signal(id, offer),
            None => drop(self.signals.unbounded_send(PeerEvent::NewPeer(alias(id)))),
        }
    }

    pub fn signal(&self, id: ChannelId, step: Handshake) {
        let data = match step {
            Handshake::Offer(text) => PeerSignal::Offer(text),
            Handshake::Answer(text) => PeerSignal::Answer(text),
            Handshake::IceCandidate(text) => PeerSignal::IceCandidate(text),
        };
        let sender = alias(id);
        let _ = self
            .signals
            .unbounded_send(PeerEvent::Signal { sender, data });
    }

    pub fn send(&self, id: ChannelId, frame: Vec<u8>) {
        let _ = self.frames.unbounded_send((alias(id), frame.into()));
    }

    pub fn close(&mut self, id: ChannelId) {
        if let Some(index) = self.connections.iter().position(|(its, _)| *its == id) {
            self.connections.remove(index).1.close();
        }
    }

    /// Gives matchbox a turn, within this browser task, to put the frames sent so far on the wire.
    pub async fn flush(&self) {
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
}

/// The peer id by which matchbox knows a channel.
fn alias(id: ChannelId) -> PeerId {
    PeerId(Uuid::from_u64_pair(0, id.0.into()))
}

fn report(alias: PeerId, event: ChannelEvent) {
    post(Input::Channel(
        ChannelId(alias.0.as_u64_pair().1 as u32),
        event,
    ));
}

struct Builder(Mutex<Option<UnboundedReceiver<PeerEvent>>>);

impl std::fmt::Debug for Builder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Builder")
    }
}

#[async_trait(?Send)]
impl SignallerBuilder for Builder {
    async fn new_signaller(
        &self,
        _attempts: Option<u16>,
        _room_url: String,
    ) -> Result<Box<dyn Signaller>, SignalingError> {
        let inbox = self.0.lock().ok().and_then(|mut inbox| inbox.take());
        let inbox = inbox.ok_or(SignalingError::StreamExhausted)?;
        Ok(Box::new(Bridge(inbox)))
    }
}

/// Joins matchbox to the event queue, and so to whichever WebSocket is open at the time.
struct Bridge(UnboundedReceiver<PeerEvent>);

#[async_trait(?Send)]
impl Signaller for Bridge {
    async fn send(&mut self, request: PeerRequest) -> Result<(), SignalingError> {
        if let PeerRequest::Signal { receiver, data } = request {
            let step = match data {
                PeerSignal::Offer(text) => Handshake::Offer(text),
                PeerSignal::Answer(text) => Handshake::Answer(text),
                PeerSignal::IceCandidate(text) => Handshake::IceCandidate(text),
            };
            report(receiver, ChannelEvent::Handshake(step));
        }
        Ok(())
    }

    async fn next_message(&mut self) -> Result<PeerEvent, SignalingError> {
        self.0.next().await.ok_or(SignalingError::StreamExhausted)
    }
}
