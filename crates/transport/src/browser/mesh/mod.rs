//! WebRTC: one matchbox socket for the life of the page.

mod signaller;

use std::sync::{Arc, Mutex};

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedSender, unbounded};
use js_sys::Function;
use matchbox_socket::{Packet, PeerEvent, PeerId, PeerState, RtcIceServerConfig, WebRtcSocket};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::io::{ChannelEvent, ChannelId, ChannelOrder, Handshake};
use signaller::{Builder, Reports, alias, received};

#[wasm_bindgen]
extern "C" {
    /// Defined in `rtc_guard.js`.
    type StandIn;
    #[wasm_bindgen(method)]
    fn close(this: &StandIn);
}

/// A page's data channels.
pub struct Mesh {
    prepare: Function,
    reports: Reports,
    signals: UnboundedSender<PeerEvent>,
    frames: UnboundedSender<(PeerId, Packet)>,
    connections: Vec<(PeerId, StandIn)>,
}

impl Mesh {
    /// `prepare` is what `guardRtc` in this crate's `rtc_guard.js` returns.
    pub fn start(prepare: Function, report: impl Fn(ChannelId, ChannelEvent) + 'static) -> Mesh {
        let (reports, events) = unbounded();
        let reports = Reports(reports);
        spawn_local(events.for_each(move |(id, event)| {
            report(id, event);
            std::future::ready(())
        }));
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
            .signaller_builder(Arc::new(Builder(Mutex::new(Some(inbox)), reports.clone())))
            .build();
        let channel = socket.take_channel(0).ok();
        let (frames, mut incoming) = channel.expect("it was added just above").split();
        let (frame_reports, state_reports) = (reports.clone(), reports.clone());
        spawn_local(async move { drop(message_loop.await) });
        spawn_local(async move {
            while let Some((alias, frame)) = incoming.next().await {
                frame_reports.send(alias, ChannelEvent::Frame(frame.into()));
            }
        });
        spawn_local(async move {
            while let Some((alias, state)) = socket.next().await {
                let event = match state {
                    PeerState::Connected => ChannelEvent::Opened,
                    PeerState::Disconnected => ChannelEvent::Closed,
                };
                state_reports.send(alias, event);
            }
        });
        Mesh {
            prepare,
            reports,
            signals,
            frames,
            connections: Vec::new(),
        }
    }

    pub fn obey(&mut self, id: ChannelId, order: ChannelOrder) {
        let peer = alias(id);
        match order {
            ChannelOrder::Open(offer) => self.open(peer, offer),
            ChannelOrder::Handshake(step) => _ = self.signals.unbounded_send(received(peer, step)),
            ChannelOrder::Frame(frame) => _ = self.frames.unbounded_send((peer, frame.into())),
            ChannelOrder::Close => self.close(peer),
        }
    }

    fn open(&mut self, peer: PeerId, offer: Option<Handshake>) {
        let Ok(stand_in) = self.prepare.call0(&JsValue::NULL) else {
            return self.reports.send(peer, ChannelEvent::Closed);
        };
        self.connections.push((peer, stand_in.unchecked_into()));
        let event = offer.map_or(PeerEvent::NewPeer(peer), |offer| received(peer, offer));
        _ = self.signals.unbounded_send(event);
    }

    fn close(&mut self, peer: PeerId) {
        if let Some(index) = self.connections.iter().position(|(its, _)| *its == peer) {
            self.connections.remove(index).1.close();
        }
    }
}
