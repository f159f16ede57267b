//! A connection that has died unnoticed gives up its place when someone wants it.

use std::thread::{scope, sleep};
use std::time::Duration;

use tungstenite::Message;

use crate::harness::{Pair, Peer, Server};

/// Long enough for the server to doubt a connection.
const SILENCE: Duration = Duration::from_millis(5_100);
const SILENT: &str = "This page was silent for too long.";

/// Like a browser whose tab is asleep, says nothing but answers a ping.
fn answer_ping(peer: &mut Peer) {
    while !matches!(peer.read().unwrap(), Message::Ping(_)) {}
    peer.socket.flush().unwrap();
}

/// Fills the places that `rooms` name, all but two with dead sockets, and has newcomers take those.
fn assert_the_dead_make_way(server: &Server, rooms: &[&str], forwarded_for: &str) {
    let join = |room: &str| {
        server
            .connect(room, &[("x-forwarded-for", forwarded_for)])
            .admitted()
    };
    let (mut sleeper, mut talker) = (join(rooms[0]), join(rooms[1]));
    let dead: Vec<Peer> = rooms[2..].iter().map(|room| join(room)).collect();
    sleep(SILENCE);
    talker.signal(&talker.id.clone(), "here");
    assert_eq!(talker.receive_signal(), "here");

    let first = scope(|threads| {
        threads.spawn(|| answer_ping(&mut sleeper));
        join(rooms[0])
    });
    let _others: Vec<Peer> = rooms[3..].iter().map(|room| join(room)).collect();
    assert_eq!(server.refusals("idle"), dead.len() as u64);
    Pair(sleeper, first).assert_talking();
    talker.signal(&talker.id.clone(), "still here");
    assert_eq!(talker.receive_signal(), "still here");
    dead.into_iter()
        .for_each(|peer| peer.assert_closed(4007, SILENT));
}

/// One test, so that the three share their wait.
#[test]
fn dead_sockets_make_way_in_a_full_room_address_or_server() {
    scope(|threads| {
        threads.spawn(|| {
            let server = Server::start(&[]);
            let mut elsewhere = server.join("another");
            assert_the_dead_make_way(&server, &["room"; 144], "192.0.2.1");
            elsewhere.assert_quiet();
        });
        threads.spawn(|| {
            let server = Server::start(&["--max-per-address", "4", "--trusted-proxy", "127.0.0.1"]);
            let mut elsewhere = server.join("another");
            assert_the_dead_make_way(&server, &["a", "b", "c", "d"], "192.0.2.1");
            elsewhere.assert_quiet();
        });
        let server = Server::start(&["--max-connections", "4"]);
        assert_the_dead_make_way(&server, &["a", "b", "c", "d"], "192.0.2.1");
    });
}
