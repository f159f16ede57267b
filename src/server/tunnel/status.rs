//! The state of a tunnel, as `cloudflared`'s log tells it. No line is passed on once there is an
//! address, since one about a request can name a room.

use std::collections::HashSet;

const CONNECTED: &str = "Registered tunnel connection";
/// Which of these come depends on its version, and on how the connection ended.
const DISCONNECTED: [&str; 5] = [
    "Lost connection with the edge",
    "Unregistered tunnel connection",
    "Connection terminated",
    "Serve tunnel error",
    "Retrying connection",
];

#[derive(Default)]
pub struct Status {
    link: Option<String>,
    /// Any one of them is enough.
    connections: HashSet<u8>,
    /// The last thing that went wrong before there was an address.
    pub complaint: Option<String>,
}

impl Status {
    /// Takes in a line such as `2026-01-01T00:00:00Z INF Connection terminated connIndex=0`.
    pub fn read(&mut self, line: &str) {
        if self.link.is_none() {
            self.link = link_in(line);
            self.complaint = complaint_in(line).or(self.complaint.take());
        }
        let message = line.splitn(3, ' ').nth(2).unwrap_or_default();
        let index = message
            .split(' ')
            .find_map(|field| field.strip_prefix("connIndex=")?.parse().ok())
            .unwrap_or(0);
        if message.starts_with(CONNECTED) {
            self.connections.insert(index);
        } else if DISCONNECTED.iter().any(|words| message.starts_with(words)) {
            self.connections.remove(&index);
        }
    }

    pub fn disconnect(&mut self) {
        self.connections.clear();
    }

    pub fn is_connected(&self) -> bool {
        !self.connections.is_empty()
    }

    pub fn working_link(&self) -> Option<String> {
        self.link.clone().filter(|_| self.is_connected())
    }
}

/// The address stands alone in a box. Other lines quote Cloudflare's own hosts.
fn link_in(line: &str) -> Option<String> {
    let boxed = line.split('|').nth(1)?.trim().trim_end_matches('/');
    let name = boxed
        .strip_prefix("https://")?
        .strip_suffix(".trycloudflare.com")?;
    let is_label = name
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    (is_label && !matches!(name, "" | "api")).then(|| format!("{boxed}/"))
}

/// A line that is not routine, made safe for a terminal.
fn complaint_in(line: &str) -> Option<String> {
    let is_routine = line.trim().is_empty() || line.contains(" INF ");
    let printable = line.trim().chars().filter(|letter| !letter.is_control());
    (!is_routine).then(|| printable.take(300).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_connected_after(messages: &[&str]) -> bool {
        let mut status = Status::default();
        for message in messages {
            status.read(&format!("2026-01-01T00:00:00Z INF {message}"));
        }
        status.is_connected()
    }

    #[test]
    fn a_tunnel_is_connected_until_its_last_connection_goes() {
        let messages = [
            "Registered tunnel connection connIndex=0 location=lhr01",
            "Registered tunnel connection connIndex=1 location=ams01",
            "Lost connection with the edge connIndex=1",
            "Retrying connection in up to 2s connIndex=1",
            "Unregistered tunnel connection connIndex=0 event=0",
        ];
        assert!(is_connected_after(&messages[..4]));
        assert!(!is_connected_after(&messages));
    }

    #[test]
    fn a_failed_request_is_no_lost_connection_whatever_it_quotes() {
        assert!(is_connected_after(&[
            "Registered tunnel connection connIndex=0",
            "Request failed error=\"Connection terminated\" connIndex=0",
        ]));
    }
}
