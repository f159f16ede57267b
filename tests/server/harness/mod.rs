//! Starts servers, each on a port of its own, and provides clients for them.

mod http;
mod peer;

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub use http::Response;
pub use peer::{Pair, Peer};

/// How long to wait for something that must happen. Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A stand-in for the built page, quoted as a minifier would leave it.
pub const PAGE: &str = "<!doctype html><meta content name=noughts-signal>\
    <meta content name=noughts-stun><meta content name=noughts-invite><meta content name=noughts-lan>\
    <meta content=preview.png property=og:image>\
    <style>p{color:red}</style><script type=module>start()</script>";

pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_noughts"));
    command.env("RUST_LOG", "noughts=debug");
    command
}

/// A running server, killed when dropped.
pub struct Server {
    process: Child,
    dist: TempDir,
    pub address: SocketAddr,
    pub lan_link: Option<String>,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        let dist = TempDir::new().unwrap();
        fs::write(dist.path().join("index.html"), PAGE).unwrap();
        let mut process = command()
            .args(flags)
            .env("NOUGHTS_PORT", "0")
            .env("NOUGHTS_DIST", dist.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines();
        // The links are the banner's second paragraph.
        let links: Vec<String> = lines
            .map(Result::unwrap)
            .skip(2)
            .take_while(|line| !line.is_empty())
            .collect();
        let link = |label| {
            links
                .iter()
                .find_map(|line| Some(line.split_once(label)?.1.trim()))
        };
        let local = link("On this computer:").expect("the server prints its local link");
        let address = local
            .trim_start_matches("http://")
            .trim_end_matches('/')
            .parse()
            .unwrap();
        let lan_link = link("Same network only:").map(str::to_owned);
        Self {
            process,
            dist,
            address,
            lan_link,
        }
    }

    pub fn dist(&self) -> &Path {
        self.dist.path()
    }

    pub fn tcp(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_write_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    /// The value of one series, named without its `noughts_` prefix.
    pub fn metric(&self, series: &str) -> u64 {
        let report = self.get("/metrics", &[]).body;
        let prefix = format!("noughts_{series} ");
        let value = report.lines().find_map(|line| line.strip_prefix(&prefix));
        value
            .unwrap_or_else(|| panic!("no {series} in {report}"))
            .parse()
            .unwrap()
    }

    pub fn refusals(&self, reason: &str) -> u64 {
        self.metric(&format!("refusals_total{{reason=\"{reason}\"}}"))
    }

    /// Sends a signal such as `TERM`, and returns how the server exited and all that it logged.
    pub fn stop(mut self, signal: &str) -> (ExitStatus, String) {
        let id = self.process.id();
        let kill = format!("kill -s {signal} {id}");
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        let mut log = String::new();
        self.process
            .stderr
            .take()
            .unwrap()
            .read_to_string(&mut log)
            .unwrap();
        (self.process.wait().unwrap(), log)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[track_caller]
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !has_happened() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        sleep(Duration::from_millis(20));
    }
}
