//! WebRTC: one matchbox socket for the life of the page. A game starts on the relay, so this is a
//! download of its own, which follows the first state. `net/mesh.rs` is the page's side.
#![cfg(target_arch = "wasm32")]

mod signaller;

use std::sync::{Arc, Mutex};

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedSender, unbounded};
use matchbox_socket::{Packet, PeerEvent, PeerId, PeerState, RtcIceServerConfig, WebRtcSocket};
use noughts::endpoint::{ChannelEvent, ChannelId, ChannelOrder, Handshake};
use noughts::formats::take;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use signaller::{Builder, alias, received, report};

#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();

#[wasm_bindgen]
extern "C" {
    /// Defined in `rtc_guard.js`.
    type StandIn;
    #[wasm_bindgen(catch, js_name = noughtsPrepare)]
    fn prepare() -> Result<StandIn, JsValue>;
    #[wasm_bindgen(method)]
    fn close(this: &StandIn);
}

#[wasm_bindgen]
pub struct Mesh {
    signals: UnboundedSender<PeerEvent>,
    frames: UnboundedSender<(PeerId, Packet)>,
    connections: Vec<(PeerId, StandIn)>,
}

#[wasm_bindgen]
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
        Mesh {
            signals,
            frames,
            connections: Vec::new(),
        }
    }

    /// Takes a [`ChannelOrder`] in postcard.
    pub fn obey(&mut self, id: u32, mut order: &[u8]) {
        let peer = alias(ChannelId(id));
        match take(&mut order) {
            Some(ChannelOrder::Open(offer)) => self.open(peer, offer),
            Some(ChannelOrder::Handshake(step)) => {
                _ = self.signals.unbounded_send(received(peer, step));
            }
            Some(ChannelOrder::Frame(frame)) => {
                _ = self.frames.unbounded_send((peer, frame.into()))
            }
            Some(ChannelOrder::Close) => self.close(peer),
            None => {}
        }
    }

    fn open(&mut self, peer: PeerId, offer: Option<Handshake>) {
        let Ok(stand_in) = prepare() else {
            return report(peer, ChannelEvent::Closed);
        };
        self.connections.push((peer, stand_in));
        let event = offer.map_or(PeerEvent::NewPeer(peer), |offer| received(peer, offer));
        _ = self.signals.unbounded_send(event);
    }

    fn close(&mut self, peer: PeerId) {
        if let Some(index) = self.connections.iter().position(|(its, _)| *its == peer) {
            self.connections.remove(index).1.close();
        }
    }
}

fn main() {}
