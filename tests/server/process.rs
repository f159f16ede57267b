//! Starting and stopping, as an operator sees it.

use crate::harness::{Pair, Server, command, complaint};

#[test]
fn a_port_in_use_is_explained() {
    let server = Server::start(&[]);
    let port = server.address.port().to_string();
    let complaint = complaint(command().args(["--port", &port]));
    assert!(
        complaint.contains(&format!("port {port} is already in use")),
        "{complaint}"
    );
    assert!(complaint.contains("--port"), "{complaint}");
}

#[test]
fn a_bad_flag_is_explained() {
    for (flag, value) in [
        ("--public-url", "example.org"),
        ("--public-url", "https://example.org/#room"),
        ("--stun", "example.org:3478"),
        ("--stun", "stun://example.org"),
        ("--trusted-proxy", "nginx"),
        ("--idle-timeout", "0"),
        ("--bind", "0.0.0.0:8080"),
        ("--port", "80800"),
        ("--max-connections", "0"),
        ("--max-queued-bytes", "64"),
        ("--max-queued-bytes", "plenty"),
    ] {
        let complaint = complaint(command().args([flag, value]));
        assert!(
            complaint.contains(flag) && complaint.contains("expected"),
            "{complaint}"
        );
    }
}

#[test]
fn a_signal_stops_the_server_cleanly_and_its_clients_are_told() {
    for signal in ["TERM", "INT"] {
        let server = Server::start(&[]);
        let _mute = server.tcp();
        let peer = server.join("room");
        let (status, log) = server.stop(signal);
        assert!(status.success(), "{status}: {log}");
        peer.assert_closed(1001, "The server is stopping.");
    }
}

#[test]
fn no_room_is_named_in_the_log_or_the_metrics() {
    let server = Server::start(&["--max-connections", "2"]);
    let mut pair = Pair::join(&server, "secret");
    pair.assert_talking();
    server
        .connect("secret", &[])
        .assert_closed(4000, "The server is full just now.");
    assert_eq!(server.get("/signal/secret", &[]).status, 204);
    assert_eq!(server.get("/secret", &[]).status, 404);
    assert_eq!(server.get("/%23secret", &[]).status, 303);

    assert!(
        !server
            .get("/metrics", &[crate::harness::LOCAL])
            .body
            .contains("secret")
    );
    drop(pair);
    let (_, log) = server.stop("TERM");
    assert!(
        log.contains("server_full") && !log.contains("secret"),
        "{log}"
    );
}

#[test]
fn the_health_check_answers() {
    let response = Server::start(&[]).get("/healthz", &[]);
    assert_eq!((response.status, response.body.as_str()), (200, "ok\n"));
}
