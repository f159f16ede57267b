//! Nothing that clients send or leave unread can run the server out of memory.
//!
//! These read `/proc`, and need Linux to give them all of 127/8.
#![cfg(target_os = "linux")]

use std::io::Write;
use std::net::{SocketAddr, TcpStream};

use socket2::{Domain, Socket, Type};

use crate::harness::{PATIENCE, Pair, Peer, Server, eventually, limited};

const KIB: usize = 1024;
const MIB: u64 = 1024 * 1024;

/// A connection from one of many addresses, for which the kernel holds little.
fn narrow_stream(server: &Server, address: usize) -> TcpStream {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.set_recv_buffer_size(16 * KIB).unwrap();
    let from = SocketAddr::from(([127, 0, 1, (address % 200) as u8 + 1], 0));
    socket.bind(&from.into()).unwrap();
    socket.connect(&server.address.into()).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.set_write_timeout(Some(PATIENCE)).unwrap();
    socket.into()
}

fn crowd(server: &Server, size: usize) -> Vec<Peer> {
    let join = |n| server.connect_over(narrow_stream(server, n), &format!("room{}", n / 2), &[]);
    (0..size).map(|n| join(n).admitted()).collect()
}

/// A signal of this size as a client frames it. A mask of zeros spares a debug build the masking.
fn frame(receiver: &Peer, size: usize) -> Vec<u8> {
    let signal = format!(
        r#"{{"Signal":{{"receiver":{},"data":"{}"}}}}"#,
        receiver.id,
        "x".repeat(size)
    );
    let length = (signal.len() as u16).to_be_bytes();
    [&[0x81, 0x80 | 126], &length[..], &[0; 4], signal.as_bytes()].concat()
}

#[track_caller]
fn assert_others_play_on(server: &Server, game: &mut Pair) {
    game.assert_talking();
    assert_eq!(server.get("/", &[]).status, 200);
    Pair::join(server, "newcomers").assert_talking();
}

#[test]
fn clients_that_never_read_are_cut_off_within_half_a_gigabyte() {
    let server = Server::launch(&mut limited("-v 524288"));
    let mut game = Pair::join(&server, "game");
    let mut deaf = crowd(&server, 768);
    let frames: Vec<_> = (0..deaf.len())
        .map(|n| frame(&deaf[n ^ 1], 60_000))
        .collect();

    // Enough to fill every sender's share, which unchecked comes to 400 MB.
    for _ in 0..12 {
        for (peer, frame) in deaf.iter_mut().zip(&frames) {
            let _ = peer.socket.get_mut().write_all(frame);
        }
        assert_others_play_on(&server, &mut game);
        assert!(server.memory() < 128 * KIB, "{} KiB", server.memory());
    }
    assert!(server.refusals("not_reading") > 0);
}

#[test]
fn past_the_budget_a_reader_keeps_its_messages_and_its_place() {
    let server = Server::start(&["--max-queued-bytes", "2MiB"]);
    let mut game = Pair::join(&server, "game");
    let mut deaf = crowd(&server, 60);
    let state = "s".repeat(20_000);
    for _ in 0..8 {
        for peer in &mut deaf {
            let to_itself = frame(peer, 20_000);
            let _ = peer.socket.get_mut().write_all(&to_itself.repeat(2));
            game.0.signal(&game.1.id, &state);
            assert!(game.1.receive_signal() == state);
        }
    }
    assert!(server.refusals("not_reading") > 0);
    eventually("the budget is kept", || {
        server.metric("queued_bytes") <= 2 * MIB
    });

    drop(deaf);
    eventually("it is given back", || {
        server.metric("queued_bytes") < MIB / 16
    });
}

#[test]
fn unfinished_messages_and_requests_count_against_the_budget() {
    let server = Server::start(&["--max-queued-bytes", "2MiB"]);
    let mut game = Pair::join(&server, "game");
    assert_others_play_on(&server, &mut game);
    let before = server.memory();

    let mut hoarders = crowd(&server, 400);
    for peer in &mut hoarders {
        let frame = frame(peer, 60_000);
        let _ = peer.socket.get_mut().write_all(&frame[..59_000]);
    }
    eventually("most are cut off", || server.metric("connections") < 50);
    let head = format!("GET / HTTP/1.1\r\nx-padding: {}", "z".repeat(60_000));
    let mut dawdlers: Vec<_> = (0..400).map(|n| narrow_stream(&server, n)).collect();
    for stream in &mut dawdlers {
        let _ = stream.write_all(head.as_bytes());
    }
    assert_others_play_on(&server, &mut game);
    let growth = server.memory().saturating_sub(before);
    assert!(growth < 12 * KIB, "{growth} KiB for 48 MB sent");
}

#[test]
fn a_large_message_leaves_no_buffer_behind() {
    let server = Server::start(&[]);
    let mut peers = crowd(&server, 300);
    let before = server.memory();
    for peer in &mut peers {
        let to_itself = frame(peer, 60_000);
        peer.socket.get_mut().write_all(&to_itself).unwrap();
        assert_eq!(peer.receive_signal().len(), 60_000);
    }
    let growth = server.memory().saturating_sub(before);
    assert!(growth < 3 * KIB, "{growth} KiB for 18 MB each way");
}
