//! Released bytes. A page of any later release must read every fixture, so none is ever edited:
//! a new version adds a file.

use base64::prelude::*;
use noughts_authority::Version;
use noughts_core::formats::{
    DeviceLink, Item, Saved, SavedRoom, Upgrade, pack_invitation, pack_letter, unpack_invitation,
    unpack_letter,
};
use noughts_core::identity::{Identity, Key, Name, PlayerId};
use noughts_core::protocol::{Message, encode};
use noughts_core::results::{
    Backing, Claim, Filing, Forfeit, GameId, GameResult, Ledger, Motion, Proposal, Reason, Record,
    Score, Series, Signer, Terms, TermsVersion, Vouch,
};
use noughts_core::room::{Invitation, Letter, Memory, Word};
use noughts_core::table::charter::{Approval, Charter, Format, Length, Round, SignedCharter};
use noughts_core::table::hall::{Entrant, HallChange, Match, SavedHall};
use noughts_core::table::minutes::Minutes;
use noughts_core::table::{
    Attestation, Away, Change, Countdowns, Event, Member, Move, Named, News, Offer, Place,
    Readiness, Roster, Settings, State, Table, TurnLimit, Undo,
};
use noughts_games::rules::{Board, Kind, Mark};

use crate::world::{A, AFTER_A_CRASH, ROOM, World, cell};

const SECRET: [u8; 32] = [7; 32];
const GAME: GameId = GameId(0x0123_4567_89ab_cdef);
const VERSION: Version = Version { epoch: 2, seq: 40 };

const CLOCKS: Countdowns = Countdowns {
    turn_left: 21_500,
    other_left: 0,
    over_for: 700,
    away_for: [0; 2],
    paused_for: [0; 2],
};

fn named(n: u8) -> Named {
    Named {
        id: id(n),
        name: name(&format!("猫 {n}")),
    }
}

fn name(text: &str) -> Name {
    Name::tidy(text).unwrap()
}

fn step() -> Move {
    let (game, ply, cell) = (GAME, 1, cell(0));
    Move { game, ply, cell }
}

fn id(n: u8) -> PlayerId {
    match n {
        1 => Identity::new(&SECRET).id(),
        _ => PlayerId([n; 16]),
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
        has_moved: true,
        place,
        away: (n > 2).then_some(Away {
            order: 0,
            said_goodbye: n == 4,
            is_witnessed: true,
            has_lapsed: false,
        }),
        granted: 9,
        ..Member::new(id(n), None, name(&format!("猫 {n}")))
    };
    let roster = Roster {
        owner: id(0),
        members: (0..).zip(places).map(member).collect(),
        settings: Settings {
            winner_stays: true,
            turn_limit: TurnLimit::Seconds60,
            ..Settings::default()
        },
        tickets: 6,
        ledger: Ledger {
            finished: 3,
            last: Some(GameId(1)),
            scores: (0..5).map(|n| (id(n), score(n.into(), 1, 2))).collect(),
            forgotten: score(5, 6, 7),
        },
        is_server_lost: false,
        is_tournament: false,
        events: vec![Event {
            id: GAME.0 as u32,
            news: News::Reset(named(0)),
        }],
    };
    let loser = Mark::O;
    let table = Table {
        game: Some(Record {
            terms: Terms {
                version: TermsVersion::First,
                ..Terms::new(GAME, 5, Kind::Classic, [id(0), id(1)].map(Key::unknown))
            },
            signatures: None,
            board: Board::default().play(cell(4)).unwrap(),
            forfeit: forfeit.map(|reason| Forfeit {
                loser,
                reason,
                backing: Backing::Bare,
            }),
        }),
        round: 5,
        last: Some(GameResult {
            game: GameId(1),
            x: name("猫 1"),
            o: name("猫 0"),
            winner: Some(Mark::O),
            reason: Reason::Line,
        }),
        ..Table::default()
    };
    State { roster, table }
}

fn saved() -> Saved {
    let mut saved = Saved::new(ROOM, SECRET, name("猫 1"));
    let player = &mut saved.player;
    (player.session, player.saved_at, player.revision) =
        (1_800_000_000_000, 1_800_000_060_000, 1_800_000_060_000);
    (player.in_use, player.has_played, player.has_had_company) = (true, true, true);
    let state = state(None);
    let mut own_game = Offer::of(&state, id(1)).unwrap();
    own_game.game.board = own_game.game.board.play(step().cell).unwrap();
    let memory = Memory {
        own_game: Some(own_game),
        ledger: state.roster.ledger.clone(),
        is_carried_over: true,
        ..Memory::default()
    };
    let room = SavedRoom {
        version: VERSION,
        state,
        clocks: CLOCKS,
        hall: None,
    };
    Saved {
        memory,
        score: Score {
            wins: 1,
            draws: 1,
            losses: 2,
        },
        last_seen: Some(room),
        ..saved
    }
}

