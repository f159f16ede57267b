//! Whole rooms under random faults. One seed decides a run.
//!
//! The oracle checks safety after every step. Then the faults end, and everyone must agree within
//! five seconds. `SEEDS=200000` runs more seeds, and `SEED=17` narrates one.

use std::panic::catch_unwind;

use noughts::authority::Replica;
use noughts::endpoint::Command;
use noughts::identity::Name;
use noughts::protocol::{Message, encode};
use noughts::room::{GameId, Move, Request, TurnLimit};
use noughts::timing::Millis;

use crate::authority::packet;
use crate::dishonesty::coup;
use crate::world::{FORGED, LATENCY, Reached, Weather, Who, World, cell};

const STORM: Millis = 30_000;
const CONVERGENCE: Millis = 5_000;
const REDIAL: Millis = 8_000;

#[test]
fn every_seed_stays_safe_and_converges() {
    let number = |name| {
        std::env::var(name)
            .ok()
            .map(|text| text.parse::<u64>().unwrap())
    };
    let seeds = match number("SEED") {
        Some(seed) => seed..seed + 1,
        None => 0..number("SEEDS").unwrap_or(2_000),
    };
    let (mut reached, mut failed) = (Reached::default(), Vec::new());
    for seed in seeds.clone() {
        match catch_unwind(|| run(seed)) {
            Ok(counts) => {
                (counts.into_iter()).for_each(|(path, n)| *reached.entry(path).or_default() += n)
            }
            Err(_) => failed.push(seed),
        }
        if failed.len() == 10 {
            break;
        }
    }
    assert!(failed.is_empty(), "replay with SEED= one of {failed:?}");
    println!("seeds {seeds:?}: {reached:?}");
    if number("SEED").is_none() {
        for path in [
            "migrations",
            "merges",
            "moves offered again",
            "timeouts",
            "results",
        ] {
            assert!(reached.contains_key(path), "no run reached {path}");
        }
    }
}

fn run(seed: u64) -> Reached {
    let mut world = World::new(seed);
    world.is_narrated = std::env::var_os("SEED").is_some();
    let people = world.rng.usize(2..=8);
    world.direct_share = world.rng.choice([0, 70, 100]).unwrap();
    world.liar = world.rng.bool().then_some(people - 1);
    world.network.weather = Weather {
        jitter: world.rng.choice([0, 40, 250]).unwrap(),
        late: world.rng.choice([0, 10, 60]).unwrap(),
        repeated: world.rng.choice([0, 20, 200]).unwrap(),
        lost: world.rng.choice([0, 10, 100]).unwrap(),
    };
    for who in 0..people {
        world.add_device();
        let (rate, offset) = (world.rng.u64(990..=1_010), world.rng.u64(..600_000));
        world.set_clock_rate(who, rate);
        world.skew(who, offset);
        world.open(who);
        let gap = world.rng.choice([0, 5, 700]).unwrap();
        world.wait(gap);
    }

    // Calm runs get deep into games, and idle ones run the clock out.
    let fault_rate = world.rng.choice([2, 8, 25]).unwrap();
    let move_rate = world.rng.choice([3, 40, 90]).unwrap();
    while world.now < STORM {
        if world.rng.u32(..100) < fault_rate {
            inflict_a_fault(&mut world);
        }
        if world.rng.u32(..100) < move_rate {
            make_a_move(&mut world);
        }
        if world.rng.u32(..100) < 20 {
            press_a_button(&mut world);
        }
        if let Some(liar) = world.liar.filter(|&liar| world.is_running(liar)) {
            tell_a_lie(&mut world, liar);
        }
        let pause = world.rng.u64(..400);
        world.wait(pause);
    }

    converge(&mut world);
    if let Some(liar) = world.liar.filter(|&liar| world.is_running(liar)) {
        attempt_a_coup(&mut world, liar);
    }
    world.scorekeeper.reached
}

fn converge(world: &mut World) {
    world.heal();
    for who in 0..world.tabs.len() {
        if !world.is_running(who) {
            world.crash(who);
            world.open(who);
        }
    }
    let start = world.now;
    while !world.running().all(|who| world.network.is_connected(who)) {
        assert!(world.now < start + REDIAL, "someone is slow to redial");
        world.wait(100);
    }
    world.wait(CONVERGENCE);
    // A timer may have fired just now, with its State still on the way.
    let owner = world.owner();
    while {
        let seq = world.version(owner).seq;
        world.wait(LATENCY);
        world.version(owner).seq != seq
    } {}
    world.assert_everyone_agrees();
    let state = world.state(owner);
    for who in world.running() {
        let member = state.member(world.tabs[who].id).unwrap();
        assert_eq!(member.away, None, "P{who} is here but shown as away");
    }
    // The liar may have played two different moves at one ply, or be gone.
    let liar = world.liar.and_then(|who| state.member(world.tabs[who].id));
    if liar.is_none_or(|liar| liar.mark().is_none()) {
        world.scorekeeper.assert_no_move_lost(&world.view(owner));
    }
}

