//! The STUN responder, checked byte for byte against RFC 8489.

use std::env;
use std::net::{TcpStream, UdpSocket};
use std::process::Command;

use crate::harness::{PATIENCE, Server};

const COOKIE: [u8; 4] = [0x21, 0x12, 0xa4, 0x42];
const BINDING_REQUEST: u16 = 0x0001;
const BINDING_SUCCESS: u16 = 0x0101;

fn message(kind: u16, transaction: &[u8; 12], attributes: &[u8]) -> Vec<u8> {
    let length = (attributes.len() as u16).to_be_bytes();
    [
        &kind.to_be_bytes()[..],
        &length,
        &COOKIE,
        transaction,
        attributes,
    ]
    .concat()
}

fn client(server: &Server) -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.connect(server.address).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket
}

fn receive(socket: &UdpSocket) -> Vec<u8> {
    let mut datagram = [0; 1500];
    let length = socket.recv(&mut datagram).unwrap();
    datagram[..length].to_vec()
}

/// Asks for the socket's address, and returns the response that is due.
fn ask(socket: &UdpSocket) -> Vec<u8> {
    socket
        .send(&message(BINDING_REQUEST, b"who am I now", &[]))
        .unwrap();
    let port = (socket.local_addr().unwrap().port() ^ 0x2112).to_be_bytes();
    let ip = (0x7f00_0001 ^ u32::from_be_bytes(COOKIE)).to_be_bytes();
    let xor_mapped_address = [&[0x00, 0x20, 0, 8, 0, 1][..], &port, &ip].concat();
    message(BINDING_SUCCESS, b"who am I now", &xor_mapped_address)
}

#[test]
fn a_binding_request_is_told_where_it_came_from_and_nothing_else_is_answered() {
    let server = Server::start(&[]);
    let socket = client(&server);
    let request = message(BINDING_REQUEST, b"not answered", &[]);
    let response = message(BINDING_SUCCESS, b"not answered", &[]);
    let turn_allocation = message(0x0003, b"not answered", &[]);
    for datagram in [
        &[][..],
        &request[..19],
        &[0xff; 2000],
        &response,
        &turn_allocation,
    ] {
        socket.send(datagram).unwrap();
    }

    let due = ask(&socket);
    assert_eq!(receive(&socket), due);
}

/// Linux gives a host all of 127/8. A connected socket, like a NAT, hears only whom it asked.
#[cfg(target_os = "linux")]
#[test]
fn an_answer_comes_from_the_address_that_was_asked() {
    for bind in ["0.0.0.0", "::"] {
        let server = Server::start(&["--bind", bind]);
        let socket = client(&server);
        socket
            .connect(("127.0.0.2", server.address.port()))
            .unwrap();
        let due = ask(&socket);
        assert_eq!(receive(&socket), due);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn stun_can_be_open_where_http_is_not() {
    let server = Server::start(&["--bind", "127.0.0.1", "--stun-bind", "::"]);
    let elsewhere = ("127.0.0.2", server.address.port());
    assert!(TcpStream::connect(elsewhere).is_err());
    let socket = client(&server);
    socket.connect(elsewhere).unwrap();
    let due = ask(&socket);
    assert_eq!(receive(&socket), due);
}

#[test]
fn both_families_are_served_on_the_ipv6_wildcard() {
    let server = Server::start(&["--bind", "::"]);
    assert!(server.address.is_ipv4());
    assert_eq!(server.get("/healthz", &[]).status, 200);
    let socket = client(&server);
    let due = ask(&socket);
    assert_eq!(receive(&socket), due);

    let ipv6 = ("::1", server.address.port());
    TcpStream::connect(ipv6).unwrap();
    let socket = UdpSocket::bind("[::1]:0").unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.connect(ipv6).unwrap();
    ask(&socket);
    assert_eq!(receive(&socket)[..2], BINDING_SUCCESS.to_be_bytes());
}

/// Runs the test above again, on a private network with that setting.
#[test]
fn both_families_are_served_where_ipv6_only_is_the_default() {
    let unshare = |script: &str| {
        let mut command = Command::new("unshare");
        command.args(["--map-root-user", "--net", "sh", "-c", script]);
        command.arg(env::current_exe().unwrap()).output()
    };
    let prepare = "ip link set lo up && echo 1 >/proc/sys/net/ipv6/bindv6only";
    if !unshare(prepare).is_ok_and(|output| output.status.success()) {
        return eprintln!("skipped, as this user cannot make a private network");
    }
    let output = unshare(&format!("{prepare} && exec \"$0\" on_the_ipv6_wildcard")).unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
}

#[test]
fn mangled_attributes_do_not_stop_the_responder() {
    let server = Server::start(&[]);
    let socket = client(&server);
    let mut random = fastrand::Rng::with_seed(1);
    // Integrity and fingerprint attributes, which a parser looks into, and an ordinary one.
    let kinds: [u16; 4] = [0x0008, 0x001c, 0x8028, 0x8022];
    for _ in 0..3_000 {
        let mut attributes = Vec::new();
        for _ in 0..random.usize(1..4) {
            let length = random.u16(..40);
            attributes.extend(random.choice(kinds).unwrap().to_be_bytes());
            attributes.extend(length.to_be_bytes());
            let sent = random
                .choice([length.next_multiple_of(4), length, length / 2])
                .unwrap();
            attributes.extend((0..sent).map(|_| random.u8(..)));
        }
        socket
            .send(&message(BINDING_REQUEST, b"mangled junk", &attributes))
            .unwrap();

        let due = ask(&socket);
        while receive(&socket) != due {}
    }
}
