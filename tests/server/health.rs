//! `--health-check`, which a container with nothing else in it runs on itself.

use std::io::Write;
use std::net::TcpListener;
use std::process::Command;
use std::thread;

use crate::harness::{Server, command, complaint};

fn check(bind: &str, port: u16) -> Command {
    let mut command = command();
    command.arg("--health-check").env("NOUGHTS_BIND", bind);
    command.env("NOUGHTS_PORT", port.to_string());
    command
}

#[test]
fn the_check_finds_the_server_by_the_same_variables() {
    for bind in ["0.0.0.0", "::", "::1"] {
        let server = Server::start(&["--bind", bind]);
        let output = check(bind, server.address.port()).output().unwrap();
        assert!(output.status.success(), "{bind}: {output:?}");
    }
}

#[test]
fn the_check_fails_if_the_server_is_absent_full_or_hung() {
    let fails = |port| {
        let complaint = complaint(&mut check("127.0.0.1", port));
        assert!(complaint.contains("is not healthy"), "{complaint}");
    };
    // Nothing can listen on this one.
    fails(0);

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    thread::scope(|scope| {
        let full = scope.spawn(|| {
            let (mut stream, _) = listener.accept().unwrap();
            stream.write_all(b"HTTP/1.1 503 Busy\r\n\r\n").unwrap();
            stream
        });
        fails(port);
        full.join().unwrap();
    });
    // The system still accepts connections, which nobody answers.
    fails(port);
}
