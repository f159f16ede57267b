//! What a proxy says about the client behind it.

use std::net::{IpAddr, SocketAddr};

use axum::http::uri::Authority;
use axum::http::{HeaderMap, Version, header};
use noughts_core::identity::Reach;

/// Whether a proxy has put its mark on this request.
pub fn is_forwarded(headers: &HeaderMap) -> bool {
    [
        "x-forwarded-for",
        "x-forwarded-host",
        "x-forwarded-proto",
        "forwarded",
        "via",
        "x-real-ip",
        "cf-connecting-ip",
    ]
    .iter()
    .any(|&name| headers.contains_key(name))
}

/// A proxy that leaves no mark either passes on the site's name, or is nginx and speaks HTTP/1.0.
pub fn may_be_proxied(version: Version, headers: &HeaderMap) -> bool {
    let host = headers.get(header::HOST);
    let host = host.and_then(|it| Authority::try_from(it.as_bytes().to_ascii_lowercase()).ok());
    version < Version::HTTP_11 || host.is_none_or(|it| Reach::of(it.host()) != Reach::ThisDevice)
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
