//! The addresses in a browser's handshakes. Home 0 has none, which keeps most tests short.

use noughts_transport::Handshake;

const PUBLIC: &str = "203.0.113.";

pub fn description(who: usize, home: u8) -> String {
    match home {
        0 => String::new(),
        _ => format!("c=IN IP4 {PUBLIC}{who}\r\n"),
    }
}

pub fn candidates(who: usize, home: u8) -> impl Iterator<Item = Handshake> {
    let all = (home > 0).then(|| {
        [
            candidate(&format!("192.168.{home}.{who} 1 typ host")),
            public(who),
        ]
    });
    all.into_iter().flatten()
}

pub fn public(who: usize) -> Handshake {
    candidate(&format!("{PUBLIC}{who} 1 typ srflx"))
}

/// Whose public address it holds, if anyone's.
pub fn public_in(step: &Handshake) -> Option<usize> {
    let (Handshake::Offer(text) | Handshake::Answer(text) | Handshake::IceCandidate(text)) = step;
    text.split_once(PUBLIC)?
        .1
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}

fn candidate(rest: &str) -> Handshake {
    Handshake::IceCandidate(format!(r#"{{"candidate":"candidate:1 1 udp 1 {rest}"}}"#))
}
