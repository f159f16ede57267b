//! An HTTP client that sends paths and headers exactly as written, however wrong.

use std::io::{self, Read, Write};
use std::net::TcpStream;

use super::Server;

pub struct Response {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Response {
    fn parse(text: &str) -> Self {
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self {
            status: head.split(' ').nth(1).unwrap().parse().unwrap(),
            head: head.to_owned(),
            body: body.to_owned(),
        }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head
            .lines()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}

impl Server {
    /// Asks as a browser on `example.org` would, unless `headers` name another host.
    pub fn get(&self, path: &str, headers: &[&str]) -> Response {
        let mut lines = vec!["connection: close"];
        lines.extend(headers);
        if !headers.iter().any(|header| header.starts_with("host:")) {
            lines.push("host: example.org");
        }
        let request = format!("GET {path} HTTP/1.1\r\n{}\r\n\r\n", lines.join("\r\n"));

        let mut stream = self.tcp();
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        Response::parse(&response)
    }
}

/// Sends a request on a connection that is to stay open, and reads one response.
pub fn ask(stream: &mut TcpStream, request: &str) -> io::Result<Response> {
    stream.write_all(request.as_bytes())?;
    let (mut head, mut byte) = (String::new(), [0]);
    while !head.ends_with("\r\n\r\n") {
        stream.read_exact(&mut byte)?;
        head.push(byte[0].into());
    }
    let mut response = Response::parse(&head);
    let length = response.header("content-length").unwrap().parse().unwrap();
    stream.take(length).read_to_string(&mut response.body)?;
    Ok(response)
}
