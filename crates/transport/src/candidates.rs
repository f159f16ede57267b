//! Keeping public addresses out of a handshake with a stranger.
//!
//! Both directions need it, since trying a stranger's candidate would show them our address.

use std::net::Ipv4Addr;

use uuid::Uuid;

use crate::io::Handshake;

impl Handshake {
    /// What is left of it with no address that leads beyond the local network.
    pub(crate) fn local_only(self) -> Option<Handshake> {
        Some(match self {
            Handshake::Offer(sdp) => Handshake::Offer(without_addresses(&sdp)),
            Handshake::Answer(sdp) => Handshake::Answer(without_addresses(&sdp)),
            Handshake::IceCandidate(json) => Handshake::IceCandidate(if_local(&json)?),
        })
    }
}

/// Candidates follow one by one anyway.
fn without_addresses(sdp: &str) -> String {
    let line = |line: &str| match line.trim().to_ascii_lowercase() {
        it if it.is_empty() || it.contains("candidate") || it.starts_with("a=rtcp") => None,
        it if it.starts_with("c=") => Some("c=IN IP4 0.0.0.0\r\n".to_owned()),
        it if it.starts_with("o=") => Some("o=- 0 0 IN IP4 0.0.0.0\r\n".to_owned()),
        _ => Some(format!("{line}\r\n")),
    };
    sdp.split(['\r', '\n']).filter_map(line).collect()
}

/// It is written afresh from what was checked, so a browser cannot read it in some other way.
fn if_local(json: &str) -> Option<String> {
    let (_, candidate) = json.split_once("\"candidate:")?;
    let fields: Vec<&str> = candidate.split([' ', '"']).collect();
    let [
        _,
        "1",
        "udp" | "UDP",
        priority,
        host,
        port,
        "typ",
        "host",
        ..,
    ] = fields[..]
    else {
        return None;
    };
    let (priority, port): (u32, u16) = (priority.parse().ok()?, port.parse().ok()?);
    let host = match host.strip_suffix(".local") {
        Some(name) => format!("{}.local", Uuid::try_parse(name).ok()?),
        None => host.parse().ok().filter(Ipv4Addr::is_private)?.to_string(),
    };
    let candidate = format!("candidate:{port} 1 udp {priority} {host} {port} typ host");
    Some(format!(
        r#"{{"candidate":"{candidate}","sdpMLineIndex":0}}"#
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    const MDNS: &str = "6f1c0b0e-3a52-4b6e-9d0a-2f5f0c1d7e88.local";

    fn filtered(rest: &str) -> Option<String> {
        if_local(&format!(
            r#"{{"candidate":"candidate:42 1 udp 99 {rest}","sdpMid":"0"}}"#
        ))
    }

    #[test]
    fn only_mdns_names_and_private_ipv4_pass() {
        for host in [MDNS, "192.168.1.5", "10.0.0.1", "172.16.0.1"] {
            assert_eq!(
                filtered(&format!("{host} 5000 typ host generation 0")).unwrap(),
                format!(
                    r#"{{"candidate":"candidate:5000 1 udp 99 {host} 5000 typ host","sdpMLineIndex":0}}"#
                )
            );
        }
        for rest in [
            "203.0.113.9 5000 typ host",
            "100.64.0.9 5000 typ host",
            "2001:db8::1 5000 typ host",
            "010.0.0.1 5000 typ host",
            "example.org 5000 typ host",
            "example.org.local 5000 typ host",
            "10.0.0.1 5000 typ srflx raddr 0.0.0.0 rport 0",
            "10.0.0.1 5000",
        ] {
            assert_eq!(filtered(rest), None, "{rest}");
        }
    }

    #[test]
    fn nothing_rides_along_with_a_local_candidate() {
        let twice = r#"10.0.0.1 1 typ host raddr 203.0.113.9","candidate":"candidate:1 1 udp 9 203.0.113.9 1 typ host"#;
        assert!(!filtered(twice).unwrap().contains("203"));
    }

    #[test]
    fn a_description_keeps_all_but_its_addresses() {
        let sdp = "v=0\r\no=- 7 2 IN IP4 203.0.113.9\r\nc=IN IP4 203.0.113.9\r\na=rtcp:9 IN IP4 203.0.113.9\r\n\
            a=mid:0\r A=Candidate:1 1 udp 9 203.0.113.9 1 typ host\na=ice-pwd:Xy\r\n";
        assert_eq!(
            without_addresses(sdp),
            "v=0\r\no=- 0 0 IN IP4 0.0.0.0\r\nc=IN IP4 0.0.0.0\r\na=mid:0\r\na=ice-pwd:Xy\r\n"
        );
    }
}
