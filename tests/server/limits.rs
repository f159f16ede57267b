//! Each limit refuses the client that passes it, with a reason, and leaves everyone else alone.

use std::io::{ErrorKind, Read, Write};
use std::iter;

use tungstenite::Message;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::harness::{Pair, Peer, Server, eventually};

const KIB: usize = 1024;
const TOO_LARGE: &str = "This page sent a message that was too large.";
const TOO_FAST: &str = "This page sent too much too quickly.";

#[test]
fn a_message_may_be_64_kib_and_no_more() {
    let server = Server::start(&[]);
    let mut pair = Pair::join(&server, "room");
    let mut peer = server.join("room");

    peer.send(&" ".repeat(64 * KIB)).unwrap();
    peer.assert_quiet();
    peer.send(&" ".repeat(64 * KIB + 1)).unwrap();
    peer.assert_closed(4004, TOO_LARGE);
    pair.assert_talking();
}

#[test]
fn fragments_count_towards_the_size_of_their_message() {
    let server = Server::start(&[]);
    let mut peer = server.join("room");
    for kind in [Data::Text, Data::Continue] {
        let fragment = Frame::message(vec![b' '; 40 * KIB], OpCode::Data(kind), false);
        peer.socket.send(Message::Frame(fragment)).unwrap();
    }
    peer.assert_closed(4004, TOO_LARGE);
}

