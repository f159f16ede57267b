//! `--health-check`: asks a running server whether it is well, for an image that has no `curl`.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(3);
const HEALTHY: [u8; 12] = *b"HTTP/1.1 200";

pub fn check(server: SocketAddr) -> io::Result<()> {
    let why = match status_line(server) {
        Ok(HEALTHY) => return Ok(()),
        Ok(line) => format!("it answered {}", line.escape_ascii()),
        Err(error) => format!("no answer ({error})"),
    };
    Err(io::Error::other(format!(
        "the server at {server} is not healthy: {why}"
    )))
}

fn status_line(server: SocketAddr) -> io::Result<[u8; HEALTHY.len()]> {
    let mut stream = TcpStream::connect_timeout(&server, PATIENCE)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(b"GET /healthz HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\n\r\n")?;
    let mut line = [0; HEALTHY.len()];
    stream.read_exact(&mut line)?;
    Ok(line)
}
