//! Released bytes. A page of any later release must read every fixture, so none is ever edited:
//! a new version adds a file.

use noughts::authority::{Hello, Reign, Role, Stance, Summary, Version};
use noughts::game::{Board, Mark};
use noughts::identity::{Address, Identity, Name, PlayerId};
use noughts::protocol::{Message, Player, Saved, decode, encode};
use noughts::room::{
    Away, Change, Countdowns, Forfeit, GameId, GameResult, Ledger, Member, Move, Place, Reason,
    Record, Request, Roster, Score, Settings, State, Table, TurnLimit,
};

use crate::world::{A, ROOM, World, cell};

const SECRET: [u8; 32] = [7; 32];
const GAME: GameId = GameId(0x0123_4567_89ab_cdef);
const VERSION: Version = Version { epoch: 2, seq: 40 };

fn name(text: &str) -> Name {
    Name::tidy(text).unwrap()
}

fn step() -> Move {
    let (game, ply, cell) = (GAME, 1, cell(0));
    Move { game, ply, cell }
}

fn stance(role: Role) -> Stance {
    let countdown_ms = if matches!(role, Role::Owning { .. }) {
        21_500
    } else {
        0
    };
    let summary = Summary {
        progress: [3, 5],
        steps: 1,
        countdown_ms,
    };
    Stance {
        counter: 300,
        role,
        version: VERSION,
        summary,
    }
}

fn id(n: u8) -> PlayerId {
    match n {
        1 => Identity::new(&SECRET).id(),
        _ => PlayerId([n; 16]),
    }
}

fn room(forfeit: Option<Reason>) -> Change {
    let seated = |mark, ticket| Place::Seated { mark, ticket };
    let places = [
        seated(Mark::X, 4),
        seated(Mark::O, 5),
        Place::Queued { ticket: 6 },
        Place::Watching,
        Place::Left,
    ];
    let score = |wins, draws, losses| Score {
        wins,
        draws,
        losses,
    };
    let member = |(n, place): (u8, Place)| Member {
        id: id(n),
        name: name(&format!("猫 {n}")),
        place,
        away: (n > 2).then_some(Away {
            order: 0,
            said_goodbye: n == 4,
        }),
        granted: 9,
    };
    let roster = Roster {
        owner: id(0),
        members: (0..).zip(places).map(member).collect(),
        settings: Settings {
            winner_stays: true,
            turn_limit: TurnLimit::Seconds60,
        },
        tickets: 6,
        ledger: Ledger {
            finished: 3,
            scores: (0..5).map(|n| (id(n), score(n.into(), 1, 2))).collect(),
            forgotten: score(5, 6, 7),
        },
    };
    let loser = Mark::O;
    let table = Table {
        game: Some(Record {
            id: GAME,
            players: [id(0), id(1)],
            board: Board::default().play(cell(4)).unwrap(),
            forfeit: forfeit.map(|reason| Forfeit { loser, reason }),
        }),
        started: 5,
        grace_used: false,
        last: Some(GameResult {
            game: GameId(1),
            x: name("猫 1"),
            o: name("猫 0"),
            winner: Some(Mark::O),
            reason: Reason::Line,
        }),
        reset_by: Some(name("猫 0")),
    };
    let clocks = Countdowns {
        turn_left: 21_500,
        over_for: 700,
        away_for: [0; 2],
    };
    Change {
        state: State { roster, table },
        clocks,
    }
}

/// Every kind of message, with every variant inside it.
fn messages() -> Vec<Message> {
    let (owner, epoch) = (id(0), 2);
    let mut messages = vec![
        Message::Hello(Hello {
            proof: Identity::new(&SECRET).prove("room", Address([1; 16])),
            session: 1_800_000_000_000,
            name: name("猫 1"),
            stance: stance(Role::Seeking),
            wants_reply: true,
        }),
        Message::Stance(stance(Role::Seeking)),
        Message::Ping {
            number: 200,
            stance: stance(Role::Owning { senior: true }),
        },
        Message::Pong {
            number: 200,
            stance: stance(Role::Following(Reign { owner, epoch })),
            pending: Some(Request::Move(step()).numbered(0)),
        },
        Message::Goodbye { leaving: true },
        Message::Full { seq: 40 },
        Message::Request(Request::Move(step()).numbered(0)),
        Message::Request(Request::PlayAgain(GAME).numbered(0)),
    ];
    let reasons = [Reason::Time, Reason::Resigned, Reason::Left];
    messages.extend(reasons.map(|reason| Message::State(VERSION, room(Some(reason)))));
    let requests = [
        Request::Rename(name("猫")),
        Request::Watch,
        Request::Queue,
        Request::WinnerStays(true),
        Request::Resign(GAME),
        Request::ClaimWin(GAME),
    ];
    let requests = requests
        .into_iter()
        .chain(TurnLimit::ALL.map(Request::TurnLimit));
    messages.extend(requests.map(|request| Message::Request(request.numbered(10))));
    messages
}

fn saved() -> Saved {
    let player = Player {
        secret: SECRET,
        session: 1_800_000_000_000,
        name: name("猫 1"),
        saved_at: 1_800_000_060_000,
        in_use: true,
    };
    Saved {
        player,
        moves: vec![step()],
        room: Some((VERSION, room(None))),
    }
}

/// One packet or record a line, in hexadecimal.
fn fixture(text: &str) -> Vec<Vec<u8>> {
    let byte = |line: &str, at: usize| u8::from_str_radix(&line[at..at + 2], 16).unwrap();
    let bytes = |line: &str| {
        (0..line.len())
            .step_by(2)
            .map(|at| byte(line, at))
            .collect()
    };
    text.lines().map(bytes).collect()
}

#[test]
fn wire_version_1_is_read_and_written_as_released() {
    let packets = fixture(include_str!("../fixtures/wire-v1.hex"));
    assert_eq!(packets.len(), messages().len());
    for (mut packet, message) in packets.into_iter().zip(messages()) {
        // Of how long those without a seat have been away, only the order is kept.
        let released = hex(&packet).replace("01e05d", "0100");
        assert_eq!(hex(&encode(&message)), released);
        packet.extend(b"a field from a later release");
        assert_eq!(decode(&packet), Ok(message));
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn storage_version_1_opens_whole() {
    let record = &fixture(include_str!("../fixtures/storage-v1.hex"))[0];
    assert_eq!(Saved::decode(record), Some(saved()));

    let mut world = World::new(1);
    world.scorekeeper.is_asleep = true;
    world.add_device();
    let key = format!("noughts:player:tag:{ROOM}");
    world.tabs[A]
        .browser
        .local
        .borrow_mut()
        .insert(key, record.clone());
    world.open(A);
    world.wait(1_000);
    assert_eq!(world.view(A).seat, Some(Mark::O));
    assert_eq!(world.view(A).sent, Some(cell(0)));
}

#[test]
fn a_damaged_record_still_yields_its_player() {
    let record = saved().encode();
    let salvaged = Saved::decode(&record[..record.len() - 20]).unwrap();
    assert_eq!((salvaged.player, salvaged.room), (saved().player, None));
}

#[test]
fn a_player_expires_after_thirty_days_and_not_because_the_clock_went_back() {
    let player = saved().player;
    let day = 24 * 60 * 60 * 1_000;
    assert!(!player.has_expired(player.saved_at + 29 * day));
    assert!(player.has_expired(player.saved_at + 31 * day));
    assert!(!player.has_expired(0));
}
