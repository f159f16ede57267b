//! The command line. Every setting can also be given as a `NOUGHTS_*` variable.

use std::env;
use std::ffi::OsStr;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::{Arg, CommandFactory, FromArgMatches, Parser};
use ipnet::IpNet;

use super::values;

/// Serves Noughts, the tic-tac-toe game that people play by opening a link.
#[derive(Parser)]
#[command(version, args_override_self = true)]
pub struct Config {
    /// Get a public link for a friend elsewhere, through your own `cloudflared`
    #[arg(long, env = "NOUGHTS_SHARE", value_parser = values::switch)]
    pub share: bool,

    /// Address to listen on; :: adds IPv6
    #[arg(long, env = "NOUGHTS_BIND", value_name = "ADDR")]
    #[arg(default_value = "0.0.0.0", value_parser = values::address)]
    pub bind: IpAddr,

    /// Port for HTTP (TCP) and STUN (UDP); 0 picks a free one. PORT sets it too
    #[arg(long, env = "NOUGHTS_PORT", value_name = "N")]
    #[arg(default_value = "8080", value_parser = values::port)]
    pub port: u16,

    /// Address on which to answer STUN, if not the one in --bind
    #[arg(long, env = "NOUGHTS_STUN_BIND", value_name = "ADDR")]
    #[arg(value_parser = values::address)]
    pub stun_bind: Option<IpAddr>,

    /// Address at which other people reach this server, for invitations and link previews
    #[arg(long, env = "NOUGHTS_PUBLIC_URL", value_name = "URL")]
    #[arg(value_parser = values::base_url)]
    pub public_url: Option<String>,

    /// STUN servers to use in place of the built-in one, separated by commas
    #[arg(long, env = "NOUGHTS_STUN", value_name = "URL")]
    #[arg(value_parser = |text: &str| values::list(text, values::stun_url))]
    stun: Vec<List<String>>,

    /// Proxies whose X-Forwarded-For is believed: addresses or networks, separated by commas
    #[arg(long, env = "NOUGHTS_TRUSTED_PROXY", value_name = "ADDR")]
    #[arg(value_parser = |text: &str| values::list(text, values::network))]
    trusted_proxy: Vec<List<IpNet>>,

    /// Who may read /metrics besides this machine: addresses or networks, separated by commas
    #[arg(long, env = "NOUGHTS_METRICS_FROM", value_name = "ADDR")]
    #[arg(value_parser = |text: &str| values::list(text, values::network))]
    metrics_from: Vec<List<IpNet>>,

    /// Most pages connected at once
    #[arg(long, env = "NOUGHTS_MAX_CONNECTIONS", value_name = "N")]
    #[arg(default_value = "10000", value_parser = values::count)]
    pub max_connections: usize,

    /// Most pages connected at once from one address
    #[arg(long, env = "NOUGHTS_MAX_PER_ADDRESS", value_name = "N")]
    #[arg(default_value = "1024", value_parser = values::count)]
    pub max_per_address: usize,

    /// Most memory for bytes on their way in or out; past it, those furthest behind are cut off
    #[arg(long, env = "NOUGHTS_MAX_QUEUED_BYTES", value_name = "SIZE")]
    #[arg(default_value = "64MiB", value_parser = values::size)]
    pub max_queued_bytes: usize,

    /// Seconds after which a silent page is disconnected
    #[arg(long, env = "NOUGHTS_IDLE_TIMEOUT", value_name = "SECONDS")]
    #[arg(default_value = "150", value_parser = values::seconds)]
    pub idle_timeout: Duration,

    /// Seconds that --share waits for its tunnel
    #[arg(long, env = "NOUGHTS_SHARE_TIMEOUT", value_name = "SECONDS")]
    #[arg(default_value = "30", value_parser = values::seconds)]
    pub share_timeout: Duration,

    /// Seconds that --share then holds its link back, so that the name resolves when first opened
    #[arg(long, env = "NOUGHTS_SHARE_DELAY", value_name = "SECONDS")]
    #[arg(default_value = "12", value_parser = values::seconds)]
    pub share_delay: Duration,

    /// Do not serve, but exit with status 0 if a server answers at --bind and --port
    #[arg(long)]
    pub health_check: bool,

    /// Serve the page from this directory, in place of the built-in one
    #[arg(long, env = "NOUGHTS_DIST", value_name = "DIR")]
    pub dist: Option<PathBuf>,
}

/// The items in one use of a flag. clap would take a second `Vec` to mean something else.
type List<T> = Vec<T>;

impl Config {
    /// Reads the flags and variables, or exits with a message.
    pub fn read() -> Self {
        let mut command = Self::command().mut_args(choose_variable);
        let config =
            Self::from_arg_matches(&command.get_matches_mut()).unwrap_or_else(|error| error.exit());
        if config.share && config.public_url.is_some() {
            let message = "--share makes its own public link, so leave out --public-url and NOUGHTS_PUBLIC_URL";
            command.error(ErrorKind::ArgumentConflict, message).exit();
        }
        config
    }

    pub fn address(&self) -> SocketAddr {
        SocketAddr::new(self.bind, self.port)
    }

    pub fn stun(&self) -> Vec<String> {
        self.stun.concat()
    }

    pub fn metrics_from(&self) -> Vec<IpNet> {
        self.metrics_from.concat()
    }

    pub fn trusted_proxies(&self) -> Vec<IpNet> {
        self.trusted_proxy.concat()
    }
}

/// Passes over variables that say nothing, and falls back on `PORT`, which hosting platforms set.
fn choose_variable(flag: Arg) -> Arg {
    let value = |name: &OsStr| Some(values::tidy(&env::var_os(name)?.to_string_lossy()).to_owned());
    let Some(own) = flag.get_env().and_then(value) else {
        return with_platform_port(flag);
    };
    // Kubernetes sets NOUGHTS_PORT to such an address for any service named "noughts".
    let is_service_link = flag.get_id() == "port" && own.contains("://");
    if own.is_empty() || is_service_link {
        with_platform_port(flag.env(None))
    } else {
        flag
    }
}

fn with_platform_port(flag: Arg) -> Arg {
    let is_set = || env::var("PORT").is_ok_and(|port| !values::tidy(&port).is_empty());
    if flag.get_id() == "port" && is_set() {
        flag.env("PORT")
    } else {
        flag
    }
}
