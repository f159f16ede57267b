//! Tells a browser which address its packets come from, so that WebRTC needs no third party.

use std::net::SocketAddr;
use std::sync::Arc;

use stun_types::attribute::XorMappedAddress;
use stun_types::message::{BINDING, Message, MessageClass, MessageWriteVec};
use stun_types::prelude::*;
use tokio::net::UdpSocket;

use super::state::Server;

/// Answers binding requests for as long as the server runs.
pub async fn respond(socket: UdpSocket, server: Arc<Server>) {
    let mut datagram = [0; 1500];
    loop {
        // An error concerns one datagram, and its sender will try again.
        if let Ok((length, sender)) = socket.recv_from(&mut datagram).await
            && let Some(response) = response_to(&datagram[..length], sender)
            && socket.send_to(&response, sender).await.is_ok()
        {
            server.metrics.stun_responses.add(1);
        }
    }
}

/// The response holds the address and nothing more, which leaves a forged sender little to gain.
fn response_to(datagram: &[u8], sender: SocketAddr) -> Option<Vec<u8>> {
    let request = Message::from_bytes(datagram).ok()?;
    if !request.has_class(MessageClass::Request) || !request.has_method(BINDING) {
        return None;
    }
    let sender = SocketAddr::new(sender.ip().to_canonical(), sender.port());
    let mut response = Message::builder_success(&request, MessageWriteVec::new());
    response
        .add_attribute(&XorMappedAddress::new(sender, request.transaction_id()))
        .ok()?;
    Some(response.finish())
}
