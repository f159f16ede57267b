//! `--share`, against a script that stands in for `cloudflared`.
#![cfg(unix)]

use std::fs;
use std::io::Write;
use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tokio::signal::unix::{SignalKind, signal};

use crate::harness::{PATIENCE, Server, command, complaint, eventually, send_signal};

const LINK: &str = "https://some-plain-words.trycloudflare.com/";
const ADDRESS: &str = "\
2026-01-01T00:00:00Z INF Requesting new quick Tunnel on trycloudflare.com...
2026-01-01T00:00:00Z WRN Post \"https://api.trycloudflare.com/tunnel\": retrying
2026-01-01T00:00:00Z INF |  Your quick Tunnel has been created! Visit it at:  |
2026-01-01T00:00:00Z INF |  https://some-plain-words.trycloudflare.com        |";
const READY: &str = "2026-01-01T00:00:01Z INF Registered tunnel connection connIndex=0";
const LOST: &str = "\
2026-01-01T00:00:02Z INF Lost connection with the edge connIndex=0
2026-01-01T00:00:02Z ERR Serve tunnel error error=\"connection with edge closed\" connIndex=0
2026-01-01T00:00:02Z INF Retrying connection in up to 1s connIndex=0";
const ABOUT_A_ROOM: &str = "2026-01-01T00:00:02Z ERR Request failed \
    dest=https://some-plain-words.trycloudflare.com/signal/secret";

/// It notes how it was started, then prints the lines it is given until one says `exit`.
struct StandIn(TempDir);

impl StandIn {
    fn new() -> Self {
        let stand_in = Self(TempDir::new().unwrap());
        stand_in.say("");
        stand_in
    }

    fn command(&self) -> Command {
        let tools = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/server/stand-in");
        let mut command = command();
        command.arg("--share").env("STAND_IN", self.0.path());
        command.env("PATH", format!("{tools}:/usr/bin:/bin"));
        command.env("NOUGHTS_SHARE_DELAY", "1");
        command
    }

    fn say(&self, lines: &str) {
        let mut options = fs::File::options();
        let file = options
            .create(true)
            .append(true)
            .open(self.0.path().join("lines"));
        file.unwrap()
            .write_all(format!("{lines}\n").as_bytes())
            .unwrap();
    }

    fn noted(&self, what: &str) -> String {
        eventually("it has started", || self.0.path().join("started").exists());
        fs::read_to_string(self.0.path().join(what))
            .unwrap()
            .trim()
            .to_owned()
    }

    /// One whose parent was killed may stay listed until the system reaps it, so it says so itself.
    fn is_running(&self) -> bool {
        !self.0.path().join("stopped").exists()
            && send_signal("0", self.noted("id").parse().unwrap())
    }

    fn ready_server(&self) -> Server {
        self.say(&format!("{ADDRESS}\n{READY}"));
        let server = Server::launch(&mut self.command());
        printed_until(&server, LINK);
        server
    }
}

fn printed_until(server: &Server, last: &str) -> String {
    let mut printed = String::new();
    while !printed.contains(last) {
        printed += &server
            .printed(PATIENCE)
            .unwrap_or_else(|| panic!("no {last} in {printed}"));
        printed += " ";
    }
    printed
}

