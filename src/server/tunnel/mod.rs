//! Runs the operator's own `cloudflared` for a quick tunnel, and follows what it reports.

mod status;

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;
use std::{env, thread};

use tempfile::NamedTempFile;
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

use status::Status;

const INSTALL_PAGE: &str = "https://github.com/cloudflare/cloudflared/releases";
/// How long after its last line the program is checked on. Ctrl-C reaches it too, and this lets us
/// hear that first.
const CHECK_AFTER: Duration = Duration::from_millis(200);

/// The program stops when this is dropped.
pub struct Tunnel {
    process: Child,
    /// Stops the program if this process is killed outright, where there is a shell to do that.
    minder: Option<Child>,
    lines: mpsc::Receiver<String>,
    status: Status,
    _config: NamedTempFile,
}

impl Tunnel {
    /// Starts a tunnel to `origin`. Every error of this type is worded for the operator.
    pub fn start(origin: SocketAddr) -> io::Result<Self> {
        let config = empty_config().map_err(|error| {
            io::Error::other(format!(
                "cannot write cloudflared's settings: {error}. Set TMPDIR to a writable directory."
            ))
        })?;
        let mut command = Command::new("cloudflared");
        command
            // Its default, QUIC, gives a dead address where UDP is blocked.
            .args([
                "tunnel",
                "--no-autoupdate",
                "--protocol",
                "http2",
                "--config",
            ])
            .arg(config.path())
            .args(["--url", &format!("http://{origin}")])
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::piped());
        // These stand for its flags, and could silence it or name another tunnel.
        for (name, _) in env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"TUNNEL_") {
                command.env_remove(name);
            }
        }
        let mut process = command.spawn().map_err(explain_launch)?;
        Ok(Self {
            minder: mind(&process),
            lines: read_lines(process.stderr.take().expect("it was piped")),
            process,
            status: Status::default(),
            _config: config,
        })
    }

    /// Waits until the tunnel carries traffic, which is some time after it has an address.
    pub async fn link(&mut self, patience: Duration) -> io::Result<String> {
        let what = match timeout(patience, self.until(Status::working_link)).await {
            Ok(Ok(link)) => return Ok(link),
            Ok(Err(status)) => format!("stopped before the tunnel was ready ({status})"),
            Err(_) => format!("had no tunnel ready after {} s", patience.as_secs()),
        };
        let complaint = self.status.complaint.as_ref();
        let quote = complaint.map_or_else(String::new, |words| format!("It said: {words}\n"));
        Err(io::Error::other(format!(
            "cloudflared {what}.\n{quote}Check that this computer is online and may connect to TCP \
             ports 443 and 7844, then try again. Without --share, people on your network can still play."
        )))
    }

    /// Keeps up with the program for this long, or until it ends.
    pub async fn follow_for(&mut self, time: Duration) {
        let _ = timeout(time, self.until(|_| None::<()>)).await;
    }

    /// Waits until the tunnel is connected, or until it is not. An error is how the program ended.
    pub async fn until_connected(&mut self, wanted: bool) -> Result<(), ExitStatus> {
        self.until(|status| (status.is_connected() == wanted).then_some(()))
            .await
    }

    async fn until<T>(&mut self, find: impl Fn(&Status) -> Option<T>) -> Result<T, ExitStatus> {
        loop {
            if let Some(found) = find(&self.status) {
                return Ok(found);
            }
            match self.next_line().await {
                Ok(line) => self.status.read(&line),
                Err(exit) => {
                    self.status.disconnect();
                    return Err(exit);
                }
            }
        }
    }

    async fn next_line(&mut self) -> Result<String, ExitStatus> {
        loop {
            tokio::select! {
                Some(line) = self.lines.recv() => return Ok(line),
                () = sleep(CHECK_AFTER) => {}
            }
            if let Ok(Some(status)) = self.process.try_wait() {
                return Err(status);
            }
        }
    }
}

impl Drop for Tunnel {
    /// Asked politely, it would wait 30 s for requests that can no longer be answered.
    fn drop(&mut self) {
        for process in self.minder.iter_mut().chain([&mut self.process]) {
            let _ = process.kill();
            let _ = process.wait();
        }
    }
}

/// Ingress rules in the operator's own file would override `--url`, and publish something else.
fn empty_config() -> io::Result<NamedTempFile> {
    let mut file = NamedTempFile::with_suffix("-noughts.yml")?;
    file.write_all(b"{}\n")?;
    Ok(file)
}

fn explain_launch(error: io::Error) -> io::Error {
    let what = match error.kind() {
        ErrorKind::NotFound => "is not on PATH".to_owned(),
        _ => format!("did not start ({error})"),
    };
    io::Error::other(format!(
        "--share needs cloudflared, which {what}. Install it from {INSTALL_PAGE} or with \
         `brew install cloudflared`, then try again. It needs no account."
    ))
}

/// A tunnel left behind would publish whatever listens on the port next. The shell's `read`
/// returns when our end of its pipe closes, however this process ends.
fn mind(process: &Child) -> Option<Child> {
    Command::new("/bin/sh")
        .args(["-c", &format!("read -r _; kill {}", process.id())])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .ok()
}

fn read_lines(output: impl Read + Send + 'static) -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel(16);
    thread::spawn(move || {
        BufReader::new(output)
            .split(b'\n')
            .map_while(Result::ok)
            .try_for_each(|line| {
                sender
                    .blocking_send(String::from_utf8_lossy(&line).into())
                    .ok()
            })
    });
    receiver
}
