//! matchbox's own native client, unmodified.

use futures_util::StreamExt;
use matchbox_socket::{PeerState, RtcIceServerConfig, WebRtcSocket};
use tokio::time::timeout;

use crate::harness::{PATIENCE, Server};

/// Joins the room, greets whoever connects over WebRTC, and returns their greeting.
async fn greet(server: &Server, greeting: &'static str) -> (String, WebRtcSocket) {
    let (mut socket, driver) =
        WebRtcSocket::builder(format!("ws://{}/signal/room", server.address))
            .ice_server(RtcIceServerConfig {
                urls: vec![format!("stun:{}", server.address)],
                username: None,
                credential: None,
            })
            .add_reliable_channel()
            .build();
    tokio::spawn(driver);

    let (peer, state) = socket.next().await.unwrap();
    assert_eq!(state, PeerState::Connected);
    let channel = socket.channel_mut(0);
    channel.send(greeting.as_bytes().into(), peer);
    let (sender, packet) = channel.next().await.unwrap();
    assert_eq!(sender, peer);
    // The socket is kept, as dropping it could cut off a greeting that is still on its way.
    (String::from_utf8(packet.into()).unwrap(), socket)
}

#[tokio::test]
async fn two_stock_clients_connect_over_webrtc() {
    let server = Server::start(&[]);
    let both = async { tokio::join!(greet(&server, "hello"), greet(&server, "ahoy")) };
    let ((first_heard, _), (second_heard, _)) = timeout(PATIENCE, both).await.unwrap();
    assert_eq!(
        (first_heard.as_str(), second_heard.as_str()),
        ("ahoy", "hello")
    );
}
