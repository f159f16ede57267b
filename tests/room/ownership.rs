//! Losing the owner, and ending up with two.

use noughts_core::room::Connection;
use noughts_core::table::Request;
use noughts_games::rules::Mark;

use crate::world::{A, AFTER_A_CRASH, B, C, D, Fault, World, X_WINS};

#[test]
fn the_earliest_present_member_takes_over_and_everything_carries_on() {
    let mut world = World::with(5);
    world.play(X_WINS);
    world.act_on_game(A, Request::PlayAgain);
    world.play(&[4, 0]);
    world.act(C, Request::Watch);
    world.wait(12_000);
    world.close(A);
    world.wait(100);
    assert_eq!(world.owner(), B);
    assert_eq!(world.board(D), "O...X....");
    assert_eq!(world.seats(), [Some(B), Some(A)]);
    assert_eq!(world.queue(), [D, 4]);
    assert_eq!(world.score(A), [1, 0, 0]);
    assert_eq!(world.seconds_left(D), 18);

    world.close(B);
    world.wait(100);
    assert_eq!(world.owner(), C);
}

#[test]
fn a_crashed_owner_is_replaced_within_a_second_and_a_frozen_one_within_five() {
    let faults: [(Fault, _); 2] = [(World::crash, 1_000), (World::freeze, 5_000)];
    for (fault, limit) in faults {
        let mut world = World::with(4);
        world.play(&[4]);
        fault(&mut world, A);
        world.wait(limit);
        assert_eq!(world.owner(), B);
        world.assert_everyone_agrees();
    }
}

#[test]
fn an_owner_who_wakes_follows_keeps_their_seat_and_publishes_nothing() {
    let mut world = World::with(3);
    world.act(C, Request::Watch);
    world.play(&[4]);
    world.freeze(A);
    world.click(B, 0);
    world.wait(120_000);
    let states = world.states_sent(|world| {
        world.thaw(A);
        world.wait(3_000);
    });
    assert!(states.iter().all(|&(from, _)| from == B), "{states:?}");
    assert_eq!(world.view(A).seat, Some(Mark::X));
    assert_eq!(world.board(A), "O...X....");
    assert_eq!(world.last_result(), None);
}

#[test]
fn a_move_that_only_the_old_owner_saw_comes_back_with_them() {
    let mut world = World::with(2);
    world.play(&[4, 0]);
    world.partition(A, B);
    world.click(A, 8);
    assert_eq!(world.board(A), "O...X...X");
    world.crash(A);
    world.repair();
    world.wait(2_000);
    world.click(B, 1);
    assert_eq!(world.board(B), "O...X....");

    world.open(A);
    world.wait(AFTER_A_CRASH);
    assert_eq!(world.owner(), B);
    assert_eq!(world.board(B), "O...X...X");
}

#[test]
fn the_players_rebuild_the_game_for_a_new_owner_who_missed_it() {
    let mut world = World::with(4);
    world.act(A, Request::Watch);
    world.act(B, Request::Watch);
    world.partition(A, B);
    world.play(&[4, 0, 8, 2]);
    assert_eq!(world.board(B), ".........");
    world.close(A);
    world.wait(1_500);
    assert_eq!(world.owner(), B);
    assert_eq!(world.board(B), "O.O.X...X");
}

#[test]
fn a_match_resumes_after_everyone_has_closed_the_page_whoever_comes_back_first() {
    for order in [[A, B], [B, A]] {
        let mut world = World::with(2);
        world.play(X_WINS);
        world.act_on_game(A, Request::PlayAgain);
        world.play(&[4, 0]);
        world.close(A);
        world.close(B);
        world.wait(3_600_000);
        for who in order {
            world.open(who);
            world.wait(10_000);
        }
        assert_eq!(world.board(A), "O...X....");
        assert_eq!(world.score(A), [1, 0, 0]);
        world.assert_everyone_agrees();
    }
}

#[test]
fn a_stranger_who_opens_an_old_link_first_does_not_wipe_the_match() {
    let mut world = World::with(2);
    world.play(&[4, 0]);
    world.crash(A);
    world.crash(B);
    world.join();
    world.wait(2_000);
    assert_eq!(world.owner(), C);
    world.open(A);
    world.open(B);
    world.wait(5_000);
    assert_eq!(world.board(C), "O...X....");
    assert_eq!(world.queue(), [C]);
}

#[test]
fn six_who_open_a_link_at_once_get_one_owner_one_x_and_one_o() {
    let mut world = World::new(6);
    for _ in 0..6 {
        let who = world.add_device();
        world.open(who);
    }
    world.wait(1_000);
    assert_eq!(world.owner(), A);
    assert_eq!(world.seats(), [Some(A), Some(B)]);
    world.assert_everyone_agrees();
}

#[test]
fn a_creator_who_was_frozen_when_the_friend_came_ends_up_in_one_game_with_them() {
    for has_lost_socket in [false, true] {
        let mut world = World::with(1);
        world.freeze(A);
        if has_lost_socket {
            world.drop_socket(A);
        }
        world.join();
        world.wait(20_000);
        assert_eq!(world.seats(), [Some(B), None]);
        world.thaw(A);
        world.wait(2_000);
        assert!(world.state(A).is_paired());
        world.assert_everyone_agrees();
    }
}

#[test]
fn a_member_who_alone_cannot_reach_the_owner_defers_to_those_who_can() {
    let mut world = World::with(3);
    world.partition(A, B);
    world.wait(20_000);
    assert_eq!(world.owners(), [A]);
    assert_eq!(world.view(B).connection, Connection::Reconnecting);
    world.repair();
    world.wait(2_000);
    world.assert_everyone_agrees();
}

#[test]
fn two_halves_of_a_room_merge_into_the_one_that_played_more() {
    let mut world = World::with(4);
    for (near, far) in [(A, C), (A, D), (B, C), (B, D)] {
        world.partition(near, far);
    }
    world.play(X_WINS);
    world.wait(10_000);
    assert_eq!(world.owners(), [A, C]);
    world.repair();
    world.wait(5_000);
    assert_eq!(world.score(A), [1, 0, 0]);
    world.assert_everyone_agrees();
}

#[test]
fn a_spectator_with_an_old_copy_who_is_back_first_does_not_undo_the_rematch() {
    let mut world = World::with(3);
    world.play(X_WINS);
    world.close(C);
    world.act_on_game(A, Request::PlayAgain);
    world.play(&[4, 0]);
    world.crash(A);
    world.crash(B);
    for who in [C, A, B] {
        world.open(who);
        world.wait(3_000);
    }
    assert_eq!(world.board(C), "O...X....");
    world.assert_everyone_agrees();
}

#[test]
fn a_page_that_made_up_the_room_owns_it_before_it_has_reached_the_server() {
    let mut world = World::new(1);
    world.add_device();
    world.enter(A, true);
    assert_eq!(world.view(A).seat, Some(Mark::X));
    world.join();
    assert_eq!(world.seats(), [Some(A), Some(B)]);
}

#[test]
fn a_game_survives_the_server_with_or_without_direct_links() {
    for direct_share in [100, 0] {
        let mut world = World::new(1);
        world.direct_share = direct_share;
        world.join();
        world.join();
        world.play(&[4]);
        world.stop_server();
        world.wait(100);
        world.click(B, 0);
        world.wait(20_000);
        assert_eq!(world.board(A) == "O...X....", direct_share == 100);
        world.start_server();
        world.wait(5_000);
        world.join();
        assert_eq!(world.board(C), "O...X....");
        world.assert_everyone_agrees();
    }
}
