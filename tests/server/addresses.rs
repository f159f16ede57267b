//! The limit on each address, and whose word is taken for an address.

use std::io::Read;
use std::net::TcpStream;

use crate::harness::{LOCAL, Pair, Peer, Server, ask};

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
fn a_school_can_share_an_address_while_its_browsers_keep_connections_open() {
    let server = Server::start(&[]);
    let arrive = |pupil| {
        let mut downloads = [server.tcp(), server.tcp(), server.tcp()];
        for stream in &mut downloads {
            let response = ask(stream, "GET /healthz HTTP/1.1\r\nhost: school\r\n\r\n");
            assert_eq!(response.unwrap().status, 200);
        }
        (downloads, server.join(&format!("class{}", pupil / 32)))
    };
    let _pupils: Vec<_> = (0..400).map(arrive).collect();
    assert_eq!(server.metric("connections"), 400);
}

#[test]
fn an_address_is_limited_across_rooms() {
    let server = Server::start(&["--max-per-address", "256"]);
    let mut pupils: Vec<Peer> = (0..256)
        .map(|n| server.join(&format!("class{}", n / 32)))
        .collect();
    pupils.iter_mut().for_each(Peer::keep_alive);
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
fn a_forwarded_address_is_read_with_a_port_or_in_brackets() {
    let server = Server::start(&BEHIND_PROXY);
    let _clients = ["192.0.2.7:51234", "192.0.2.8:51234", "[2001:db8::7]:51234"]
        .map(|client| connect_for(&server, client).admitted());
    for same in [
        "192.0.2.7",
        "192.0.2.7:9, 10.1.2.3:443",
        "[::ffff:192.0.2.8]:9",
        "[2001:db8::7]",
        "\"[2001:db8::7]:9\"",
    ] {
        assert_address_is_full(connect_for(&server, same));
    }
}

#[test]
fn the_metrics_are_hidden_from_what_any_proxy_forwards() {
    for flags in [&[][..], &BEHIND_PROXY, &["--metrics-from", "127.0.0.1"]] {
        let server = Server::start(flags);
        for mark in [
            "x-forwarded-for: 192.0.2.1",
            "x-forwarded-for: 127.0.0.1",
            "forwarded: for=192.0.2.1",
            "x-real-ip: 192.0.2.1",
            "via: 1.1 Caddy",
        ] {
            assert_eq!(server.get("/metrics", &[mark, LOCAL]).status, 404, "{mark}");
            assert_eq!(server.get("/healthz", &[mark]).status, 200);
        }
        assert_eq!(server.get("/metrics", &[LOCAL]).status, 200);
    }
}

#[test]
fn and_from_a_proxy_that_leaves_no_mark() {
    let server = Server::start(&[]);
    for (request, status) in [
        ("1.1\r\nhost: play.example.org", 404),
        ("1.0\r\nhost: 127.0.0.1:8080", 404),
        ("1.1\r\nhost: 127.0.0.1:8080", 200),
        ("1.1\r\nhost: [::1]:8080", 200),
    ] {
        let response = ask(
            &mut server.tcp(),
            &format!("GET /metrics HTTP/{request}\r\n\r\n"),
        );
        assert_eq!(response.unwrap().status, status, "{request}");
    }
}

#[test]
fn and_from_other_machines_unless_a_flag_names_them() {
    let named = |network| ["--metrics-from", network];
    for (flags, status) in [
        (&[][..], 404),
        (&named("192.0.2.0/24"), 404),
        (&named("0.0.0.0/0"), 200),
    ] {
        let server = Server::start(flags);
        let lan = server
            .lan_link
            .as_ref()
            .expect("this machine has a network");
        let mut stream =
            TcpStream::connect(lan.trim_start_matches("http://").trim_end_matches('/')).unwrap();
        let response = ask(
            &mut stream,
            "GET /metrics HTTP/1.1\r\nhost: localhost\r\n\r\n",
        );
        assert_eq!(response.unwrap().status, status, "{flags:?}");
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
