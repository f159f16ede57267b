//! matchbox's signalling protocol.

use serde_json::{Value, json};
use tungstenite::Message;

use crate::harness::{Pair, Server, eventually};

#[test]
fn only_the_earlier_peer_hears_of_the_later_one() {
    let server = Server::start(&[]);
    let Pair(mut earlier, mut later) = Pair::join(&server, "room");
    assert_ne!(earlier.id, later.id);
    assert_eq!(earlier.receive(), json!({"NewPeer": later.id}));
    later.assert_quiet();
}

#[test]
fn a_newcomer_who_asks_is_first_told_who_is_there_in_order_of_arrival() {
    let server = Server::start(&[]);
    let _elsewhere = server.join("another");
    let arrive = |query: &str, present: &[&Value]| {
        let mut peer = server.connect(&format!("room?{query}"), &[]);
        assert_eq!(peer.receive(), json!({"Present": present}));
        peer.admitted()
    };
    let mut first = arrive("present", &[]);
    let (second, third) = (server.join("room"), server.join("room?presently"));
    let mut fourth = arrive("next=2&present", &[&first.id, &second.id, &third.id]);

    drop(second);
    assert!(fourth.receive()["PeerLeft"].is_string());
    arrive("present", &[&first.id, &third.id, &fourth.id]);
    assert!(first.receive()["NewPeer"].is_string());
}

#[test]
fn a_plain_request_shows_any_origin_that_the_server_is_up_and_makes_no_room() {
    let server = Server::start(&[]);
    // nginx sends the second header whether or not there is an upgrade to pass on.
    for headers in [&[][..], &["connection: upgrade"]] {
        let response = server.get("/signal/room?present", headers);
        assert_eq!(response.status, 204);
        assert_eq!(response.header("cache-control"), Some("no-store"));
        assert_eq!(response.header("access-control-allow-origin"), Some("*"));
    }
    assert_eq!(
        server.get("/signal/room", &["upgrade: websocket"]).status,
        400
    );
    assert_eq!(server.metric("rooms"), 0);
    assert_eq!(server.metric("connections_total"), 0);
}

#[test]
fn a_departure_is_announced_whether_it_is_polite_or_not() {
    let server = Server::start(&[]);
    let Pair(mut polite, abrupt) = Pair::join(&server, "room");
    let mut witness = server.join("room");

    polite.socket.close(None).unwrap();
    assert_eq!(witness.receive(), json!({"PeerLeft": polite.id}));
    drop(abrupt.socket);
    assert_eq!(witness.receive(), json!({"PeerLeft": abrupt.id}));
}

#[test]
fn data_is_passed_on_untouched() {
    let server = Server::start(&[]);
    let Pair(mut sender, mut receiver) = Pair::join(&server, "room");
    let (from, to) = (sender.id.clone(), receiver.id.clone());
    let nested = "[".repeat(20_000) + &"]".repeat(20_000);
    for data in [r#"{"z": 1.50, "a":"\u00e9é"}"#, "null", "1e999", &nested] {
        sender
            .send(&format!(
                r#"{{"Signal":{{"data":{data},"receiver":{to}}}}}"#
            ))
            .unwrap();
        let expected = format!(r#"{{"Signal":{{"sender":{from},"data":{data}}}}}"#);
        assert_eq!(receiver.receive_text(), expected);
    }
}

#[test]
fn a_sender_cannot_pose_as_another() {
    let server = Server::start(&[]);
    let Pair(mut liar, mut receiver) = Pair::join(&server, "room");
    let lie = json!({"Signal": {"receiver": receiver.id, "sender": receiver.id, "data": 1}});
    liar.send(&lie.to_string()).unwrap();
    assert_eq!(receiver.receive()["Signal"]["sender"], liar.id);
}

#[test]
fn nothing_crosses_rooms() {
    let server = Server::start(&[]);
    let (mut here, mut there) = (server.join("here"), server.join("there"));
    here.signal(&there.id, "psst");
    here.assert_quiet();
    there.assert_quiet();
}

#[test]
fn a_room_is_the_same_however_its_name_is_encoded() {
    let server = Server::start(&[]);
    let spellings = ["caf%C3%A9%2F1", "%63af%c3%a9/1?next=2"];
    let [first, second] = spellings.map(|name| server.join(name));
    Pair(first, second).assert_talking();
}

#[test]
fn keep_alives_junk_and_signals_to_nobody_get_no_answer() {
    let server = Server::start(&[]);
    let mut peer = server.join("room");
    peer.signal(&json!("00000000-0000-4000-8000-000000000000"), "anyone?");
    peer.signal(&json!(7), "not an id");
    for text in [
        r#""KeepAlive""#,
        "",
        "{",
        "[]",
        r#"{"Signal":{}}"#,
        r#"{"NewPeer":1}"#,
    ] {
        peer.send(text).unwrap();
    }
    peer.socket.send(Message::binary(vec![0xff; 9])).unwrap();
    peer.assert_quiet();
}

#[test]
fn a_page_that_gives_its_rooms_name_is_told_to_reload() {
    let server = Server::start(&[]);
    let origin = [("origin", "https://example.org")];
    let reason = "There's a newer version. Reload to get it; you keep your place.";
    server
        .connect("den?present", &origin)
        .assert_closed(4008, reason);
    let mut current = server.connect(&format!("{:032x}?present", 7), &origin);
    assert_eq!(current.receive(), json!({ "Present": [] }));
}

#[test]
fn a_page_from_another_origin_may_connect() {
    let server = Server::start(&[]);
    let origin = [("origin", "https://static.example")];
    server.connect("room", &origin).admitted().assert_quiet();
}

#[test]
fn metrics_follow_the_traffic_and_an_empty_room_is_forgotten() {
    let server = Server::start(&[]);
    let mut pair = Pair::join(&server, "room");
    pair.assert_talking();
    pair.0.assert_quiet();
    pair.1.assert_quiet();
    assert_eq!(server.metric("connections"), 2);
    assert_eq!(server.metric("rooms"), 1);
    assert_eq!(
        server.metric("relayed_messages_total"),
        2,
        "heartbeats are left out"
    );
    assert_eq!(
        server.metric("relayed_bytes_total"),
        r#""ping""pong""#.len() as u64
    );

    drop(pair);
    eventually("the room is gone", || server.metric("rooms") == 0);
    assert_eq!(server.metric("connections_total"), 2);
}
