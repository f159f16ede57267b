//! A host, 64 players and four screens, each a real session, all on the relay of a real server.
//!
//! `./run bench group [SECONDS]` runs it. Players come in by the join code, and take
//! 2 to 4 s over each move of Classic.

mod door;
mod page;

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::process::{Command as Process, ExitCode, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use noughts_core::identity::{Identity, JoinCode, RoomName};
use noughts_core::results::GameId;
use noughts_core::session::{Command, LinkPayload};
use noughts_core::table::Request;
use noughts_core::table::charter::{Decree, GroupRequest};
use noughts_core::table::hall::MAX_PLAYERS;

use page::{Page, Traffic};

const HOST_SECRET: [u8; 32] = [7; 32];
const SCREENS: usize = 4;
/// For everyone to join before Start. Traffic is counted from Start.
const LOBBY: Duration = Duration::from_secs(20);
/// How long it takes to read that a code is wrong, and to type it again.
const RETYPING: Duration = Duration::from_secs(8);

/// As the host's page shows it.
static CODE: OnceLock<String> = OnceLock::new();

/// A move by its game and number, and when it was made or first seen.
type Moments = HashMap<(GameId, u8), Instant>;

#[derive(Default)]
struct Log {
    traffic: Traffic,
    made: Moments,
    seen: Moments,
    games: u32,
    closures: u32,
    /// For the host: how long it was until every player was listed.
    filled_after: Option<Duration>,
}

fn main() -> ExitCode {
    let seconds = std::env::args()
        .find_map(|it| it.parse().ok())
        .unwrap_or(90);
    let binary = std::env::var("NOUGHTS_SERVER").expect("NOUGHTS_SERVER names the server");
    let mut server = Process::new(binary)
        .args(["--port", "0"])
        .stdout(Stdio::piped())
        .spawn()
        .expect("the server starts");
    let mut printed = BufReader::new(server.stdout.take().expect("it is piped")).lines();
    let port_in = |line: String| {
        line.split_once("On this computer:")?
            .1
            .rsplit_once(':')?
            .1
            .trim_end_matches('/')
            .parse()
            .ok()
    };
    let port: u16 = printed
        .find_map(|line| port_in(line.ok()?))
        .expect("it prints its address");

    let start = Instant::now() + LOBBY;
    let end = start + Duration::from_secs(seconds);
    let logs: Vec<Log> = std::thread::scope(|scope| {
        let spawn = |n| scope.spawn(move || take_part(n, port, start, end));
        let pages: Vec<_> = (0..=MAX_PLAYERS + SCREENS).map(spawn).collect();
        pages
            .into_iter()
            .map(|it| it.join().expect("no page panics"))
            .collect()
    });
    _ = server.kill();
    _ = server.wait();
    report(&logs, seconds as f64)
}

/// Page 0 is the host, and the screens come last.
fn take_part(n: usize, port: u16, start: Instant, end: Instant) -> Log {
    let room = RoomName::of_group(Identity::new(&HOST_SECRET).id())
        .as_str()
        .to_owned();
    std::thread::sleep(Duration::from_millis(50 * n as u64));
    let mut page = Page::new(port);
    if n == 0 {
        page.command(Command::Host(HOST_SECRET));
    }
    page.command(match n {
        0 => Command::Enter {
            room: room.clone(),
            is_new: false,
        },
        1..=MAX_PLAYERS => Command::Enter {
            room: type_code(port, n.is_multiple_of(10)),
            is_new: false,
        },
        _ => Command::Open {
            room: room.clone(),
            payload: LinkPayload::Screen,
        },
    });
    let mut filled_after = None;
    while Instant::now() < start {
        page.wait_until(start);
        let Some(group) = page.shown.group.as_ref().filter(|it| it.is_host) else {
            continue;
        };
        if let Some(code) = group.code.filter(|it| CODE.set(it.to_string()).is_ok()) {
            let room = room.clone();
            std::thread::spawn(move || door::keep(port, code, &room));
        }
        if group.entries.len() == MAX_PLAYERS {
            filled_after.get_or_insert((start - LOBBY).elapsed());
        }
    }
    page.traffic = Traffic::default();
    if n == 0 {
        let decree = GroupRequest::Decree(Decree::Start);
        page.command(Command::Ask(Request::Group(Box::new(decree))));
    }
    let mut log = play(&mut page, &mut fastrand::Rng::with_seed(n as u64), end);
    (log.traffic, log.closures, log.filled_after) = (page.traffic, page.closures, filled_after);
    log
}

fn type_code(port: u16, makes_a_slip: bool) -> String {
    let code = CODE.wait();
    std::thread::sleep(Duration::from_millis(200));
    if makes_a_slip {
        let slip = format!("{}{}", &code[..7], if code.ends_with('1') { 2 } else { 1 });
        assert!(JoinCode::parse(&slip).is_err());
        std::thread::sleep(RETYPING);
    }
    door::call(port, JoinCode::parse(code).expect("it is right")).expect("the host answers")
}

fn play(page: &mut Page, rng: &mut fastrand::Rng, end: Instant) -> Log {
    let (mut log, mut moves_at) = (Log::default(), None);
    while Instant::now() < end {
        page.wait_until(moves_at.unwrap_or(end).min(end));
        let (view, now) = (&page.shown.view, Instant::now());
        let (game, ply) = (view.game, view.board.ply());
        if ply > 0 && view.seat == Some(view.board.turn()) {
            log.seen.entry((game, ply - 1)).or_insert(now);
        }
        if !view.can.play {
            moves_at = None;
        } else if now
            >= *moves_at.get_or_insert_with(|| now + Duration::from_millis(rng.u64(2_000..=4_000)))
        {
            let cell = rng
                .choice(view.board.legal_moves().collect::<Vec<_>>())
                .expect("the game is on");
            log.made.insert((game, ply), now);
            log.games += u32::from(ply == 0);
            moves_at = None;
            page.command(Command::Ask(Request::Move(noughts_core::table::Move {
                game,
                ply,
                cell,
            })));
        }
    }
    log
}

fn report(logs: &[Log], seconds: f64) -> ExitCode {
    let seen: Moments = logs.iter().flat_map(|log| log.seen.clone()).collect();
    let made: Moments = logs.iter().flat_map(|log| log.made.clone()).collect();
    let delay =
        |(step, at): (_, &Instant)| Some(seen.get(step)?.duration_since(*at).as_secs_f64() * 1e3);
    let mut delays: Vec<f64> = made.iter().filter_map(delay).collect();
    delays.sort_by(f64::total_cmp);
    let percentile = |share: usize| delays[(delays.len() - 1) * share / 100];
    let rate = |bytes: usize| bytes as f64 / seconds / 1e3;
    let most_received =
        |logs: &[Log]| rate(logs.iter().map(|it| it.traffic.received).max().unwrap_or(0));
    let (owner, phone) = (
        rate(logs[0].traffic.sent),
        most_received(&logs[1..=MAX_PLAYERS]),
    );
    let (games, closures) = logs
        .iter()
        .fold((0, 0), |sum, it| (sum.0 + it.games, sum.1 + it.closures));

    println!(
        "{games} games and {} moves in {seconds} s, of which {} were seen in time",
        made.len(),
        delays.len()
    );
    let filled_after = logs[0].filled_after.expect("everyone got in").as_secs_f64();
    println!("All were in by code in  {filled_after:.1} s");
    println!("The owner sent          {owner:.1} KB/s");
    println!("The busiest phone got   {phone:.2} KB/s");
    println!(
        "The busiest screen got  {:.1} KB/s",
        most_received(&logs[MAX_PLAYERS + 1..])
    );
    println!(
        "A move took             {:.1} ms, 95% within {:.1} ms, at most {:.1} ms",
        percentile(50),
        percentile(95),
        percentile(100)
    );
    let sealing: Duration = logs.iter().map(|it| it.traffic.sealing).sum();
    let signals: u32 = logs.iter().map(|it| it.traffic.signals).sum();
    // The mover and the owner each seal it, and the owner and the opponent each open it.
    println!(
        "Of that, sealing took   {:.2} ms",
        (4 * sealing / signals).as_secs_f64() * 1e3
    );
    println!("Sockets closed          {closures}");
    if closures == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
