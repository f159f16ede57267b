//! HTTP connections: how long they are kept, and what happens when there are too many.

use std::io::{Read, Write};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::harness::{Pair, Peer, Server, ask, eventually, limited};

const HEALTH: &str = "GET /healthz HTTP/1.1\r\nhost: example.org\r\n\r\n";

#[test]
fn an_idle_connection_outlasts_a_load_balancers_minute_but_a_slow_request_does_not() {
    let server = Server::start(&[]);
    let (mut idle, mut dawdler) = (server.tcp(), server.tcp());
    ask(&mut dawdler, HEALTH).unwrap();
    ask(&mut idle, HEALTH).unwrap();
    let since = Instant::now();

    dawdler.write_all(b"GET / HTTP/1.1\r\n").unwrap();
    assert_eq!(dawdler.read(&mut [0]).unwrap(), 0);
    sleep(Duration::from_secs(61).saturating_sub(since.elapsed()));
    for _ in 0..2 {
        assert_eq!(ask(&mut idle, HEALTH).unwrap().status, 200);
    }
}

#[test]
fn the_head_of_a_request_may_be_64_kib_and_no_more() {
    let server = Server::start(&[]);
    for (length, status) in [(65_536, 200), (65_537, 431), (66_000, 431)] {
        let frame = "GET /healthz HTTP/1.1\r\nx-padding: \r\n\r\n";
        let padding = format!(": {}", "z".repeat(length - frame.len()));
        let response = ask(&mut server.tcp(), &frame.replace(": ", &padding));
        assert_eq!(response.unwrap().status, status, "{length}");
    }
}

#[test]
fn idle_connections_never_take_the_last_places() {
    let server = Server::start(&["--max-per-address", "2"]);
    let mut kept = Vec::new();
    for _ in 0..20 {
        let mut stream = server.tcp();
        let response = ask(&mut stream, HEALTH).unwrap();
        assert_eq!(response.status, 200);
        if response.header("connection") == Some("close") {
            assert_eq!(stream.read(&mut [0]).unwrap(), 0);
        }
        kept.push(stream);
    }
    Pair::join(&server, "room").assert_talking();
}

#[test]
fn near_the_limit_on_open_files_pages_are_refused_and_http_goes_on() {
    let server = Server::launch(&mut limited("-n 256"));
    let mut pair = Pair::join(&server, "game");
    let mut crowd: Vec<_> = (2..168).map(|n| server.join(&format!("room{n}"))).collect();
    assert!(server.log().contains("enough for 168 pages"));
    for _ in 168..276 {
        pair.assert_talking();
        crowd.iter_mut().for_each(Peer::keep_alive);
        server
            .connect("room", &[])
            .assert_closed(4000, "The server is full just now.");
    }
    assert_eq!(server.get("/", &[]).status, 200);
    assert_eq!(server.get("/healthz", &[]).status, 200);
    pair.assert_talking();
}

#[test]
fn at_the_limit_on_open_files_a_newcomer_is_refused_at_once() {
    let server = Server::launch(&mut limited("-n 256"));
    let mut pair = Pair::join(&server, "game");
    let mute: Vec<_> = (0..276).map(|_| server.tcp()).collect();

    // A server that had to wait for a file would answer 200, once the mute ones had timed out.
    let response = ask(&mut server.tcp(), HEALTH).unwrap();
    assert_eq!(
        (response.status, response.body.as_str()),
        (503, "The server is full just now.")
    );
    pair.assert_talking();

    drop(mute);
    eventually("there is room again", || {
        ask(&mut server.tcp(), HEALTH).is_ok_and(|response| response.status == 200)
    });
    assert!(!server.log().contains("cannot accept"));
}