/// Three moves that both players have signed.
fn signed(conceded: Option<Reason>) -> Record {
    let signers = [[6; 32], SECRET].map(|secret| Signer {
        identity: Identity::new(&secret),
        room: ROOM.into(),
    });
    let players = signers.each_ref().map(|it| it.identity.key());
    let terms = Terms {
        version: TermsVersion::First,
        ..Terms::new(GAME, 5, Kind::Classic, players)
    };
    let mut game = Record {
        terms,
        board: Board::default(),
        signatures: Some([None; 2]),
        forfeit: None,
    };
    for (index, mark) in [(4, Mark::X), (0, Mark::O), (8, Mark::X)] {
        game.board = game.board.play(cell(index)).unwrap();
        game.sign(&signers[mark as usize], mark);
    }
    if let Some(reason) = conceded {
        game.concede(&signers[1], Mark::O, reason);
    }
    game
}

fn filings() -> [Filing; 3] {
    let forfeit = Some(Forfeit {
        loser: Mark::O,
        reason: Reason::Time,
        backing: Backing::Bare,
    });
    let declared = Record {
        forfeit,
        ..signed(None)
    };
    [
        Filing::Added(declared.clone()),
        Filing::Withdrawn(declared),
        Filing::Added(signed(Some(Reason::Resigned))),
    ]
}

fn hall() -> HallChange {
    let host = Signer {
        identity: Identity::new(&SECRET),
        room: ROOM.into(),
    };
    let format = Format {
        kind: Kind::Ultimate,
        turn_limit: TurnLimit::Seconds10,
        length: Length::Minutes20,
    };
    let charter = Charter {
        serial: 9,
        format,
        round: Some(Round {
            number: 2,
            format,
            is_cut_short: true,
        }),
        host_plays: true,
        trusts_names: false,
        locked_to: Some(vec![id(2)]),
        removed: vec![id(3)],
        book: Default::default(),
    };
    let Approval {
        id: approved,
        name,
        signature,
    } = Approval::by(&host, id(2), name("猫"));
    let forfeit = Some(Forfeit {
        loser: Mark::X,
        reason: Reason::Called,
        backing: Backing::Bare,
    });
    let mut table = Match::of(
        Record {
            forfeit,
            ..signed(None)
        },
        format,
    );
    (table.is_closed, table.away[1]) = (true, Some(Away::default()));
    HallChange {
        whole_from: Some(id(1)),
        charter: Some(SignedCharter::by(&host, charter)),
        elapsed: 61_000,
        finished: Some(1),
        minutes: None,
        entrants: vec![Entrant {
            name: Some(name),
            approval: Some(signature),
            ..Entrant::new(approved, true)
        }],
        gone: vec![id(3)],
        waiting: vec![(id(2), true)],
        tables: vec![table],
    }
}

/// With everything that version 2 adds.
fn saved_2() -> Saved {
    let mut saved = saved();
    let SavedRoom {
        state,
        hall: saved_hall,
        ..
    } = saved.last_seen.as_mut().unwrap();
    let memory = &mut saved.memory;
    let approvals = hall().entrants[0].approval().into_iter().collect();
    *saved_hall = Some(SavedHall {
        // Only these parts of one were ever stored.
        hall: HallChange {
            gone: vec![],
            waiting: vec![],
            tables: vec![],
            minutes: Some(Minutes {
                round: 1,
                games: Some(0),
                idle: vec![id(2)],
                ..Minutes::default()
            }),
            ..hall()
        },
        approvals,
    });
    (state.roster.settings.kind, memory.is_move_unseen) = (Kind::Five, true);
    let game = signed(None);
    for (member, key) in state.roster.members.iter_mut().zip(game.terms.players) {
        (member.id, member.key, member.readiness) = (key.id(), Some(key), Readiness::Solo);
    }
    state.roster.owner = id(1);
    state.table.undo = Some(Undo {
        game: game.clone(),
        by: id(2),
        settings: Settings {
            kind: game.terms.kind,
            ..state.roster.settings
        },
        left: [0; 2],
    });
    state.table.attestation = vec![Attestation {
        game: GAME,
        began_here: true,
        blameless: [true, false],
        moved: [false, true],
    }];
    state.table.game = Some(game);
    (memory.own_game, memory.break_ms) = (Offer::of(state, id(1)), 900);
    saved
}

#[test]
fn storage_version_2_opens_whole() {
    let [player, piece] = fixture(include_str!("../fixtures/storage-v2.hex"))
        .try_into()
        .unwrap();
    assert_eq!(upgraded(&player), [Item::Player(Box::new(saved_2()))]);
    let piece = Upgrade::new(ROOM).piece(&BASE64_STANDARD.encode(piece));
    let filing = |item| match item {
        Item::Game(filed) if filed.reversals % 2 == 1 => Filing::Withdrawn(filed.record),
        Item::Game(filed) => Filing::Added(filed.record),
        _ => panic!("not a game"),
    };
    assert!(!piece.is_damaged);
    assert_eq!(
        piece.items.into_iter().map(filing).collect::<Vec<_>>(),
        filings()
    );
    assert!(signed(Some(Reason::Resigned)).is_genuine(ROOM, &[]));
}

