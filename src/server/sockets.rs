//! Opens the server's two sockets, alike on every system.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;

use socket2::{Domain, Socket, Type};
use tokio::net::{TcpListener, UdpSocket};

/// After a restart every page comes back within seconds.
const BACKLOG: i32 = 4096;

/// Listens for HTTP. An error is worded for the operator.
pub fn tcp(address: SocketAddr) -> io::Result<TcpListener> {
    let listen = || {
        let socket = open(address, Type::STREAM)?;
        // On Unix this allows a prompt restart. On Windows it would let two servers share the port.
        socket.set_reuse_address(cfg!(unix))?;
        socket.bind(&address.into())?;
        socket.listen(BACKLOG)?;
        TcpListener::from_std(socket.into())
    };
    listen().map_err(|error| {
        let port = address.port();
        io::Error::other(match error.kind() {
            ErrorKind::AddrInUse => format!(
                "port {port} is already in use. Stop what is using it, or choose another with --port."
            ),
            ErrorKind::AddrNotAvailable => {
                format!("cannot listen on {address}, which is not this computer's address. Leave out --bind to use all of them.")
            }
            ErrorKind::PermissionDenied => {
                format!("this user may not listen on port {port}. Choose one above 1023 with --port.")
            }
            _ => format!("cannot listen on {address}: {error}"),
        })
    })
}

pub fn udp(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = open(address, Type::DGRAM)?;
    socket.bind(&address.into())?;
    UdpSocket::from_std(socket.into())
}

fn open(address: SocketAddr, kind: Type) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), kind, None)?;
    socket.set_nonblocking(true)?;
    if address.is_ipv6() {
        // Windows, the BSDs and some Linux hosts leave IPv4 out unless asked. OpenBSD always does.
        let _ = socket.set_only_v6(false);
    }
    Ok(socket)
}
