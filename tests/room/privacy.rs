//! What the server can learn and do, and what a stranger who opens the link can.

use noughts_core::identity::Name;
use noughts_core::table::Request;
use noughts_transport::Route;

use crate::world::{A, B, C, Who, Wiretap, World, X_WINS};

fn tap_the_server(world: &mut World) {
    world.network.wiretap = Some(Wiretap::new(0, world.rng.fork()));
    world.direct_share = 0;
}

#[test]
fn the_server_reads_no_name_and_no_key_in_a_game_a_tournament_or_a_handover() {
    let name = Name::tidy("Wilhelmina").unwrap();
    for is_group in [false, true] {
        let mut world = match is_group {
            true => World::class(1, 0),
            false => World::with(1),
        };
        tap_the_server(&mut world);
        (0..2).for_each(|_| _ = world.join());
        world.act(B, Request::Rename(name.clone()));
        if is_group {
            world.start_round();
        }
        world.play(X_WINS);
        let laptop = world.hand_over(B);
        assert_eq!(world.view(laptop).name, name.as_str());
        let wiretap = world.network.wiretap.as_ref().unwrap();
        assert!(wiretap.tape.len() > 50);
        let stored = world.tabs[B].browser.local.secrets.borrow().concat();
        let ids = [A, B, C].map(|who| world.tabs[who].id.0);
        let secrets = ids.iter().map(|it| &it[..]).chain(stored.chunks(32));
        for secret in secrets.chain([name.as_str().as_bytes()]) {
            assert!(!wiretap.holds(secret));
        }
    }
}

#[test]
fn a_whole_recording_played_to_a_page_under_its_old_address_changes_nothing() {
    for victim in [A, B] {
        let mut world = World::new(1);
        tap_the_server(&mut world);
        (0..3).for_each(|_| _ = world.join());
        let address = world.network.address_of(victim).unwrap();
        world.play(X_WINS);
        world.act_on_game(A, Request::PlayAgain);
        world.play(&[4, 0]);
        world.leave(C);
        world.everyone_goes();
        let tape = world.network.wiretap.take().unwrap().tape;

        world.network.next_address = Some(address);
        world.open(victim);
        world.wait(3_000);
        let before = (world.view(victim), world.version(victim));
        for tapped in tape.iter().filter(|it| it.receiver == address) {
            world
                .network
                .present(world.now, tapped.sender, address, &tapped.sealed);
            world.wait(10);
            assert_eq!(world.view(victim).people, before.0.people);
        }
        world.wait(10_000);
        assert_eq!(world.view(victim), before.0);
    }
}

/// The scorekeeper fails any test in which a stranger's page meets a public address.
fn at_home(homes: &[u8]) -> World {
    let mut world = World::new(1);
    for &home in homes {
        let who = world.add_device();
        world.network.hosts[who].home = home;
        world.open(who);
        world.wait(1_000);
    }
    world
}

fn routes<const N: usize>(world: &World, all: [Who; N]) -> [Route; N] {
    all.map(|who| world.tabs[who].shown.route)
}

#[test]
fn two_in_different_homes_go_direct_once_each_has_moved_and_a_watcher_never() {
    let mut world = at_home(&[1, 2, 3]);
    world.play(&[4]);
    world.wait(20_000);
    assert_eq!(routes(&world, [A, B, C]), [Route::Relay; 3]);
    world.play(&[0]);
    world.wait(300);
    assert_eq!(
        routes(&world, [A, B, C]),
        [Route::Direct, Route::Direct, Route::Relay]
    );
}

#[test]
fn they_are_direct_at_once_when_they_next_meet() {
    let mut world = at_home(&[1, 2]);
    world.play(X_WINS);
    world.act_on_game(A, Request::PlayAgain);
    world.everyone_goes();
    for who in [B, A] {
        world.open(who);
        world.wait(1_000);
    }
    assert_eq!(routes(&world, [A, B]), [Route::Direct; 2]);
}

#[test]
fn strangers_in_one_home_are_direct_from_the_start() {
    assert_eq!(routes(&at_home(&[1, 1, 1]), [A, B, C]), [Route::Direct; 3]);
}
