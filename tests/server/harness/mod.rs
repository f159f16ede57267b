//! Starts servers, each on a port of its own, and provides clients for them.

mod http;
mod peer;

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use tempfile::{NamedTempFile, TempDir};

pub use http::{Response, ask};
pub use peer::{Pair, Peer};

/// How long to wait for something that must happen. Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A stand-in for the built page, quoted as a minifier would leave it.
pub const PAGE: &str = "<!doctype html><meta content name=noughts-signal>\
    <meta content name=noughts-stun><meta content name=noughts-invite><meta content name=noughts-lan>\
    <meta content=preview.png property=og:image>\
    <style>p{color:red}</style><script type=module>start()</script>";

/// As in a request that is made on the server's own machine.
pub const LOCAL: &str = "host: localhost";

pub const BINARY: &str = env!("CARGO_BIN_EXE_noughts");

pub fn command() -> Command {
    let mut command = Command::new(BINARY);
    command.env("NOUGHTS_PORT", "0").env_remove("PORT");
    command.env("RUST_LOG", "noughts=debug");
    command
}

/// The server under a limit as the shell's `ulimit` takes it, such as `-n 256`.
pub fn limited(limit: &str) -> Command {
    let mut command = Command::new("bash");
    let script = format!("ulimit {limit} && exec \"$0\" --port 0 \"$@\"");
    command.args(["-c", &script, BINARY]);
    command
}

/// A running server, killed when dropped.
pub struct Server {
    process: Child,
    /// What it prints after its links.
    output: Receiver<String>,
    /// A file, since a pipe that nobody reads would fill up and stop the server.
    log: NamedTempFile,
    dist: TempDir,
    pub address: SocketAddr,
    pub lan_link: Option<String>,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        Self::launch(command().args(flags))
    }

    pub fn launch(command: &mut Command) -> Self {
        // Tests share this process, and some open over a thousand sockets.
        rlimit::increase_nofile_limit(u64::MAX).unwrap();
        let (dist, log) = (TempDir::new().unwrap(), NamedTempFile::new().unwrap());
        fs::write(dist.path().join("index.html"), PAGE).unwrap();
        let mut process = command
            .env("NOUGHTS_DIST", dist.path())
            .stdout(Stdio::piped())
            .stderr(log.reopen().unwrap())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || lines.try_for_each(|line| sender.send(line.ok()?).ok()));
        // The links are the banner's second paragraph.
        let links: Vec<String> = output
            .iter()
            .skip(2)
            .take_while(|line| !line.is_empty())
            .collect();
        let link = |label| {
            links
                .iter()
                .find_map(|line| Some(line.split_once(label)?.1.trim()))
        };
        let local = link("On this computer:")
            .unwrap_or_else(|| panic!("no link, but: {:?}", fs::read_to_string(&log)));
        let address = local
            .trim_start_matches("http://")
            .trim_end_matches('/')
            .parse()
            .unwrap();
        let lan_link = link("Same network only:").map(str::to_owned);
        Self {
            process,
            output,
            log,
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
        let report = self.get("/metrics", &[LOCAL]).body;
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

    /// Its resident memory in KiB.
    #[cfg(target_os = "linux")]
    pub fn memory(&self) -> usize {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let (_, rest) = status.split_once("VmRSS:").unwrap();
        rest.split_whitespace().next().unwrap().parse().unwrap()
    }

    /// The next line that it prints within this time.
    pub fn printed(&self, within: Duration) -> Option<String> {
        self.output.recv_timeout(within).ok()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    /// Sends a signal such as `TERM`, and returns how the server exited and all that it logged.
    pub fn stop(self, signal: &str) -> (ExitStatus, String) {
        assert!(send_signal(signal, self.process.id()));
        self.exit()
    }

    /// The same for a server that stops by itself.
    pub fn exit(mut self) -> (ExitStatus, String) {
        eventually("the server exits", || {
            self.process.try_wait().unwrap().is_some()
        });
        (self.process.wait().unwrap(), self.log())
    }
}

/// Returns whether there was such a process.
pub fn send_signal(signal: &str, process: u32) -> bool {
    let kill = format!("kill -s {signal} {process}");
    let output = Command::new("sh").args(["-c", &kill]).output();
    output.unwrap().status.success()
}

/// Runs a server that must fail to start, and returns its complaint.
#[track_caller]
pub fn complaint(command: &mut Command) -> String {
    let mut process = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // One that prints its banner has started after all, and would never exit.
    let has_started = process.stdout.take().unwrap().read(&mut [0]).unwrap() > 0;
    if has_started {
        process.kill().unwrap();
    }
    let output = process.wait_with_output().unwrap();
    assert!(!has_started && !output.status.success());
    String::from_utf8(output.stderr).unwrap()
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
