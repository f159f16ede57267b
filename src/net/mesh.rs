//! One matchbox socket for the life of the page, on a [`Signaller`] of our own.
//!
//! matchbox never sees the server. It would stop for good when the WebSocket closed, end a
//! working channel on `PeerLeft`, and panic on a second handshake with one peer. So it is handed
//! only handshakes, each with a peer id that it has never seen before.

use std::cell::Cell;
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
use uuid::Uuid;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::browser::meta;
use super::{Event, post};

#[wasm_bindgen]
extern "C" {
    /// Defined in `rtc_guard.js`.
    type StandIn;
    #[wasm_bindgen(catch, js_name = noughtsPrepare)]
    fn prepare(stun_urls: &str) -> Result<StandIn, JsValue>;
    #[wasm_bindgen(method)]
    fn close(this: &StandIn);
}

/// The id by which matchbox knows one handshake and the channel that comes of it.
pub type Alias = PeerId;

pub enum MeshEvent {
    /// To be passed to the other end.
    Signal(PeerSignal),
    Opened,
    Closed,
    Frame(Packet),
}

/// A WebRTC connection, closed when dropped.
pub struct Connection {
    pub alias: Alias,
    stand_in: StandIn,
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.stand_in.close();
    }
}

pub struct Mesh {
    signals: UnboundedSender<PeerEvent>,
    frames: UnboundedSender<(PeerId, Packet)>,
    stun_urls: String,
    aliases: Cell<u64>,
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
                post(Event::Mesh(alias, MeshEvent::Frame(frame)));
            }
        });
        spawn_local(async move {
            while let Some((alias, state)) = socket.next().await {
                let event = match state {
                    PeerState::Connected => MeshEvent::Opened,
                    PeerState::Disconnected => MeshEvent::Closed,
                };
                post(Event::Mesh(alias, event));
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
            aliases: Cell::new(0),
        }
    }

    /// Starts a handshake, by answering `offer` or else by making one. `None` without WebRTC.
    pub fn connect(&self, offer: Option<PeerSignal>) -> Option<Connection> {
        let stand_in = prepare(&self.stun_urls).ok()?;
        self.aliases.set(self.aliases.get() + 1);
        let alias = PeerId(Uuid::from_u64_pair(0, self.aliases.get()));
        match offer {
            Some(offer) => self.signal(alias, offer),
            None => drop(self.signals.unbounded_send(PeerEvent::NewPeer(alias))),
        }
        Some(Connection { alias, stand_in })
    }

    pub fn signal(&self, sender: Alias, data: PeerSignal) {
        let _ = self
            .signals
            .unbounded_send(PeerEvent::Signal { sender, data });
    }

    pub fn send(&self, to: Alias, frame: Vec<u8>) {
        let _ = self.frames.unbounded_send((to, frame.into()));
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
            post(Event::Mesh(receiver, MeshEvent::Signal(data)));
        }
        Ok(())
    }

    async fn next_message(&mut self) -> Result<PeerEvent, SignalingError> {
        self.0.next().await.ok_or(SignalingError::StreamExhausted)
    }
}
