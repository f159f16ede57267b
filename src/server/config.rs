//! The command line. Every flag can also be given as a `NOUGHTS_*` variable.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use axum::http::Uri;
use clap::Parser;
use ipnet::IpNet;

/// Serves Noughts, the tic-tac-toe game that people play by opening a link.
#[derive(Parser)]
#[command(version)]
pub struct Config {
    /// Address to listen on
    #[arg(
        long,
        env = "NOUGHTS_BIND",
        value_name = "ADDR",
        default_value = "0.0.0.0"
    )]
    pub bind: IpAddr,

    /// Port for HTTP (TCP) and STUN (UDP); 0 picks a free one
    #[arg(long, env = "NOUGHTS_PORT", value_name = "N", default_value_t = 8080)]
    pub port: u16,

    /// Address at which other people reach this server, for invitations and link previews
    #[arg(long, env = "NOUGHTS_PUBLIC_URL", value_name = "URL", value_parser = base_url)]
    pub public_url: Option<String>,

    /// STUN servers to use in place of the built-in one, separated by commas
    #[arg(long, env = "NOUGHTS_STUN", value_name = "URL", value_delimiter = ',')]
    #[arg(value_parser = stun_url)]
    pub stun: Vec<String>,

    /// Proxies whose X-Forwarded-For is believed: addresses or networks, separated by commas
    #[arg(
        long,
        env = "NOUGHTS_TRUSTED_PROXY",
        value_name = "ADDR",
        value_delimiter = ','
    )]
    #[arg(value_parser = network)]
    pub trusted_proxy: Vec<IpNet>,

    /// Most pages connected at once
    #[arg(
        long,
        env = "NOUGHTS_MAX_CONNECTIONS",
        value_name = "N",
        default_value_t = 10_000
    )]
    pub max_connections: usize,

    /// Most pages connected at once from one address
    #[arg(
        long,
        env = "NOUGHTS_MAX_PER_ADDRESS",
        value_name = "N",
        default_value_t = 256
    )]
    pub max_per_address: usize,

    /// Seconds after which a silent page is disconnected
    #[arg(
        long,
        env = "NOUGHTS_IDLE_TIMEOUT",
        value_name = "SECONDS",
        default_value = "150"
    )]
    #[arg(value_parser = seconds)]
    pub idle_timeout: Duration,

    /// Serve the page from this directory, for development and tests
    #[arg(long, env = "NOUGHTS_DIST", value_name = "DIR", hide = true)]
    pub dist: Option<PathBuf>,
}

/// Accepts an HTTP(S) URL that other paths can be appended to, and ends it with a slash.
fn base_url(text: &str) -> Result<String, &'static str> {
    let is_base =
        |uri: Uri| matches!(uri.scheme_str(), Some("http" | "https")) && !text.contains(['?', '#']);
    if text.parse().is_ok_and(is_base) {
        Ok(format!("{}/", text.trim_end_matches('/')))
    } else {
        Err("expected an address such as https://example.org/")
    }
}

/// A malformed URL would stop every browser from using WebRTC, so it is caught here.
fn stun_url(text: &str) -> Result<String, &'static str> {
    match text.split_once(':') {
        Some(("stun" | "stuns", host))
            if !host.is_empty() && !host.contains([' ', '/', '?', '@']) =>
        {
            Ok(text.to_owned())
        }
        _ => Err("expected an address such as stun:example.org:3478"),
    }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    text.parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from))
        .map_err(|_| "expected an address such as 127.0.0.1 or a network such as 10.0.0.0/8")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds @ 1..=86_400) => Ok(Duration::from_secs(seconds)),
        _ => Err("expected a whole number from 1 to 86400"),
    }
}
