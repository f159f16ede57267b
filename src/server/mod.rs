//! The native server: the page, signalling and STUN, all on one port.
//!
//! It introduces the people in a room to each other and passes on what they send. It knows nothing
//! of the game and keeps nothing that outlives a connection, so it can restart at any moment.

mod admission;
mod allowance;
mod budget;
mod config;
mod doors;
mod forwarded;
mod health;
mod limits;
mod links;
mod listener;
mod metered;
mod metrics;
mod refusal;
mod rooms;
mod routes;
mod share;
mod shutdown;
mod signal;
mod site;
mod sockets;
mod state;
mod stun;
mod tunnel;
mod values;
mod wire;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::process::ExitCode;
use std::sync::Arc;

use ipnet::IpNet;
use tracing::{Level, info, warn};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use admission::Admission;
use budget::Budget;
use config::Config;
use links::Links;
use metrics::Metrics;
use rooms::Rooms;
use shutdown::Shutdown;
use site::{PageSettings, Site};
use state::Server;
use stun::Responder;
use tunnel::Tunnel;

/// Serves until asked to stop.
pub fn main() -> ExitCode {
    let config = Config::read();
    start_logging();
    let outcome = if config.health_check {
        health::check(Links::new(config.address(), None).local)
    } else {
        serve(config)
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            links::print_error(&error.to_string());
            ExitCode::FAILURE
        }
    }
}

/// On one thread, because the C allocator keeps a heap for each, and each heap stays as large as
/// it has ever been. Rooms share nothing, so more cores are used by running more servers.
#[tokio::main(flavor = "current_thread")]
async fn serve(config: Config) -> io::Result<()> {
    let stop_requested = shutdown::requested()?;
    let listener = sockets::tcp(config.address())?;
    let address = listener.local_addr()?;
    let responder = bind_stun(&config, address);
    let links = Links::new(address, config.public_url.clone());
    let mut tunnel = config
        .share
        .then(|| Tunnel::start(links.local))
        .transpose()?;

    let page_settings = PageSettings {
        stun: match responder {
            Some(_) => format!("stun:{{host}}:{}", address.port()),
            None => config.stun().join(" "),
        },
        public_url: links.public.clone(),
        lan_url: links.lan.clone(),
    };
    let server = Arc::new(Server {
        admission: admission(&config, links.local.ip()),
        budget: Budget::new(config.max_queued_bytes),
        rooms: Rooms::default(),
        doors: Default::default(),
        site: Site::new(config.dist.clone(), page_settings),
        metrics: Metrics::default(),
        shutdown: Shutdown::default(),
        config,
    });
    if let Some(responder) = responder {
        tokio::spawn(responder.run(server.clone()));
    }
    links::print(&links.banner(tunnel.is_some()));

    // A task like any other: the main future would be polled more often than the connections.
    let accepting = tokio::spawn(listener::accept(listener, server.clone()));
    let outcome = tokio::select! {
        biased;
        () = stop_requested => Ok(()),
        error = share::publish(&mut tunnel, &server) => Err(error),
    };
    info!("stopping");
    accepting.abort();
    server.shutdown.finish().await;
    outcome
}

/// Opens the built-in STUN responder's port, unless the operator has named other servers.
fn bind_stun(config: &Config, http: SocketAddr) -> Option<Responder> {
    if !config.stun().is_empty() {
        return None;
    }
    let address = SocketAddr::new(config.stun_bind.unwrap_or(http.ip()), http.port());
    Responder::bind(address)
        .inspect_err(|error| {
            warn!(%error, "cannot answer STUN on UDP {address}, so more games will use the relay");
        })
        .ok()
}

fn admission(config: &Config, local: IpAddr) -> Admission {
    let mut proxies = config.trusted_proxies();
    if config.share {
        // The tunnel connects from one of these.
        proxies.extend([local, Ipv4Addr::LOCALHOST.into()].map(IpNet::from));
    }
    let open_files = raise_open_file_limit();
    let admission = Admission::new(config, proxies, open_files);
    let pages = admission.max_pages();
    if pages < config.max_connections {
        warn!(
            "the system allows {open_files} open files, enough for {pages} pages; `ulimit -n` raises that"
        );
    }
    admission
}

/// Many systems start a process with room for only 1,024 sockets, but let it ask for more.
fn raise_open_file_limit() -> usize {
    let allowed = rlimit::increase_nofile_limit(u64::MAX)
        .inspect_err(|error| warn!(%error, "cannot raise the limit on open files"));
    #[cfg(unix)]
    let allowed = allowed.or_else(|_| rlimit::Resource::NOFILE.get_soft());
    allowed.map_or(usize::MAX, |files| files.try_into().unwrap_or(usize::MAX))
}

/// Logs to standard error. Libraries are left out by default, as they may quote what clients send.
fn start_logging() {
    let filter = std::env::var("RUST_LOG")
        .ok()
        .and_then(|directives| directives.parse().ok())
        .unwrap_or_else(|| Targets::new().with_target("noughts", Level::INFO));
    let lines = tracing_subscriber::fmt::layer()
        .with_target(false)
        .with_writer(io::stderr);
    tracing_subscriber::registry()
        .with(lines)
        .with(filter)
        .init();
}
