//! Whole rooms under random faults. One seed decides a run.
//!
//! The scorekeeper checks safety after every step. Then the faults end, and everyone must agree, on
//! the right scores. `SEEDS=200000` runs more seeds, and `SEED=17` narrates one.

use std::panic::catch_unwind;
use std::sync::Mutex;

use noughts_authority::Refusal::Rule;
use noughts_authority::timing::Millis;
use noughts_core::room::Stage;
use noughts_core::table::Refusal;
use noughts_transport::Dropped::Refused;

use crate::extremes::attempt_to_run_out_the_counters;
use crate::lies::{attempt_a_coup, attempt_a_slander};
use crate::moving::attempt_a_theft;
use crate::storm::Storm;
use crate::world::{Reached, Weather, Who, Wiretap, World};

const CONVERGENCE: Millis = 5_000;
const REDIAL: Millis = 18_000;
const HARD_PATHS: [&str; 25] = [
    "addresses shared",
    "agreed draws",
    "challenges",
    "changes of owner",
    "counters run out",
    "ends of Classic",
    "ends of Five in a row",
    "ends of Ultimate",
    "ends of Vanishing",
    "fair openings",
    "forfeits for absence",
    "games carried on",
    "handovers",
    "matches counted",
    "meddling servers",
    "merges of diverged results",
    "moves by link",
    "moves offered again",
    "owners who met",
    "refused forgeries",
    "refused slanders",
    "returns to an empty room",
    "take-backs",
    "timeouts",
    "vouches",
];

#[test]
fn every_seed_stays_safe_and_converges() {
    run_seeds(2_000, &HARD_PATHS, run);
}

/// Each once failed in a long run. They tell the same story only while a run draws the same numbers.
#[test]
fn rare_runs_stay_safe() {
    for seed in [
        30_169, 31_358, 34_061, 45_810, 49_355, 50_665, 53_042, 81_519, 99_829,
    ] {
        run(seed);
    }
}

