//! What matchbox is given in place of the server.
//!
//! With the real one it would stop for good when the WebSocket closed, end a working channel on
//! `PeerLeft`, and panic on a second handshake with one peer. So it is handed only handshakes, each
//! with a peer id that it has never seen before.

use std::sync::Mutex;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender};
use matchbox_socket::async_trait::async_trait;
use matchbox_socket::{
    PeerEvent, PeerId, PeerRequest, PeerSignal, SignalingError, Signaller, SignallerBuilder,
};
use uuid::Uuid;

use crate::io::{ChannelEvent, ChannelId, Handshake};

/// The peer id by which matchbox knows a channel.
pub fn alias(id: ChannelId) -> PeerId {
    PeerId(Uuid::from_u64_pair(0, id.0.into()))
}

/// Where everything that happens on a channel goes.
#[derive(Clone)]
pub struct Reports(pub UnboundedSender<(ChannelId, ChannelEvent)>);

impl Reports {
    pub fn send(&self, alias: PeerId, event: ChannelEvent) {
        _ = self
            .0
            .unbounded_send((ChannelId(alias.0.as_u64_pair().1 as u32), event));
    }
}

/// A step of a handshake from the other end, as if the server had passed it on.
pub fn received(sender: PeerId, step: Handshake) -> PeerEvent {
    let data = match step {
        Handshake::Offer(text) => PeerSignal::Offer(text),
        Handshake::Answer(text) => PeerSignal::Answer(text),
        Handshake::IceCandidate(text) => PeerSignal::IceCandidate(text),
    };
    PeerEvent::Signal { sender, data }
}

pub struct Builder(pub Mutex<Option<UnboundedReceiver<PeerEvent>>>, pub Reports);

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
        Ok(Box::new(Bridge(inbox, self.1.clone())))
    }
}

/// Joins matchbox to the page, and so to whichever WebSocket is open at the time.
struct Bridge(UnboundedReceiver<PeerEvent>, Reports);

#[async_trait(?Send)]
impl Signaller for Bridge {
    async fn send(&mut self, request: PeerRequest) -> Result<(), SignalingError> {
        if let PeerRequest::Signal { receiver, data } = request {
            let step = match data {
                PeerSignal::Offer(text) => Handshake::Offer(text),
                PeerSignal::Answer(text) => Handshake::Answer(text),
                PeerSignal::IceCandidate(text) => Handshake::IceCandidate(text),
            };
            self.1.send(receiver, ChannelEvent::Handshake(step));
        }
        Ok(())
    }

    async fn next_message(&mut self) -> Result<PeerEvent, SignalingError> {
        self.0.next().await.ok_or(SignalingError::StreamExhausted)
    }
}
