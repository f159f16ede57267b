//! How far a link reaches, judged by its host.

use std::net::Ipv4Addr;

/// Who can open a link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reach {
    #[default]
    Anyone,
    SameNetwork,
    ThisDevice,
}

impl Reach {
    /// Judges by a host as URLs spell it: in lower case, with IPv6 in brackets.
    pub fn of(host: &str) -> Reach {
        match host.parse::<Ipv4Addr>() {
            Ok(ip) if ip.is_loopback() || ip.is_unspecified() => Reach::ThisDevice,
            Ok(ip) if ip.is_private() || ip.is_link_local() => Reach::SameNetwork,
            _ if matches!(host, "localhost" | "[::1]") || host.ends_with(".localhost") => {
                Reach::ThisDevice
            }
            _ if host.ends_with(".local") || host.starts_with("[fd") => Reach::SameNetwork,
            _ => Reach::Anyone,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_tells_how_far_a_link_reaches() {
        for (reach, hosts) in [
            (
                Reach::ThisDevice,
                "localhost game.localhost 127.0.0.2 0.0.0.0 [::1]",
            ),
            (
                Reach::SameNetwork,
                "192.168.1.5 10.0.0.1 172.31.0.1 den.local [fd00::1]",
            ),
            (
                Reach::Anyone,
                "example.com 10.example.com 172.32.0.1 [2001:db8::1]",
            ),
        ] {
            for host in hosts.split(' ') {
                assert_eq!(Reach::of(host), reach, "{host}");
            }
        }
    }
}