/// Fails if a run does, or if none reaches one of the `hard_paths`.
pub fn run_seeds(usual: u64, hard_paths: &[&str], run: fn(u64) -> Reached) {
    let number = |name| {
        std::env::var(name)
            .ok()
            .map(|text| text.parse::<u64>().unwrap())
    };
    let seeds = match number("SEED") {
        Some(seed) => seed..seed + 1,
        None => number("FROM").unwrap_or(0)..number("SEEDS").unwrap_or(usual),
    };
    let shared = Mutex::new((seeds.clone(), Reached::default(), Vec::new()));
    let work = || {
        let next = || {
            let (seeds, _, failed) = &mut *shared.lock().unwrap();
            seeds
                .next()
                .filter(|_| failed.len() < number("FAILURES").unwrap_or(1) as usize)
        };
        while let Some(seed) = next() {
            let outcome = catch_unwind(|| run(seed));
            let (_, reached, failed) = &mut *shared.lock().unwrap();
            match outcome {
                Ok(paths) => paths
                    .into_iter()
                    .for_each(|(path, n)| *reached.entry(path).or_default() += n),
                Err(_) => {
                    println!("that was seed {seed}");
                    failed.push(seed);
                }
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });
    let (_, reached, failed) = shared.into_inner().unwrap();
    assert!(failed.is_empty(), "replay with SEED= one of {failed:?}");
    println!("seeds {seeds:?}: {reached:?}");
    for path in hard_paths.iter().filter(|_| number("SEED").is_none()) {
        assert!(reached.contains_key(path), "no run reached {path}");
    }
}

fn run(seed: u64) -> Reached {
    let mut world = World::new(seed);
    world.is_narrated = std::env::var_os("SEED").is_some();
    // A run costs the square of this.
    let most = world.rng.choice([2, 3, 3, 3, 4, 4, 4, 4, 4, 8]).unwrap();
    let people = world.rng.usize(2..=most);
    world.direct_share = world.rng.choice([0, 70, 100]).unwrap();
    world.network.is_stock_server = world.rng.u32(..10) == 0;
    world.network.weather = Weather {
        jitter: world.rng.choice([0, 40, 250]).unwrap(),
        late: world.rng.choice([0, 0, 10, 60]).unwrap(),
        repeated: world.rng.choice([0, 20, 200]).unwrap(),
        lost: world.rng.choice([0, 0, 10, 100]).unwrap(),
    };
    let (slow, round_trip) = (
        world.rng.usize(..people),
        world.rng.choice([20, 20, 20, 20, 800, 3_000]).unwrap(),
    );
    let homes = world.rng.choice([0, 0, 0, 1, 3]).unwrap();
    if world.rng.u32(..5) == 0 {
        world.network.wiretap = Some(Wiretap::new(20, world.rng.fork()));
    }
    for who in 0..people {
        world.add_device();
        world.network.hosts[who].home = world.rng.u8(homes.min(1)..=homes);
        let (rate, offset) = (world.rng.u64(990..=1_010), world.rng.u64(..600_000));
        world.set_clock_rate(who, rate);
        world.skew(who, offset);
        world.tabs[who].archive_lag = world.rng.choice([2, 2, 40, 900]).unwrap();
        world.slow_down(who, if who == slow { round_trip } else { 20 });
        world.open(who);
        let gap = world.rng.choice([0, 5, 700]).unwrap();
        world.wait(gap);
    }
    let storm = Storm::brew(&mut world);
    storm.blow(&mut world);

    // Someone who saw a result may never come back, and then it need not count.
    let stays_away = world.rng.usize(..people * 4);
    converge(&mut world, stays_away, round_trip);
    world.auditor.audit();
    let honest = world
        .running()
        .find(|&who| Some(who) != storm.liar)
        .unwrap_or(world.owner());
    let view = world.view(honest);
    world
        .scorekeeper
        .assert_scores_are_right(&view, &|who| who != stays_away);
    (world.scorekeeper).assert_match_is_right(&view, &|who| who != stays_away);
    // A liar may have played two different moves in one position.
    if storm.liar.is_none() && stays_away >= world.tabs.len() {
        world.scorekeeper.assert_no_move_lost(&view);
    }
    if let Some(liar) = storm
        .liar
        .filter(|&it| world.is_running(it) && it != world.owner() && round_trip < 800)
    {
        if matches!(view.stage, Stage::Turn(_)) {
            attempt_a_slander(&mut world, liar);
        }
        attempt_a_coup(&mut world, liar);
    }
    match world.rng.u32(..12) {
        _ if storm.liar.is_some() || round_trip >= 800 => {}
        0 => attempt_a_theft(&mut world),
        1 => attempt_to_run_out_the_counters(&mut world),
        _ => {}
    }
    if let Some(wiretap) = &world.network.wiretap {
        assert!(!wiretap.holds(&world.tabs[0].id.0), "the server read a key");
        world.scorekeeper.reach("meddling servers");
    }
    if world
        .tabs
        .iter()
        .any(|tab| tab.dropped.contains(&Refused(Rule(Refusal::Forged))))
    {
        world.scorekeeper.reach("refused forgeries");
    }
    world.scorekeeper.reached
}

/// Ends the faults and brings everyone back. They must soon agree.
fn converge(world: &mut World, stays_away: Who, round_trip: Millis) {
    world.liar = None;
    if stays_away < world.tabs.len() {
        // One more fault, and the time that it takes to notice it, which a frozen page cannot.
        world.crash(stays_away);
        (0..world.tabs.len()).for_each(|who| world.thaw(who));
        world.wait(4_000);
    }
    world.heal();
    for who in 0..world.tabs.len() {
        if !world.is_running(who) {
            world.crash(who);
        }
        if world.tabs[who].page.is_none() && who != stays_away {
            world.open(who);
        }
    }
    let start = world.now;
    while !world.running().all(|who| world.network.is_connected(who)) {
        assert!(
            world.now < start + REDIAL + 4 * round_trip,
            "someone is slow to redial"
        );
        world.wait(100);
    }
    world.wait(CONVERGENCE + 10 * round_trip);
    // A timer may have fired just now, with its change still on the way.
    for _ in 0..10 {
        let before = world.version(world.owner());
        world.wait(round_trip * 2 + 200);
        if world.version(world.owner()) == before {
            break;
        }
    }
    world.assert_everyone_agrees();
    for who in world.running() {
        assert!(
            !world.person(who).is_away,
            "P{who} is here but shown as away"
        );
    }
}
