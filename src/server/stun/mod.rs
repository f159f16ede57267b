//! Tells a browser which address its packets come from, so that WebRTC needs no third party.

mod binding;

use std::io::{self, IoSliceMut};
use std::net::SocketAddr;
use std::sync::Arc;

use quinn_udp::{RecvMeta, Transmit, UdpSocketState};
use tokio::io::Interest;
use tokio::net::UdpSocket;

use super::sockets;
use super::state::Server;
use binding::response_to;

/// The system may hand over a run of datagrams from one sender together.
const BATCH_BYTES: usize = 64 * 1024;

pub struct Responder {
    socket: UdpSocket,
    /// Learns which of the host's addresses a datagram was sent to, and answers from that one.
    /// A NAT would drop an answer from any other.
    addressing: UdpSocketState,
}

impl Responder {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = sockets::udp(address)?;
        let addressing = UdpSocketState::new((&socket).into())?;
        Ok(Self { socket, addressing })
    }

    /// Answers binding requests for as long as the server runs.
    pub async fn run(self, server: Arc<Server>) {
        let mut batch = vec![0; BATCH_BYTES];
        loop {
            // An error concerns one datagram, and its sender will try again.
            let Ok(received) = self.receive(&mut batch).await else {
                continue;
            };
            for datagram in batch[..received.len].chunks(received.stride.max(1)) {
                if let Some(response) = response_to(datagram, received.addr)
                    && self.reply(&received, &response).await.is_ok()
                {
                    server.metrics.stun_responses.add(1);
                }
            }
        }
    }

    async fn receive(&self, batch: &mut [u8]) -> io::Result<RecvMeta> {
        let (mut buffers, mut received) = ([IoSliceMut::new(batch)], [RecvMeta::default()]);
        let receive = || {
            self.addressing
                .recv((&self.socket).into(), &mut buffers, &mut received)
        };
        self.socket.async_io(Interest::READABLE, receive).await?;
        Ok(received[0])
    }

    async fn reply(&self, to: &RecvMeta, contents: &[u8]) -> io::Result<()> {
        let reply = Transmit {
            destination: to.addr,
            src_ip: to.dst_ip,
            contents,
            ecn: None,
            segment_size: None,
        };
        let send = || self.addressing.try_send((&self.socket).into(), &reply);
        self.socket.async_io(Interest::WRITABLE, send).await
    }
}