fn upgraded(player: &[u8]) -> Vec<Item> {
    Upgrade::new(ROOM)
        .player(&BASE64_STANDARD.encode(player))
        .items
}

fn letter() -> Letter {
    let mut before = signed(None);
    before.terms.players.reverse();
    Letter {
        game: signed(None),
        before: Some(before),
        names: Some([name("猫 0"), name("猫 1")]),
        to: Mark::O,
        settings: None,
        proposal: None,
        declined: None,
        word: None,
    }
}

#[test]
fn a_letter_of_version_1_opens_and_the_link_that_held_a_key_does_not() {
    let [sent, pass] = fixture(include_str!("../fixtures/link-v1.hex"))
        .try_into()
        .unwrap();
    assert_eq!(
        (unpack_letter(&sent), DeviceLink::unpack(&pass)),
        (Some(letter()), None)
    );
}

#[test]
fn what_links_carry_in_version_2_is_read_and_written_as_released() {
    let mut letter = letter();
    let owner = Signer {
        identity: Identity::new(&[5; 32]),
        room: ROOM.into(),
    };
    let warrant = letter.game.signatures.unwrap()[0];
    letter.before = letter
        .before
        .unwrap()
        .declared(&owner, Mark::O, Reason::Time, warrant);
    (letter.game.terms.version, letter.names) = (TermsVersion::Second, None);
    (letter.game.terms.first_to, letter.game.terms.opening.moves) = (3, 2);
    letter.game.terms.opening.follows = Some(GameId(9));
    let settings = Settings {
        turn_limit: TurnLimit::Minutes3,
        first_to: 3,
        fair_openings: true,
        ..Settings::default()
    };
    let claim = Claim::sign(&owner, id(2));
    let series = Series {
        first_to: 3,
        wins: [2, 1],
    };
    let vouching = Letter {
        settings: Some(settings),
        declined: Some(2),
        proposal: Proposal::sign(&letter.game, &owner, Mark::X, Motion::TakeBack),
        word: Some(Word::Vouch(
            Vouch::sign(&owner, claim),
            saved().score,
            series,
        )),
        ..letter.clone()
    };
    letter.word = Some(Word::Claim(claim));
    let invitation = Invitation {
        key: owner.identity.key(),
        name: name("猫"),
        settings,
        first_move: Some(cell(4)),
    };
    let device = DeviceLink {
        player: id(2),
        exchange: [3; 32],
        made_at: 1_800_000_000_000,
    };
    let packed = [
        pack_letter(&letter),
        pack_letter(&vouching),
        pack_invitation(&invitation),
        device.pack(),
    ];
    let released = fixture(include_str!("../fixtures/link-v2.hex"));
    assert_eq!(released, packed);
    assert_eq!(unpack_letter(&released[0]), Some(letter));
    assert_eq!(unpack_letter(&released[1]), Some(vouching));
    assert_eq!(unpack_invitation(&released[2]), Some(invitation));
    assert_eq!(DeviceLink::unpack(&released[3]), Some(device));
}

#[test]
fn the_largest_group_fits_a_packet() {
    let mut hall = hall();
    let longest = Some(name(&"a".repeat(Name::MAX_BYTES)));
    hall.entrants = vec![
        Entrant {
            name: longest,
            ..hall.entrants[0]
        };
        65
    ];
    let charter = &mut hall.charter.as_mut().unwrap().charter;
    (charter.locked_to, charter.removed) = (Some(vec![id(2); 65]), vec![id(3); 128]);
    hall.tables = vec![hall.tables[0].clone(); 32];
    let state = Change {
        hall: Some(Box::new(hall)),
        ..Change::default()
    };
    let bytes = encode(&Message::State(VERSION, state).into()).len();
    let full_boards = 32 * 225;
    assert!(
        bytes + full_boards < noughts_core::protocol::MAX_PACKET_BYTES,
        "{bytes}"
    );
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
fn storage_version_1_opens_whole() {
    let record = &fixture(include_str!("../fixtures/storage-v1.hex"))[0];
    assert_eq!(upgraded(record), [Item::Player(Box::new(saved()))]);

    let mut world = World::new(1);
    world.scorekeeper.is_asleep = true;
    world.add_device();
    let key = format!("noughts:player:tag:{ROOM}");
    world.tabs[A]
        .browser
        .local
        .borrow_mut()
        .insert(key, BASE64_STANDARD.encode(record));
    world.open(A);
    world.wait(AFTER_A_CRASH);
    assert_eq!(world.view(A).seat, Some(Mark::O));
    assert_eq!(
        world.view(A).sent,
        None,
        "as owner, it has taken its own move"
    );
    assert_eq!(world.board(A), "O...X....");
    assert_eq!(world.score(A), [1, 1, 2]);
}

#[test]
fn a_damaged_record_still_yields_its_player() {
    let record = &fixture(include_str!("../fixtures/storage-v2.hex"))[0];
    let salvaged = Saved::salvaged(ROOM, SECRET, saved().player.name);
    assert_eq!(
        upgraded(&record[..record.len() / 8]),
        [Item::Player(Box::new(salvaged))]
    );
}
