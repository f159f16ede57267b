//! The native server: the page, signalling and STUN, all on one port.
//!
//! It introduces the people in a room to each other and passes on what they send. It knows nothing
//! of the game and keeps nothing that outlives a connection, so it can restart at any moment.

mod admission;
mod allowance;
mod config;
mod limits;
mod links;
mod listener;
mod metered;
mod metrics;
mod rooms;
mod routes;
mod shutdown;
mod signal;
mod site;
mod state;
mod stun;

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::net::SocketAddr;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;
use tokio::net::{TcpListener, UdpSocket};
use tracing::{Level, info, warn};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use admission::Admission;
use config::Config;
use links::Links;
use metrics::Metrics;
use rooms::Rooms;
use shutdown::Shutdown;
use site::{PageSettings, Site};
use state::Server;

/// Serves until asked to stop.
pub fn main() -> ExitCode {
    let config = Config::parse();
    start_logging();
    match serve(config) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("noughts: {error}");
            ExitCode::FAILURE
        }
    }
}

#[tokio::main]
async fn serve(config: Config) -> io::Result<()> {
    let stop_requested = shutdown::requested()?;
    let listener = bind_http(SocketAddr::new(config.bind, config.port))?;
    let address = listener.local_addr()?;
    let stun_socket = bind_stun(&config, address).await;
    let links = Links::new(address, config.public_url.clone());
    raise_open_file_limit(&config);

    let page_settings = PageSettings {
        stun: match stun_socket {
            Some(_) => format!("stun:{{host}}:{}", address.port()),
            None => config.stun.join(" "),
        },
        public_url: links.public.clone(),
        lan_url: links.lan.clone(),
    };
    let server = Arc::new(Server {
        admission: Admission::new(&config),
        rooms: Rooms::default(),
        site: Site::new(config.dist.clone(), page_settings),
        metrics: Metrics::default(),
        shutdown: Shutdown::default(),
        config,
    });
    if let Some(socket) = stun_socket {
        tokio::spawn(stun::respond(socket, server.clone()));
    }

    // A closed standard output is no reason to stop serving.
    let banner = links.banner(io::stdout().is_terminal());
    let _ = io::stdout().write_all(banner.as_bytes());

    tokio::select! {
        () = listener::accept(listener, server.clone()) => {}
        () = stop_requested => info!("stopping"),
    }
    server.shutdown.finish().await;
    Ok(())
}

fn bind_http(address: SocketAddr) -> io::Result<TcpListener> {
    listener::bind(address).map_err(|error| {
        let message = match error.kind() {
            ErrorKind::AddrInUse => format!(
                "port {} is already in use. Stop what is using it, or choose another with --port.",
                address.port()
            ),
            _ => format!("cannot listen on {address}: {error}"),
        };
        io::Error::new(error.kind(), message)
    })
}

/// Opens the built-in STUN responder's port, unless the operator has named other servers.
async fn bind_stun(config: &Config, address: SocketAddr) -> Option<UdpSocket> {
    if !config.stun.is_empty() {
        return None;
    }
    UdpSocket::bind(address)
        .await
        .inspect_err(|error| {
            warn!(%error, "cannot answer STUN on UDP {address}, so more games will use the relay");
        })
        .ok()
}

/// Many systems start a process with room for only 1,024 sockets, but let it ask for more.
fn raise_open_file_limit(config: &Config) {
    let needed = config.max_connections as u64;
    match rlimit::increase_nofile_limit(u64::MAX) {
        Ok(allowed) if allowed <= needed => {
            warn!("the system allows {allowed} open files, too few for {needed} connections");
        }
        Ok(_) => {}
        Err(error) => warn!(%error, "cannot raise the limit on open files"),
    }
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
