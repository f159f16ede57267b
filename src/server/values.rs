//! Reads the values of flags as people write them. An error says what was expected.

use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use axum::http::Uri;
use bytesize::{ByteSize, MIB};
use ipnet::IpNet;

type Parsed<T> = Result<T, &'static str>;

/// Files of variables leave quotes and carriage returns on their values.
pub fn tidy(text: &str) -> &str {
    text.trim().trim_matches(['"', '\'']).trim()
}

pub fn list<T>(text: &str, item: fn(&str) -> Parsed<T>) -> Parsed<Vec<T>> {
    let items = text.split([',', ' ', '\n']).map(tidy);
    items.filter(|text| !text.is_empty()).map(item).collect()
}

pub fn switch(text: &str) -> Parsed<bool> {
    match tidy(text).to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err("expected true or false"),
    }
}

pub fn address(text: &str) -> Parsed<IpAddr> {
    let text = tidy(text);
    if text.eq_ignore_ascii_case("localhost") {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    match text.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => Ok(address.to_canonical()),
        Err(_) => Err("expected an address such as 127.0.0.1 or ::, without a port"),
    }
}

pub fn network(text: &str) -> Parsed<IpNet> {
    text.parse()
        .or_else(|_| address(text).map(IpNet::from))
        .or(Err(
            "expected an address such as 127.0.0.1 or a network such as 10.0.0.0/8",
        ))
}

pub fn port(text: &str) -> Parsed<u16> {
    tidy(text).parse().or(Err(
        "expected a number from 0 to 65535, in the flag, NOUGHTS_PORT or PORT",
    ))
}

/// Accepts an HTTP(S) URL that other paths can be appended to, and ends it with a slash.
pub fn base_url(text: &str) -> Parsed<String> {
    let text = tidy(text);
    if let Ok(uri) = text.parse::<Uri>()
        && let Some(scheme @ ("http" | "https")) = uri.scheme_str()
        && let Some(host) = uri.authority()
        && !text.contains(['?', '#', '@'])
    {
        return Ok(format!(
            "{scheme}://{host}{}/",
            uri.path().trim_end_matches('/')
        ));
    }
    Err("expected an address such as https://example.org/")
}

/// A malformed URL would stop every browser from using WebRTC, so it is caught here.
pub fn stun_url(text: &str) -> Parsed<String> {
    let text = text.to_lowercase();
    match text.split_once(':') {
        Some(("stun" | "stuns", host)) if !host.is_empty() && !host.contains(['/', '?', '@']) => {
            Ok(text)
        }
        _ => Err("expected an address such as stun:example.org:3478"),
    }
}

pub fn count(text: &str) -> Parsed<usize> {
    match tidy(text).replace([',', '_'], "").parse() {
        Ok(count @ 1..) => Ok(count),
        _ => Err("expected a whole number from 1 up"),
    }
}

pub fn size(text: &str) -> Parsed<usize> {
    match tidy(text).parse() {
        Ok(ByteSize(bytes @ MIB..)) => Ok(bytes.try_into().unwrap_or(usize::MAX)),
        _ => Err("expected a size with its unit, such as 64MiB, of at least 1MiB"),
    }
}

pub fn seconds(text: &str) -> Parsed<Duration> {
    match tidy(text).trim_end_matches('s').parse() {
        Ok(seconds @ 1..=86_400) => Ok(Duration::from_secs(seconds)),
        _ => Err("expected a whole number of seconds from 1 to 86400"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_as_people_write_it_equals_the_clean_one() {
        assert_eq!(port("\"9000\"\r"), Ok(9000));
        assert_eq!(count("10,000"), Ok(10_000));
        assert_eq!(seconds("90s"), Ok(Duration::from_secs(90)));
        assert_eq!(switch("Yes"), Ok(true));
        for text in ["64MiB", "64 mib", "64Mi", "67108864"] {
            assert_eq!(size(text), Ok(64 << 20), "{text}");
        }
        for text in ["localhost", " 127.0.0.1 ", "[::ffff:127.0.0.1]"] {
            assert_eq!(address(text), Ok(Ipv4Addr::LOCALHOST.into()), "{text}");
        }
        assert_eq!(
            base_url(" HTTPS://example.org ").unwrap(),
            "https://example.org/"
        );
        assert_eq!(
            list("STUN:a, stun:b stun:c,", stun_url).unwrap(),
            ["stun:a", "stun:b", "stun:c"]
        );
    }
}
