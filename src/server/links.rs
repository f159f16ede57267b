//! Works out the addresses at which the game can be opened, and lays them out for a terminal.

use std::io::{self, IsTerminal, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use qrcodegen::{QrCode, QrCodeEcc};

pub struct Links {
    /// Where a program on this computer connects.
    pub local: SocketAddr,
    /// For other devices on the same network, if any can reach us.
    pub lan: Option<String>,
    /// For everyone, if the operator has given one.
    pub public: Option<String>,
}

impl Links {
    pub fn new(bound: SocketAddr, public: Option<String>) -> Self {
        let (local, lan) = match bound.ip() {
            ip if ip.is_unspecified() => (Ipv4Addr::LOCALHOST.into(), lan_address()),
            ip if ip.is_loopback() => (ip, None),
            ip => (ip, Some(ip)),
        };
        let at = |ip| SocketAddr::new(ip, bound.port());
        Self {
            local: at(local),
            lan: lan.map(|ip| format!("http://{}/", at(ip))),
            public,
        }
    }

    /// Lists the links. The one that reaches furthest gets a QR code, unless a better is to come.
    pub fn banner(&self, awaits_tunnel: bool) -> String {
        let mut banner = format!(
            "Noughts is running. Ctrl-C stops it.\n\n  On this computer:   http://{}/\n",
            self.local
        );
        if let Some(lan) = &self.lan {
            banner += &format!("  Same network only:  {lan}\n");
        }
        banner
            + &match (&self.public, &self.lan) {
                (Some(public), _) => shared(public),
                (None, Some(lan)) if !awaits_tunnel => format!("\n{}", qr_code(lan)),
                _ => "\n".to_owned(),
            }
    }
}

/// The end of the banner: the link for everyone, and its QR code.
pub fn shared(link: &str) -> String {
    format!("  From anywhere:      {link}\n\n{}", qr_code(link))
}

/// Unlike `print!`, takes a closed output as no reason to stop serving.
pub fn print(text: &str) {
    let _ = io::stdout().write_all(text.as_bytes());
}

pub fn print_error(text: &str) {
    let _ = writeln!(io::stderr(), "noughts: {text}");
}

fn qr_code(link: &str) -> String {
    let code = QrCode::encode_text(link, QrCodeEcc::Low);
    code.map_or_else(
        |_| String::new(),
        |code| draw(&code, io::stdout().is_terminal()),
    )
}

fn lan_address() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    // A point-to-point interface is a VPN, which the phone on the table is not part of.
    let usable = interfaces
        .iter()
        .filter(|it| it.is_oper_up() && !it.is_p2p());
    likeliest_lan(usable.map(|interface| interface.ip()))
}

/// Home routers hand out 192.168 addresses and offices 10, while 172 is usually a container bridge.
fn likeliest_lan(addresses: impl Iterator<Item = IpAddr>) -> Option<IpAddr> {
    addresses
        .filter_map(|address| match address {
            IpAddr::V4(v4) if !v4.is_loopback() && !v4.is_link_local() => Some(v4),
            _ => None,
        })
        .min_by_key(|address| match address.octets() {
            [192, 168, ..] => 0,
            [10, ..] => 1,
            _ => 2,
        })
        .map(IpAddr::V4)
}

/// Draws two rows of modules on each line, the light ones in ink. With `colour` the ink is white on
/// black whatever the terminal's theme, since some cameras cannot read an inverted code.
fn draw(code: &QrCode, colour: bool) -> String {
    const MARGIN: i32 = 2;
    let (start, end) = if colour {
        ("\x1b[97;40m", "\x1b[0m")
    } else {
        ("", "")
    };
    let span = -MARGIN..code.size() + MARGIN;
    let line = |y| {
        let blocks: String = span
            .clone()
            .map(
                |x| match (code.get_module(x, y), code.get_module(x, y + 1)) {
                    (false, false) => '█',
                    (false, true) => '▀',
                    (true, false) => '▄',
                    (true, true) => ' ',
                },
            )
            .collect();
        format!("  {start}{blocks}{end}\n")
    };
    span.clone().step_by(2).map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pick(addresses: &[&str]) -> Option<String> {
        let addresses = addresses.iter().map(|address| address.parse().unwrap());
        likeliest_lan(addresses).map(|address| address.to_string())
    }

    #[test]
    fn the_home_network_is_preferred_to_a_container_bridge() {
        let picked = pick(&["127.0.0.1", "172.17.0.1", "fe80::1", "192.168.1.5"]);
        assert_eq!(picked.as_deref(), Some("192.168.1.5"));
    }

    #[test]
    fn a_computer_on_no_network_has_no_lan_link() {
        assert_eq!(pick(&["127.0.0.1", "::1", "169.254.3.4"]), None);
    }
}
