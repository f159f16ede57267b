//! Slow links, stalls and a server that is down for long.

use noughts_authority::Message;
use noughts_authority::timing::Millis;
use noughts_core::room::{Connection, View};
use noughts_core::table::MAX_MEMBERS;

use crate::world::{A, B, C, D, DRAW, Fault, World, X_WINS, encode};

impl World {
    /// Waits, and checks all the while that A owns, and that these pages give no notice of trouble.
    fn wait_in_peace(&mut self, ms: Millis, people: &[usize]) {
        for _ in 0..ms / 50 {
            self.wait(50);
            for who in self.running().filter(|who| people.contains(who)) {
                let View {
                    connection,
                    is_owner,
                    people,
                    ..
                } = self.view(who);
                assert_eq!(
                    (connection, is_owner),
                    (Connection::Live, who == A),
                    "P{who} at {}",
                    self.now
                );
                assert!(
                    people.iter().all(|it| !it.is_away),
                    "P{who} at {}",
                    self.now
                );
            }
        }
    }

    fn with_round_trips(round_trips: &[Millis], direct_share: u32) -> World {
        let mut world = World::new(1);
        world.direct_share = direct_share;
        for &round_trip in round_trips {
            let who = world.add_device();
            world.slow_down(who, round_trip);
            world.open(who);
            while world.view(who).connection != Connection::Live {
                assert_eq!(world.view(who).connection, Connection::Joining);
                assert!(world.now < 60_000, "P{who} never joined");
                world.wait(10);
            }
            assert_eq!(world.owners(), [A], "P{who} saw a room of their own");
        }
        world
    }
}

#[test]
fn a_game_is_played_at_a_round_trip_of_up_to_three_seconds_with_no_notice() {
    let links = [
        [800, 20],
        [750, 750],
        [1_500, 20],
        [3_000, 20],
        [20, 3_000],
        [1_510, 1_510],
    ];
    for (round_trips, direct_share) in links.into_iter().flat_map(|it| [(it, 0), (it, 100)]) {
        let mut world = World::with_round_trips(&round_trips, direct_share);
        for (ply, &index) in DRAW.iter().enumerate() {
            world.wait_in_peace(5_000, &[A, B]);
            world.tap_cell(ply % 2, index);
        }
        world.wait_in_peace(5_000, &[A, B]);
        assert_eq!(world.score_on(B, B), [0, 1, 0], "at {round_trips:?}");
    }
}

#[test]
fn a_stall_of_two_seconds_changes_nothing_whenever_it_comes() {
    let stalls: [(Fault, Fault); 2] = [
        (World::freeze, World::thaw),
        (World::cut_off, World::restore),
    ];
    for ((stall, end), round_trip) in stalls.into_iter().flat_map(|it| [(it, 20), (it, 3_000)]) {
        let mut world = World::with_round_trips(&[20, round_trip, 20], 100);
        world.wait(10_000);
        for step in 0..40 {
            world.wait_in_peace(3_050, &[A, B, C]);
            stall(&mut world, step % 2);
            world.wait_in_peace(2_000, &[A, B, C]);
            end(&mut world, step % 2);
        }
    }
}

#[test]
fn an_owner_that_talks_but_is_behind_with_its_answers_is_given_as_long_as_the_slowest_link() {
    let mut world = World::with(2);
    let said = world.record(|world| world.wait(1_000));
    let (.., ping) = (said.into_iter())
        .find(|(from, _, it)| *from == A && matches!(it, Message::Ping { .. }))
        .unwrap();
    world.freeze(A);
    let mut owns_after = |pings| {
        for _ in 0..pings {
            // Long enough for B to ask.
            world.wait(1_500);
            world.inject(A, B, encode(ping.clone()));
        }
        world.view(B).is_owner
    };
    assert!(!owns_after(5));
    assert!(owns_after(2));
}

#[test]
fn a_full_room_with_no_owner_in_reach_does_not_drown_in_pings() {
    let mut world = World::with(MAX_MEMBERS);
    // B still hears the owner, so nobody takes over.
    (C..MAX_MEMBERS).for_each(|who| world.partition(A, who));
    world.wait(10_000);
    assert_eq!(world.view(C).connection, Connection::Reconnecting);
    // Pings go in rounds, and this is a whole number of them.
    let seconds = MAX_MEMBERS - 1;
    let said = world.record(|world| world.wait(seconds as Millis * 1_000));
    let a_second = said.iter().filter(|(from, ..)| *from == C).count() / seconds;
    assert!((1..=12).contains(&a_second), "{a_second}");

    world.repair();
    world.wait(2_000);
    world.assert_everyone_agrees();
}

#[test]
fn newcomers_wait_for_an_owner_who_is_slow_or_stalled_while_her_friend_reloads() {
    let play = |world: &mut World, plies: std::ops::Range<usize>| {
        for ply in plies {
            world.wait(2_000);
            world.tap_cell(ply % 2, X_WINS[ply]);
        }
    };
    for (is_stalled, played) in [(false, 3), (true, 3), (false, 5), (true, 5)] {
        let mut world = World::with_round_trips(&[if is_stalled { 20 } else { 1_500 }, 20], 100);
        play(&mut world, 0..played);
        if is_stalled {
            world.freeze(A);
        }
        world.reload(B);
        assert_eq!([world.join(), world.join()], [C, D]);
        for step in 0..100 {
            if step == 18 {
                world.thaw(A);
            }
            world.wait(100);
            assert!(world.owners().iter().all(|&who| who == A));
        }
        play(&mut world, played..X_WINS.len());
        world.wait(2_000);
        assert_eq!(
            (world.board(D).as_str(), world.score_on(D, A)),
            ("XXXOO....", [1, 0, 0])
        );
        world.assert_everyone_agrees();
    }
}

#[test]
fn a_newcomer_takes_an_empty_room_at_once_and_one_with_a_sleeper_after_five_seconds() {
    let mut world = World::new(1);
    world.add_device();
    world.open(A);
    world.wait(50);
    assert_eq!(world.owners(), [A]);
    world.freeze(A);
    world.add_device();
    world.open(B);
    world.wait(4_900);
    assert_eq!(world.view(B).connection, Connection::Joining);
    world.wait(200);
    assert_eq!(world.owners(), [B]);
}

#[test]
fn a_frozen_owner_is_replaced_within_four_seconds_whenever_it_freezes_and_a_closed_one_within_a_fifth()
 {
    let faults: [(Fault, Millis); 2] = [(World::freeze, 4_000), (World::close, 200)];
    for ((fault, limit), delay) in faults
        .into_iter()
        .flat_map(|it| (0..20).map(move |n| (it, n * 53)))
    {
        let mut world = World::with(3);
        world.wait(delay);
        fault(&mut world, A);
        world.wait(limit);
        assert_eq!(world.owner(), B);
        world.assert_everyone_agrees();
    }
}

#[test]
fn a_browser_that_delays_failed_sockets_is_back_three_seconds_after_a_long_outage() {
    let mut world = World::with_round_trips(&[20; 3], 0);
    world.network.hosts[B].is_firefox = true;
    world.play(&[4, 0, 8]);
    world.stop_server();
    world.wait(87_000);
    world.start_server();
    world.wait(3_100);
    assert!(world.network.is_connected(B));
    world.wait(5_000);
    world.play(&[2]);
    assert_eq!(
        (world.board(C).as_str(), world.last_result()),
        ("O.O.X...X", None)
    );
}
