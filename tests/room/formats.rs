//! Released bytes. A page of any later release must read every fixture, so none is ever edited:
//! a new version adds a file.

use noughts::game::{Board, Mark};
use noughts::identity::{Address, Identity, Name, PlayerId};
use noughts::protocol::{
    Away, Forfeit, Game, GameId, GameResult, Hello, Member, Message, Move, Place, Rank, Reason,
    Request, Reset, Role, Score, Settings, Stance, State, TurnLimit, Wish,
};
use noughts::room::{Input, Player, Room, Saved};

use crate::world::cell;

const SECRET: [u8; 32] = [7; 32];
const GAME: GameId = GameId(0x0123_4567_89ab_cdef);

fn name(text: &str) -> Name {
    Name::tidy(text).unwrap()
}

fn step() -> Move {
    let (game, ply, cell) = (GAME, 1, cell(0));
    Move { game, ply, cell }
}

fn stance(role: Role) -> Stance {
    let (finished, started, epoch, ply) = (3, 5, 2, 1);
    let rank = Rank {
        finished,
        started,
        epoch,
        ply,
    };
    let (counter, seq) = (300, 40);
    Stance {
        counter,
        role,
        rank,
        seq,
    }
}

fn state(forfeit: Option<Reason>) -> State {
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
        id: match n {
            1 => Identity::new(&SECRET).id(),
            _ => PlayerId([n; 16]),
        },
        name: name(&format!("猫 {n}")),
        place,
        score: score(n.into(), 1, 2),
        away: (n > 2).then_some(Away {
            for_ms: 12_000,
            said_goodbye: n == 4,
        }),
        granted: 9,
    };
    let loser = Mark::O;
    State {
        epoch: 2,
        seq: 40,
        owner: PlayerId([0; 16]),
        members: (0..).zip(places).map(member).collect(),
        game: Game {
            id: GAME,
            board: Board::default().play(cell(4)).unwrap(),
            paired: true,
            forfeit: forfeit.map(|reason| Forfeit { loser, reason }),
            clock_ms: 21_500,
            grace_used: false,
            over_ms: 700,
            reset_by: Some(name("猫 0")),
        },
        settings: Settings {
            winner_stays: true,
            turn_limit: TurnLimit::Seconds60,
        },
        last: Some(GameResult {
            game: GameId(1),
            x: name("猫 1"),
            o: name("猫 0"),
            winner: Some(Mark::O),
            reason: Reason::Line,
        }),
        finished: 3,
        started: 5,
        forgotten: score(5, 6, 7),
        tickets: 6,
    }
}

/// Every kind of message, with every variant inside it.
fn messages() -> Vec<Message> {
    let (owner, epoch) = (PlayerId([0; 16]), 2);
    let (senior, clock_ms) = (true, 21_500);
    let (game, finished) = (GAME, true);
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
            stance: stance(Role::Owning { senior, clock_ms }),
        },
        Message::Pong {
            number: 200,
            stance: stance(Role::Following { owner, epoch }),
            pending: Some(step()),
        },
        Message::Goodbye { leaving: true },
        Message::Full { seq: 40 },
        Message::Move(step()),
        Message::Reset(Reset { game, finished }),
    ];
    let reasons = [Reason::Time, Reason::Resigned, Reason::Left];
    messages.extend(reasons.map(|reason| Message::State(state(Some(reason)))));
    let wishes = [
        Wish::Rename(name("猫")),
        Wish::Watch,
        Wish::Queue,
        Wish::WinnerStays(true),
        Wish::Resign(GAME),
        Wish::ClaimWin(GAME),
    ];
    let wishes = wishes
        .into_iter()
        .chain(TurnLimit::ALL.map(Wish::TurnLimit));
    messages.extend(wishes.map(|wish| Message::Request(Request { counter: 10, wish })));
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
        state: Some(state(None)),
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
        assert_eq!(message.encode(), packet);
        packet.extend(b"a field from a later release");
        assert_eq!(Message::decode(&packet), Ok(message));
    }
}

#[test]
fn storage_version_1_opens_whole() {
    let record = &fixture(include_str!("../fixtures/storage-v1.hex"))[0];
    let opened = Saved::decode(record).unwrap();
    assert_eq!(opened, saved());

    let mut room = Room::new(0, "room", opened, 0);
    room.handle(0, Input::Tick);
    assert_eq!(room.view().seat, Some(Mark::O));
    assert_eq!(room.view().sent, Some(cell(0)));
}

#[test]
fn a_damaged_record_still_yields_its_player() {
    let record = saved().encode();
    let salvaged = Saved::decode(&record[..record.len() - 20]).unwrap();
    assert_eq!((salvaged.player, salvaged.state), (saved().player, None));
}

#[test]
fn a_player_expires_after_thirty_days_and_not_because_the_clock_went_back() {
    let player = saved().player;
    let day = 24 * 60 * 60 * 1_000;
    assert!(!player.has_expired(player.saved_at + 29 * day));
    assert!(player.has_expired(player.saved_at + 31 * day));
    assert!(!player.has_expired(0));
}