#[test]
fn a_flood_is_cut_off_by_count_or_by_size() {
    let server = Server::start(&[]);
    let mut pair = Pair::join(&server, "room");
    let large = " ".repeat(60 * KIB);
    for (flood, (message, batch)) in (1..).zip([(r#""KeepAlive""#, 2_000), (&large, 50)]) {
        let mut flooder = server.join("room");
        eventually("the flooder is refused", || {
            let _ = (0..batch).try_for_each(|_| flooder.send(message));
            pair.assert_talking();
            server.refusals("too_fast") == flood
        });
        flooder.assert_closed(4005, TOO_FAST);
    }
    pair.assert_talking();
}

#[test]
fn endless_empty_fragments_are_cut_off() {
    let server = Server::start(&[]);
    let mut pair = Pair::join(&server, "room");
    let mut flooder = server.join("room");
    let opening = Frame::message(vec![], OpCode::Data(Data::Text), false);
    flooder.socket.send(Message::Frame(opening)).unwrap();

    let empty_masked_continuations = [0, 0x80, 0, 0, 0, 0].repeat(200_000);
    eventually("the flooder is cut off", || {
        pair.assert_talking();
        let stream = flooder.socket.get_mut();
        stream.write_all(&empty_masked_continuations).is_err()
    });
}

#[test]
fn answers_to_pings_do_not_pile_up_for_a_client_that_never_reads() {
    const PINGS: usize = 7_900;
    let server = Server::start(&[]);
    let Pair(mut friend, mut deaf) = Pair::join(&server, "room");
    // Or the kernel would hold the answers in the server's place.
    let stream = socket2::SockRef::from(deaf.socket.get_ref());
    stream.set_recv_buffer_size(32 * KIB).unwrap();
    for number in 1..=PINGS {
        let ping = Message::Ping(format!("{number:125}").into());
        deaf.socket.send(ping).unwrap();
    }
    deaf.signal(&friend.id, "that was all");
    assert_eq!(friend.receive_signal(), "that was all");

    // Closing has the server send whatever it still holds.
    deaf.socket.close(None).unwrap();
    let answers = iter::from_fn(|| deaf.read().ok());
    let pongs = answers.filter(Message::is_pong).count();
    assert!((1..PINGS / 2).contains(&pongs), "{pongs} were kept");
}

#[test]
fn the_busiest_real_room_loses_nothing() {
    let server = Server::start(&[]);
    let mut members: Vec<Peer> = (0..31).map(|_| server.join("room")).collect();
    let mut owner = server.join("room");
    // A State for each arrival, with a ping beside it, all before anyone reads: 10 MB.
    let state = "s".repeat(10_000);
    let burst = || iter::repeat_n([state.as_str(), "ping"], 32).flatten();

    for data in burst() {
        for member in &members {
            owner.signal(&member.id, data);
        }
    }
    owner.assert_quiet();
    for member in &mut members {
        assert!(burst().all(|data| member.receive_signal() == data));
    }
}

/// Fills the flooder's share of the victim's queue, behind whatever the kernel will hold.
fn fill_queue(server: &Server, flooder: &mut Peer, victim: &Peer) {
    let junk = "j".repeat(50 * KIB);
    eventually("the queue overflows", || {
        (0..10).for_each(|_| flooder.signal(&victim.id, &junk));
        flooder.assert_quiet();
        server.metric("dropped_messages_total") > 0
    });
}

#[test]
fn the_victim_of_a_flood_stays_connected_and_hears_from_others() {
    let server = Server::start(&[]);
    let Pair(mut friend, mut victim) = Pair::join(&server, "room");
    let mut flooder = server.join("room");
    fill_queue(&server, &mut flooder, &victim);

    friend.signal(&victim.id, "your move");
    while victim.receive_signal() != "your move" {}
    victim.assert_quiet();
}

#[test]
fn a_client_that_never_reads_is_dropped_and_holds_up_nobody() {
    let server = Server::start(&[]);
    let deaf = server.join("room");
    let mut pair = Pair::join(&server, "room");
    fill_queue(&server, &mut pair.1, &deaf);

    eventually("the deaf client is dropped", || {
        pair.assert_talking();
        server.metric("connections") == 2
    });
    eventually("the reason is counted", || {
        server.refusals("not_reading") == 1
    });
}

#[test]
fn a_request_that_never_ends_is_hung_up_on() {
    let server = Server::start(&[]);
    let mut pair = Pair::join(&server, "room");
    let (mut mute, mut dawdler) = (server.tcp(), server.tcp());
    dawdler.write_all(b"GET / HTTP/1.1\r\nx-padding: ").unwrap();

    eventually("the dawdler is hung up on", || {
        pair.assert_talking();
        dawdler.write_all(b"z").is_err()
    });
    assert_eq!(mute.read(&mut [0]).unwrap(), 0);
}

#[test]
fn an_endless_header_is_refused() {
    let server = Server::start(&[]);
    let mut stream = server.tcp();
    stream.write_all(b"GET / HTTP/1.1\r\nx-padding: ").unwrap();
    let _ = stream.write_all(&vec![b'z'; 256 * KIB]);

    let mut status = [0; 12];
    match stream.read_exact(&mut status) {
        Ok(()) => assert_eq!(&status, b"HTTP/1.1 431"),
        // Some systems let the reset that follows overtake the response.
        Err(error) => assert_eq!(error.kind(), ErrorKind::ConnectionReset),
    }
}

#[test]
fn a_silent_client_is_dropped_and_a_talking_one_is_not() {
    let server = Server::start(&["--idle-timeout", "3"]);
    let mut pair = Pair::join(&server, "room");
    let silent = server.join("room");

    eventually("the silent client is dropped", || {
        pair.assert_talking();
        server.refusals("idle") == 1
    });
    silent.assert_closed(4007, "This page was silent for too long.");
    pair.assert_talking();
}

#[test]
fn a_room_takes_144_connections_and_a_freed_place_is_reused() {
    let server = Server::start(&[]);
    let mut pair = Pair::join(&server, "room");
    let mut crowd: Vec<Peer> = (2..144).map(|_| server.join("room")).collect();

    pair.assert_talking();
    crowd.iter_mut().for_each(Peer::keep_alive);
    let one_more = server.connect("room", &[]);
    one_more.assert_closed(4002, "Too many people are connected to this room.");
    crowd.last_mut().unwrap().assert_quiet();
    pair.assert_talking();

    crowd.pop();
    eventually("the place is free", || server.metric("connections") == 143);
    server.join("room");
}

#[test]
fn a_room_name_may_have_64_characters_of_any_script() {
    let server = Server::start(&[]);
    let emoji = "%F0%9F%8E%B2";
    server.join(&emoji.repeat(64));
    for name in [&emoji.repeat(65), &"a".repeat(65), "%FF"] {
        let refused = server.connect(name, &[]);
        refused.assert_closed(4003, "This room's name is too long or cannot be read.");
    }
}

#[test]
fn a_full_server_still_serves_the_page_that_explains_it() {
    let server = Server::start(&["--max-connections", "2"]);
    let mut pair = Pair::join(&server, "room");

    assert_eq!(server.get("/", &[]).status, 200);
    server
        .connect("another", &[])
        .assert_closed(4000, "The server is full just now.");
    pair.assert_talking();
}

#[test]
fn an_address_that_tries_code_after_code_is_refused_and_may_still_play() {
    let server = Server::start(&[]);
    let mut pair = Pair::join(&server, "room");
    let topic = |n: u32| format!("code-{n:032x}");
    (0..300).for_each(|n| drop(server.join(&topic(n))));
    eventually("it is refused", || {
        drop(server.connect(&topic(0), &[]));
        server.refusals("too_many_codes") > 0
    });
    pair.assert_talking();
    server.join("another");
}
