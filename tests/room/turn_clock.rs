//! The turn clock and its settings.

use noughts_core::results::Reason;
use noughts_core::room::Stage;
use noughts_core::table::{Request, TurnLimit};
use noughts_games::rules::Mark;

use crate::world::{A, B, C, Fault, World, X_WINS};

/// X opens at this very moment, in a room where both have moved before.
fn opened(people: usize) -> World {
    let mut world = World::with(people);
    world.warm_up();
    world.tap_cell(A, 0);
    world
}

#[test]
fn the_clock_starts_with_the_opening_move() {
    let mut world = World::with(2);
    world.warm_up();
    world.wait(120_000);
    assert_eq!(world.seconds_left(B), 30);
    world.click(A, 0);
    world.wait(10_000);
    assert_eq!(world.seconds_left(B), 20);
}

#[test]
fn nobodys_first_move_in_a_room_is_timed_until_someone_waits_for_their_seat() {
    let mut world = World::with(2);
    world.click(A, 0);
    world.wait(600_000);
    assert_eq!((world.seconds_left(B), world.last_result()), (30, None));
    world.join();
    world.wait(31_000);
    assert_eq!(world.last_result(), Some((Some(Mark::X), Reason::Time)));

    let mut world = World::with(2);
    world.play(&[0, 4]);
    world.wait(10_000);
    assert_eq!(world.seconds_left(A), 20);
}

#[test]
fn everyone_sees_the_countdown_though_no_state_is_sent() {
    let mut world = opened(3);
    world.wait(500);
    for seconds in (1..=30).rev() {
        assert_eq!([A, B, C].map(|who| world.seconds_left(who)), [seconds; 3]);
        if seconds > 1 {
            assert_eq!(world.states_sent(|world| world.wait(1_000)), []);
        }
    }
}

#[test]
fn a_move_just_before_the_deadline_counts_though_it_arrives_after() {
    let mut world = opened(2);
    world.wait(29_999);
    world.click(B, 4);
    assert_eq!(world.board(A), "X...O....");
    assert_eq!(world.view(A).stage, Stage::Turn(Mark::X));
}

#[test]
fn a_move_just_after_the_deadline_does_not() {
    let mut world = opened(2);
    world.wait(30_011);
    world.click(B, 4);
    assert_eq!(world.board(B), "X........");
    assert_eq!(world.last_result(), Some((Some(Mark::X), Reason::Time)));
    assert_eq!(world.score(B), [0, 0, 1]);
}

#[test]
fn the_owner_has_the_same_deadline() {
    for (delay, board) in [(29_999, "XX..O...."), (30_000, "X...O....")] {
        let mut world = opened(2);
        world.settle();
        world.tap_cell(B, 4);
        world.wait(10 + delay);
        world.click(A, 1);
        assert_eq!(world.board(B), board);
    }
}

#[test]
fn a_move_lost_just_before_the_deadline_arrives_with_the_answer_to_the_owners_ping() {
    let mut world = opened(2);
    world.wait(29_900);
    world.partition(A, B);
    world.click(B, 4);
    world.repair();
    world.wait(100);
    assert_eq!(world.board(A), "X...O....");
    assert_eq!(world.last_result(), None);
}

#[test]
fn each_limit_is_enforced() {
    for limit in TurnLimit::ALL {
        let mut world = World::with(2);
        world.warm_up();
        world.act(B, Request::TurnLimit(limit));
        world.click(A, 0);
        world.wait(u64::from(limit.seconds().unwrap_or(600)) * 1_000 - 100);
        assert_eq!(world.last_result(), None);
        world.wait(200);
        assert_eq!(world.last_result().is_some(), limit != TurnLimit::None);
    }
}

#[test]
fn settings_change_while_waiting_and_between_games_but_not_during_one() {
    let mut world = World::with(1);
    world.act(A, Request::TurnLimit(TurnLimit::Seconds60));
    world.join();
    world.play(&X_WINS[..1]);
    world.act(B, Request::TurnLimit(TurnLimit::None));
    world.play(&X_WINS[1..]);
    assert_eq!(world.view(B).settings.turn_limit, TurnLimit::Seconds60);
    world.act(B, Request::WinnerStays(true));
    assert!(world.view(A).settings.winner_stays);
}

#[test]
fn a_device_whose_clock_leaps_or_drifts_shows_the_same_countdown_and_loses_no_time() {
    let mut world = World::with(1);
    world.add_device();
    world.set_clock_rate(B, 1_100);
    world.open(B);
    world.wait(100);
    world.click(A, 0);
    for step in 0..28 {
        if step % 7 == 3 {
            world.skew(step % 2, 300_000);
        }
        world.wait(1_000);
        assert!(world.seconds_left(A).abs_diff(world.seconds_left(B)) <= 1);
    }
    world.click(B, 4);
    assert_eq!(world.board(A), "X...O....");
}

#[test]
fn nobody_loses_on_time_because_the_owner_slept_or_was_cut_off() {
    let faults: [Fault; 2] = [World::freeze, World::cut_off];
    for (fault, moves) in faults
        .into_iter()
        .flat_map(|f| [(f, &[0][..]), (f, &[0, 4])])
    {
        let mut world = World::with(2);
        world.play(moves);
        world.wait(25_000);
        fault(&mut world, A);
        world.wait(12_000);
        // If it is the guest's turn, they have had time to take it under themselves as owner.
        world.click(B, 4);
        world.wait(120_000);
        world.heal();
        world.wait(4_000);
        assert_eq!(world.last_result(), None);
        assert_eq!(world.board(A), "X...O....");
        world.assert_everyone_agrees();
    }
}
