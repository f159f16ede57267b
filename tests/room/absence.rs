//! A player who cannot be reached.

use noughts_core::results::Reason;
use noughts_core::room::{Connection, Stage};
use noughts_core::table::Request;
use noughts_games::rules::Mark;

use crate::world::{A, AFTER_A_CRASH, B, C, D, World, cell};

#[test]
fn the_others_see_it_within_five_seconds_and_the_clock_stands_still() {
    let mut world = World::with(3);
    world.act(C, Request::Watch);
    world.play(&[0]);
    world.freeze(B);
    world.wait(5_000);
    assert!(world.view(C).player(Mark::O).unwrap().is_away);
    let left = world.seconds_left(C);

    world.wait(600_000);
    assert_eq!(world.seconds_left(C), left);
    world.thaw(B);
    world.wait(500);
    world.click(B, 4);
    assert_eq!(world.board(C), "X...O....");
}

#[test]
fn the_other_player_can_still_take_their_turn() {
    let mut world = World::with(2);
    world.play(&[0, 4]);
    world.crash(B);
    world.wait(5_000);
    world.click(A, 1);
    world.open(B);
    world.wait(AFTER_A_CRASH);
    assert_eq!(world.board(B), "XX..O....");
}

#[test]
fn coming_back_brings_ten_seconds_once_a_turn() {
    let mut world = World::with(2);
    world.warm_up();
    world.play(&[0]);
    world.wait(27_000);
    world.reload(B);
    world.wait(100);
    assert_eq!(world.seconds_left(B), 10);
    world.wait(6_000);
    world.reload(B);
    world.wait(100);
    assert_eq!(world.seconds_left(B), 4);
}

#[test]
fn with_someone_queued_the_seat_is_held_for_thirty_seconds() {
    let mut world = World::with(3);
    world.play(&[0, 4, 8]);
    world.crash(B);
    world.wait(30_000);
    assert_eq!(world.person(B).seat_held, Some(1));
    world.wait(1_000);
    assert_eq!(world.last_result(), Some((Some(Mark::X), Reason::Left)));
    assert_eq!(world.seats(), [Some(C), Some(A)]);
    assert_eq!(world.queue(), [B]);
}

#[test]
fn after_a_goodbye_it_is_ten() {
    let mut world = World::with(3);
    world.play(&[0, 4, 8]);
    world.close(B);
    world.wait(9_900);
    assert_eq!(world.seats(), [Some(A), Some(B)]);
    world.wait(200);
    assert_eq!(world.seats(), [Some(C), Some(A)]);
}

#[test]
fn the_owners_own_goodbye_counts_too() {
    let mut world = World::with(3);
    world.play(&[0, 4, 8]);
    world.close(A);
    world.wait(10_200);
    assert_eq!(world.last_result(), Some((Some(Mark::O), Reason::Left)));
    assert_eq!(world.seats(), [Some(C), Some(B)]);
}

#[test]
fn with_nobody_queued_the_game_waits_and_the_win_can_be_claimed() {
    let mut world = World::with(2);
    world.play(&[0, 4, 8]);
    world.close(B);
    world.wait(9_900);
    assert!(!world.view(A).can.claim_win);
    world.act_on_game(A, Request::ClaimWin);
    world.wait(600_000);
    assert_eq!(world.view(A).stage, Stage::Turn(Mark::O));
    world.act_on_game(A, Request::ClaimWin);
    assert_eq!(world.last_result(), Some((Some(Mark::X), Reason::Left)));
}

#[test]
fn a_claim_before_any_move_only_frees_the_seat() {
    let mut world = World::with(2);
    world.close(B);
    world.wait(10_100);
    world.act_on_game(A, Request::ClaimWin);
    assert_eq!(world.seats(), [Some(A), None]);
    assert_eq!(world.last_result(), None);
}

#[test]
fn both_players_vanish_and_nobody_is_scored() {
    let mut world = World::with(4);
    world.play(&[0, 4]);
    world.crash(A);
    world.crash(B);
    world.wait(35_000);
    assert!(world.seats().contains(&Some(C)) && world.seats().contains(&Some(D)));
    assert_eq!([world.score(A), world.score(B)], [[0; 3]; 2]);
}

#[test]
fn a_move_made_on_a_dead_network_is_applied_once_it_is_back() {
    let mut world = World::with(2);
    world.play(&[0]);
    world.cut_off(B);
    world.click(B, 4);
    world.wait(5_000);
    assert_eq!(world.view(B).connection, Connection::Offline);
    assert_eq!(world.view(B).sent, Some(cell(4)));
    assert_eq!(
        world.owners(),
        [A],
        "the one who is offline takes nothing over"
    );
    world.restore(B);
    world.wait(1_000);
    assert_eq!(world.board(B), "X...O....");
}

#[test]
fn a_move_that_turns_up_after_the_rematch_is_dropped() {
    let mut world = World::with(2);
    world.play(&[0]);
    let late = world.move_packet(B, 4);
    world.act_on_game(A, Request::Reset);
    world.play(&[0]);
    world.refusal_of(B, A, late);
    assert_eq!(world.board(B), "X........");
}
