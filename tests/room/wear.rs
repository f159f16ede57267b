//! Years of use, in the simulator: long absences, wrong dates, second tabs, and storage that is
//! damaged, full or slow. After every step the auditor checks that nothing stored has gone.

use noughts_core::room::Connection;
use noughts_core::room::Deed;
use noughts_core::session::Command;
use noughts_core::table::Request;

use crate::damage::spoil;
use crate::keeping::displace;
use crate::simulation::run_seeds;
use crate::storm::{make_a_move, press_a_button, reopen};
use crate::world::{Archive, C, D, DAY, ROOM, Reached, Who, World};

const HARD_PATHS: [&str; 6] = [
    "browsers with three games",
    "damage found",
    "games resumed",
    "long absences",
    "refusals",
    "switches of player",
];

#[test]
fn every_seed_keeps_what_was_stored() {
    run_seeds(300, &HARD_PATHS, run);
}

fn run(seed: u64) -> Reached {
    let mut world = World::new(seed);
    world.is_narrated = std::env::var_os("SEED").is_some();
    // It takes for granted that whoever returns has their storage.
    world.scorekeeper.is_asleep = true;
    let is_crowded = seed % 10 == 3;
    let devices = if is_crowded {
        4
    } else {
        world.rng.usize(2..=3)
    };
    for _ in 0..devices {
        let who = world.join();
        world.tabs[who].archive_lag = world.rng.choice([2, 40, 900]).unwrap();
    }
    if is_crowded {
        lose_the_table(&mut world);
    }
    for _ in 0..world.rng.usize(..3) {
        let storage = world.tabs[world.rng.usize(..devices)].browser.local.clone();
        world.add_tab(storage);
    }
    for _ in 0..150 {
        step(&mut world);
        let pause = world.rng.choice([1, 30, 300, 1_500]).unwrap();
        world.wait(pause);
        world.auditor.audit();
        note_what_is_shown(&mut world);
    }
    everyone_returns(&mut world, devices);
    world.scorekeeper.reached
}

/// Leaves the first pair with a game to resume, which random steps all but never do.
fn lose_the_table(world: &mut World) {
    world.wait(3_000);
    displace(world);
    world.play(&[7, 2, 6]);
    [C, D].into_iter().for_each(|who| world.leave(who));
    world.wait(2_000);
}

fn step(world: &mut World) {
    let who = world.rng.usize(..world.tabs.len());
    let storage = world.tabs[who].browser.local.clone();
    let choice = world.rng.u32(..100);
    if world.is_narrated {
        println!("{} P{who} takes step {choice}", world.now);
    }
    match choice {
        0..25 | 95.. if world.view(who).can.resume => {
            world.scorekeeper.reach("games resumed");
            world.command(who, Command::Do(Deed::Resume));
        }
        0..50 | 95.. => make_a_move(world),
        50..60 => press_a_button(world),
        60..64 => world.tap(who, Request::PlayAgain(world.view(who).game)),
        64..76 => {
            world.thaw(who);
            reopen(world, who);
        }
        76 => world.close_for_good(who),
        77 => world.crash(who),
        78 => world.reload(who),
        79 => world.freeze(who),
        80 => world.fill_storage(who),
        81 => storage.writes_left.set(Some(world.rng.u32(..4))),
        82 => storage.archive.set(
            world
                .rng
                .choice([Archive::Blocked, Archive::Silent])
                .unwrap(),
        ),
        83..87 => world.free_storage(who),
        87 => {
            let days = world.rng.choice([0, 365, -365, 20_000]).unwrap();
            world.misdate(who, days);
        }
        88 | 89 => damage_a_value(world, who),
        90 => long_absence(world),
        91..95 => {
            if let Some(other) = world.tabs[who].shown.others.first().map(|it| it.id) {
                world.scorekeeper.reach("switches of player");
                world.command(who, Command::ContinueAs(other));
            }
        }
    }
}

fn damage_a_value(world: &mut World, who: Who) {
    let storage = world.tabs[who].browser.local.clone();
    let values = storage.borrow().clone().into_iter();
    let values: Vec<_> = values
        .filter(|it| it.0.contains("noughts:3:") && !it.0.contains(":unread:"))
        .collect();
    if let Some((key, text)) = world.rng.choice(values) {
        let spoilt = spoil(&mut world.rng, &text);
        world.auditor.damage(&storage, &key, spoilt);
    }
}

/// On the way back, someone passes through the first page many times.
fn long_absence(world: &mut World) {
    world.scorekeeper.reach("long absences");
    (0..world.tabs.len()).for_each(|who| world.close_for_good(who));
    let days = world.rng.choice([35, 800]).unwrap();
    world.wait(days * DAY);
    let who = world.rng.usize(..world.tabs.len());
    world.visit_first_page(who, 25);
    assert_eq!(world.room, ROOM);
}

fn note_what_is_shown(world: &mut World) {
    for who in 0..world.tabs.len() {
        let health = world.tabs[who].shown.storage;
        for (is_shown, path) in [
            (health.is_refused, "refusals"),
            (health.has_found_damage, "damage found"),
        ] {
            if is_shown {
                world.scorekeeper.reach(path);
            }
        }
    }
}

/// What was kept must also be read: each browser, alone, knows of every game that it has played.
fn everyone_returns(world: &mut World, devices: usize) {
    world.heal();
    for who in 0..world.tabs.len() {
        world.free_storage(who);
        world.close_for_good(who);
    }
    for who in 0..devices {
        world.wait(1_000);
        world.open(who);
        world.wait(5_000);
        world.auditor.audit();
        let storage = &world.tabs[who].browser.local;
        // Each of its players may have one more on their table.
        let on_tables = 1 + world.tabs[who].shown.others.len();
        let played = world.auditor.games_in(storage);
        assert!(
            world.games_known_to(who) + on_tables >= played,
            "P{who} does not know of its {played} games"
        );
        assert_eq!(world.view(who).connection, Connection::Live);
        if played >= 3 {
            world.scorekeeper.reach("browsers with three games");
        }
        world.close(who);
    }
}