fn invites_to_tunnel(server: &Server) -> bool {
    let page = server.get("/", &["host: localhost"]);
    page.body
        .contains(&format!(r#""noughts-invite" content="{LINK}""#))
}

#[test]
fn the_tunnel_publishes_this_server_whatever_the_users_own_settings() {
    for (bind, host) in [("0.0.0.0", "127.0.0.1"), ("::1", "[::1]")] {
        let stand_in = StandIn::new();
        let server = Server::launch(
            stand_in
                .command()
                .args(["--bind", bind])
                .env("TUNNEL_NAME", "mine"),
        );
        let (file, port) = (stand_in.noted("config-path"), server.address.port());
        assert_eq!(
            stand_in.noted("arguments"),
            format!(
                "tunnel --no-autoupdate --protocol http2 --config {file} --url http://{host}:{port}"
            )
        );
        assert_eq!(fs::read_to_string(&file).unwrap().trim(), "{}");
        assert_eq!(stand_in.noted("name"), "");
        assert_eq!(
            server
                .get(
                    "/metrics",
                    &["x-forwarded-for: 192.0.2.1", crate::harness::LOCAL]
                )
                .status,
            404
        );

        server.stop("TERM");
        assert!(!fs::exists(file).unwrap());
    }
}

#[test]
fn the_link_is_given_once_it_works_with_its_code_and_its_terms() {
    let stand_in = StandIn::new();
    stand_in.say(ADDRESS);
    let server = Server::launch(&mut stand_in.command());
    printed_until(&server, "Asking cloudflared");
    stand_in.noted("id");
    while let Some(line) = server.printed(Duration::from_millis(500)) {
        assert_eq!(line, "");
    }
    assert!(!invites_to_tunnel(&server));

    stand_in.say(READY);
    let printed = printed_until(&server, "█");
    let link = format!("From anywhere:      {LINK}");
    for words in [
        &link,
        "testing",
        "terms",
        "sees relayed",
        "200 requests",
        "Scores stay with this address",
        "Back up",
    ] {
        assert!(printed.contains(words), "no {words} in {printed}");
    }
    assert!(invites_to_tunnel(&server));
}

#[test]
fn the_link_is_held_back_while_its_name_may_not_resolve() {
    let stand_in = StandIn::new();
    stand_in.say(ADDRESS);
    let server = Server::launch(stand_in.command().env_remove("NOUGHTS_SHARE_DELAY"));
    let connected = Instant::now();
    stand_in.say(READY);
    eventually("the terminal or the page has the link", || {
        let line = server.printed(Duration::ZERO).unwrap_or_default();
        line.contains(LINK) || invites_to_tunnel(&server)
    });
    let waited = connected.elapsed();
    assert!(waited >= Duration::from_secs(12), "{waited:?}");
}

#[test]
fn a_tunnel_that_is_lost_before_its_link_is_due_gives_the_link_once_it_is_back() {
    let stand_in = StandIn::new();
    stand_in.say(&format!("{ADDRESS}\n{READY}\n{LOST}"));
    let server = Server::launch(&mut stand_in.command());
    while let Some(line) = server.printed(Duration::from_secs(3)) {
        assert!(!line.contains(LINK), "{line}");
    }
    stand_in.say(READY);
    printed_until(&server, LINK);
}

#[test]
fn a_tunnel_that_loses_its_connection_is_reported_and_again_when_it_is_back() {
    let stand_in = StandIn::new();
    let server = stand_in.ready_server();
    let count = |words| server.log().matches(words).count();
    for time in 1..=2 {
        stand_in.say(&format!("{ABOUT_A_ROOM}\n{LOST}"));
        eventually("the loss is reported", || count("tunnel is lost") == time);
        assert!(!invites_to_tunnel(&server));

        stand_in.say(READY);
        eventually("its return is reported", || count("tunnel is back") == time);
        assert!(invites_to_tunnel(&server));
    }
    assert_eq!((count("tunnel is lost"), count("secret")), (2, 0));
}

#[test]
fn visitors_through_the_tunnel_are_counted_apart_and_see_nothing_private() {
    let stand_in = StandIn::new();
    let server = Server::launch(stand_in.command().args(["--max-per-address", "1"]));
    let _visitors = ["192.0.2.1", "192.0.2.2"].map(|address| {
        server
            .connect("room", &[("x-forwarded-for", address)])
            .admitted()
    });
    assert_eq!(server.metric("connections"), 2);

    let visitor = ["host: localhost", "x-forwarded-for: 192.0.2.1"];
    assert_eq!(server.get("/metrics", &visitor).status, 404);
    assert!(
        server
            .get("/", &visitor)
            .body
            .contains(r#""noughts-lan" content="""#)
    );
}

#[test]
fn the_tunnel_stops_with_the_server_however_that_stops() {
    // Under nohup the server would inherit an ignored hangup. One that is handled here starts afresh.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .unwrap();
    let _hangups = runtime.block_on(async { signal(SignalKind::hangup()).unwrap() });

    for signal in ["TERM", "INT", "HUP", "KILL"] {
        let stand_in = StandIn::new();
        let server = stand_in.ready_server();
        assert!(stand_in.is_running());
        let (_, log) = server.stop(signal);
        eventually("the tunnel has stopped", || !stand_in.is_running());
        assert!(!log.contains("cloudflared"), "{log}");
    }
}

#[test]
fn a_tunnel_that_dies_is_reported_and_people_nearby_play_on() {
    let stand_in = StandIn::new();
    let server = stand_in.ready_server();
    let mut player = server.join("secret");
    // More than a pipe holds, which would stop a program that nobody listens to.
    stand_in.say(&format!(
        "{}exit",
        format!("{ABOUT_A_ROOM}\n").repeat(1_000)
    ));

    eventually("it is reported", || {
        server.log().contains("start again with --share")
    });
    assert!(!server.log().contains("secret"));
    assert!(!invites_to_tunnel(&server));
    player.assert_quiet();
}

#[test]
fn a_tunnel_that_never_comes_up_is_explained_and_no_link_is_given() {
    let offline = "failed to request quick Tunnel: Post \"https://api.trycloudflare.com/tunnel\": no such host";
    for (lines, patience, expected) in [
        (format!("{offline}\nexit"), "60", offline),
        (
            format!("{ADDRESS}\n{ABOUT_A_ROOM}\nexit"),
            "60",
            "stopped before",
        ),
        (format!("{ADDRESS}\n{READY}\nexit"), "60", "stopped before"),
        (ADDRESS.to_owned(), "1", "no tunnel ready after 1 s"),
    ] {
        let stand_in = StandIn::new();
        stand_in.say(&lines);
        let output = stand_in
            .command()
            .args(["--share-timeout", patience, "--share-delay", "60"])
            .output()
            .unwrap();
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(
            complaint.contains(expected) && complaint.contains("7844"),
            "{complaint}"
        );
        assert!(!complaint.contains("secret"), "{complaint}");
        assert!(
            !String::from_utf8(output.stdout)
                .unwrap()
                .contains("trycloudflare")
        );
    }
}

#[test]
fn a_missing_program_or_a_second_public_link_is_explained() {
    let stand_in = StandIn::new();
    let missing = complaint(stand_in.command().env("PATH", stand_in.0.path()));
    assert!(
        missing.contains("cloudflared, which is not on PATH. Install"),
        "{missing}"
    );
    let both = complaint(
        stand_in
            .command()
            .args(["--public-url", "https://example.org"]),
    );
    assert!(both.contains("leave out --public-url"), "{both}");
}
