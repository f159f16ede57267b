//! An HTTP client that sends paths and headers exactly as written, however wrong.

use std::io::{Read, Write};

use super::Server;

pub struct Response {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Response {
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
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        Response {
            status: head.split(' ').nth(1).unwrap().parse().unwrap(),
            head: head.to_owned(),
            body: body.to_owned(),
        }
    }
}
