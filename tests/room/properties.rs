//! What holds for a group, whatever its members do, on a network that works.

use noughts_core::identity::Name;
use noughts_core::protocol::Message;
use noughts_core::table::{MAX_MEMBERS, Place, Request, TurnLimit};

use crate::storm::press_a_button;
use crate::world::{A, B, Who, World, X_WINS, cell, encode};

const SEEDS: u64 = 40;

/// The scorekeeper watches every step.
fn stir(world: &mut World, steps: usize) {
    for _ in 0..steps {
        let running: Vec<Who> = world.running().collect();
        let someone = world.rng.choice(running.iter().copied());
        match (world.rng.u32(..20), someone) {
            (_, None) => drop(world.join()),
            (0..4, _) if running.len() < 6 => drop(world.join()),
            (4, Some(who)) => world.close(who),
            (5, Some(who)) => world.leave(who),
            (6..9, _) => press_a_button(world),
            (9, _) => {
                let pause = world.rng.u64(..12_000);
                world.wait(pause);
            }
            _ => move_at_random(world),
        }
        world.wait(100);
    }
}

fn move_at_random(world: &mut World) {
    let mover = world.running().find(|&who| world.view(who).can.play);
    if let Some(who) = mover {
        let board = world.view(who).board;
        let free: Vec<u8> = (0..9).filter(|&n| board.mark(cell(n)).is_none()).collect();
        let choice = world.rng.choice(free).unwrap();
        world.click(who, choice);
    }
}

fn stirred(seed: u64, steps: usize) -> World {
    println!("seed {seed}");
    let mut world = World::new(seed);
    stir(&mut world, steps);
    world.join();
    world.wait(5_000);
    world
}

#[test]
fn places_are_unique_and_scores_add_up_even_as_people_are_forgotten() {
    let mut forgotten = 0;
    for seed in 0..SEEDS / 4 {
        let world = stirred(seed, 800);
        let state = world.state(world.owner());
        let mut places: Vec<Place> = state
            .roster
            .members
            .iter()
            .map(|member| member.place)
            .collect();
        places.retain(|place| matches!(place, Place::Seated { .. } | Place::Queued { .. }));
        assert!((0..places.len()).all(|n| !places[..n].contains(&places[n])));
        world.assert_everyone_agrees();
        world
            .scorekeeper
            .assert_scores_are_right(&world.view(world.owner()), &|_| true);
        forgotten += world.tabs.len() - state.roster.members.len();
    }
    assert!(forgotten > 0, "nobody was ever forgotten");
}

#[test]
fn with_winner_stays_everyone_queued_and_present_gets_a_seat_in_turn() {
    for seed in 0..SEEDS {
        let mut world = stirred(seed, 100);
        let owner = world.owner();
        while !world.view(owner).settings.winner_stays {
            world.act(owner, Request::TurnLimit(TurnLimit::Seconds30));
            world.act(owner, Request::WinnerStays(true));
            move_at_random(&mut world);
            world.wait(1_000);
        }
        let mut waiting = world.queue();
        waiting.retain(|&who| world.is_running(who));
        // Each needs at most one game ahead of them: nine moves, or a seat held, and the pause.
        for _ in 0..waiting.len() * 40 {
            move_at_random(&mut world);
            world.wait(1_000);
            while waiting
                .first()
                .is_some_and(|&next| world.view(next).seat.is_some())
            {
                waiting.remove(0);
            }
        }
        assert!(waiting.is_empty(), "{waiting:?} starved");
    }
}

#[test]
fn an_untouched_room_comes_to_rest() {
    for seed in 0..SEEDS {
        let mut world = stirred(seed, 100);
        // Everyone may have to time out in turn, and one of them twice.
        world.wait(9 * 66_000);
        assert_eq!(world.states_sent(|world| world.wait(120_000)), []);
        world.assert_everyone_agrees();
    }
}

#[test]
fn state_stays_bounded_after_ten_thousand_people() {
    let mut world = World::with(2);
    world.direct_share = 0;
    world.play(X_WINS);
    let longest = Name::tidy(&"🦊".repeat(Name::MAX_CHARACTERS)).unwrap();
    for who in [A, B] {
        world.act(who, Request::Rename(longest.clone()));
    }
    for _ in 0..10_000 {
        let who = world.join();
        world.act(who, Request::Rename(longest.clone()));
        assert_eq!(
            world.state(A).roster.members.last().unwrap().id,
            world.tabs[who].id
        );
        world.close(who);
        world.forget_the_departed();
    }
    let state = world.state(A);
    assert_eq!(state.roster.members.len(), MAX_MEMBERS);
    assert!(
        encode(Message::State(
            world.version(A),
            world.node(A).replica().whole()
        ))
        .len()
            < 8 * 1024
    );
    let stored = world.tabs[A].browser.local.borrow().clone();
    let once_each = stored.iter().filter(|(key, _)| !key.contains(":spare:"));
    assert!(
        once_each
            .map(|(_, base64)| base64.len() * 3 / 4)
            .sum::<usize>()
            < 16 * 1024
    );
    assert_eq!(world.score(A), [1, 0, 0]);
}
