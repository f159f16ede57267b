//! The limit on each address, and whose word is taken for an address.

use std::io::Read;

use crate::harness::{Pair, Peer, Server};

const BEHIND_PROXY: [&str; 4] = [
    "--max-per-address",
    "1",
    "--trusted-proxy",
    "127.0.0.1,10.0.0.0/8",
];

fn connect_for(server: &Server, forwarded_for: &str) -> Peer {
    server.connect("room", &[("x-forwarded-for", forwarded_for)])
}

#[track_caller]
fn assert_address_is_full(peer: Peer) {
    peer.assert_closed(4001, "Too many people are connected from your network.");
}

#[test]
fn several_classes_can_share_an_address() {
    let server = Server::start(&[]);
    let _pupils: Vec<Peer> = (0..256)
        .map(|n| server.join(&format!("class{}", n / 32)))
        .collect();
    assert_address_is_full(server.connect("latecomer", &[]));
}

#[test]
fn a_forwarded_address_is_ignored_unless_its_proxy_is_named() {
    let server = Server::start(&["--max-per-address", "1", "--trusted-proxy", "10.0.0.1"]);
    let _first = connect_for(&server, "192.0.2.1").admitted();
    assert_address_is_full(connect_for(&server, "192.0.2.2"));
}

#[test]
fn clients_of_a_named_proxy_are_counted_apart() {
    let server = Server::start(&BEHIND_PROXY);
    let _clients: Vec<Peer> = (1..=10)
        .map(|n| connect_for(&server, &format!("192.0.2.{n}")).admitted())
        .collect();
    assert_address_is_full(connect_for(&server, "192.0.2.1"));
}

#[test]
fn a_client_cannot_disguise_itself_through_a_named_proxy() {
    let server = Server::start(&BEHIND_PROXY);
    let _first = connect_for(&server, "192.0.2.1").admitted();
    for disguise in [
        "198.51.100.9, 192.0.2.1",
        "junk,192.0.2.1, 10.1.2.3",
        "::ffff:192.0.2.1",
    ] {
        assert_address_is_full(connect_for(&server, disguise));
    }
}

#[test]
fn an_ipv6_subscriber_is_one_address() {
    let server = Server::start(&BEHIND_PROXY);
    let _first = connect_for(&server, "2001:db8:0:1::1").admitted();
    assert_address_is_full(connect_for(&server, "2001:db8:0:1:ffff::2"));
    connect_for(&server, "2001:db8:0:2::1").admitted();
}

#[test]
fn connections_that_send_nothing_are_limited_too() {
    let server = Server::start(&["--max-per-address", "2"]);
    let mut pair = Pair::join(&server, "room");
    let _mute: Vec<_> = (2..8).map(|_| server.tcp()).collect();

    let mut response = String::new();
    server.tcp().read_to_string(&mut response).unwrap();
    assert!(response.starts_with("HTTP/1.1 503"), "{response}");
    assert!(response.ends_with("from your network."), "{response}");
    pair.assert_talking();
}
