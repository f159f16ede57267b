//! What a proxy says about the client behind it.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;

/// Whether a proxy has put its mark on this request.
pub fn is_forwarded(headers: &HeaderMap) -> bool {
    [
        "x-forwarded-for",
        "forwarded",
        "x-real-ip",
        "cf-connecting-ip",
    ]
    .iter()
    .any(|&name| headers.contains_key(name))
}

/// The entries of `X-Forwarded-For`, the nearest last, and `None` for any that is no address.
pub fn hops(headers: &HeaderMap) -> impl DoubleEndedIterator<Item = Option<IpAddr>> {
    headers
        .get_all("x-forwarded-for")
        .into_iter()
        .flat_map(|line| line.as_bytes().split(|&byte| byte == b','))
        .map(|hop| address(str::from_utf8(hop).ok()?))
}

/// Some proxies add the client's port, and some bracket or quote an IPv6 address.
fn address(hop: &str) -> Option<IpAddr> {
    let hop = hop.trim().trim_matches('"');
    let with_port = hop.parse().map(|address: SocketAddr| address.ip());
    let address = with_port.or_else(|_| hop.trim_matches(['[', ']']).parse());
    Some(address.ok()?.to_canonical())
}
