//! The one kind of STUN message that is answered.

use std::net::SocketAddr;

use stun_types::attribute::XorMappedAddress;
use stun_types::message::{BINDING, Message, MessageClass, MessageWriteVec};
use stun_types::prelude::*;

/// The response holds the address and nothing more, which leaves a forged sender little to gain.
pub fn response_to(datagram: &[u8], sender: SocketAddr) -> Option<Vec<u8>> {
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