fn inflict_a_fault(world: &mut World) {
    let people = world.tabs.len();
    let (anyone, other) = (world.rng.usize(..people), world.rng.usize(..people));
    // Faults matter most when they strike an owner.
    let owner = world.owners().first().copied();
    let who = owner.filter(|_| world.rng.bool()).unwrap_or(anyone);
    match world.rng.u32(..18) {
        0 => world.close(who),
        1 => world.crash(who),
        2 => world.reload(who),
        3 | 4 => world.freeze(who),
        5 => world.cut_off(who),
        6 => world.partition(who, other),
        7 => (0..people).for_each(|other| world.partition(who, other)),
        8 => world.drop_socket(who),
        9 => world.stop_server(),
        10 => {
            // The worst moment: a move is made that nobody else gets to see.
            world.cut_off(who);
            make_a_move(world);
            world.crash(who);
            world.restore(who);
        }
        11 => {
            let leap = world.rng.u64(5_000..600_000);
            world.skew(who, leap);
        }
        12 | 13 => {
            world.repair();
            world.start_server();
        }
        _ => {
            for who in [anyone, other] {
                world.restore(who);
                world.thaw(who);
                if !world.is_running(who) {
                    world.crash(who);
                    world.open(who);
                }
            }
        }
    }
}

fn make_a_move(world: &mut World) {
    for who in world.running().collect::<Vec<_>>() {
        let board = world.view(who).board;
        let choice = cell(world.rng.u8(..9));
        if board.mark(choice).is_none() && world.view(who).can.play {
            world.tap_cell(who, choice.index() as u8);
        }
    }
}

/// Any button, whether or not the page shows it.
pub fn press_a_button(world: &mut World) {
    let running: Vec<Who> = world.running().collect();
    let Some(who) = world.rng.choice(running) else {
        return;
    };
    let game = world.view(who).game;
    let action = match world.rng.u32(..40) {
        0 => return world.command(who, Command::Leave),
        1 => Request::Reset(game),
        2 => Request::Resign(game),
        3 => Request::Watch,
        4..8 => Request::Queue,
        8..12 => Request::ClaimWin(game),
        12..15 => Request::WinnerStays(world.rng.bool()),
        15..21 => Request::TurnLimit(TurnLimit::Seconds10),
        21 => Request::TurnLimit(world.rng.choice(TurnLimit::ALL).unwrap()),
        22 => Request::Rename(Name::generated([world.rng.u8(..), 0])),
        _ => Request::PlayAgain(game),
    };
    world.tap(who, action);
}

/// Sends a well-formed message that the sender has no right to send.
fn tell_a_lie(world: &mut World, liar: Who) {
    let victim = world.rng.usize(..world.tabs.len());
    if world.view(liar).people.is_empty() {
        return;
    }
    let (mut version, mut forged) = (world.version(liar), world.authority(liar).replica().whole());
    let (game, ply) = (world.view(liar).game, world.view(liar).board.ply());
    let other_game = GameId(game.0 ^ (1 << 40));
    let cell = cell(world.rng.u8(..9));
    let lie = match world.rng.u32(..12) {
        0..3 => {
            version.seq += 1_000;
            forged.state.roster.members[0].name = Name::tidy(FORGED).unwrap();
            encode(&Message::State(version, forged))
        }
        3 => {
            // Out of turn as a rule, but a real move if its turn has come when this arrives.
            world
                .scorekeeper
                .note_click(&world.view(liar), cell.index() as u8);
            packet(Request::Move(Move { game, ply, cell }), 0)
        }
        4 => packet(
            Request::Move(Move {
                game: other_game,
                ply,
                cell,
            }),
            0,
        ),
        5 => packet(
            Request::Move(Move {
                game,
                ply: ply + 10,
                cell,
            }),
            0,
        ),
        6 => packet(Request::Reset(other_game), 0),
        7 => packet(Request::ClaimWin(other_game), u32::MAX),
        8 => encode(&Message::Full { seq: u32::MAX }),
        _ => return,
    };
    world.inject(liar, victim, lie);
}

/// The liar claims the best rank there is. The owner has been here all along, and must stay.
fn attempt_a_coup(world: &mut World, liar: Who) {
    let owner = world.owner();
    for victim in 0..world.tabs.len() {
        world.inject(liar, victim, coup());
    }
    world.wait(4_000);
    assert_eq!(world.owners(), [owner]);
    for who in world.running().filter(|&who| who != liar) {
        assert_eq!(world.state(who).roster.owner, world.tabs[owner].id);
    }
}
