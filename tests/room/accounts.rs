//! Whoever loses a game or a seat while away gets one true account of it, which waits to be read.

use noughts_core::room::Deed;
use noughts_core::session::Command;
use noughts_core::table::Request;

use crate::world::{A, B, C, World};

const LONG: u64 = 600_000;

#[test]
fn someone_whose_seat_was_taken_reads_that_he_lost_until_he_says_that_he_has() {
    let mut world = World::with(3);
    world.play(&[4, 0, 8]);
    world.close(B);
    world.wait(20_000);
    assert_eq!(world.seats(), [Some(C), Some(A)]);
    world.open(B);
    for _ in 0..500 {
        world.wait(10);
        assert!(!world.note(B).contains("unscored"), "{}", world.note(B));
    }
    world.wait(LONG);
    assert_eq!(
        world.note(B),
        "You were away too long, and lost your seat. You were gone, so P0 won your game."
    );
    world.command(B, Command::Do(Deed::Read));
    assert_eq!(world.note(B), "You're watching, and next to play.");
}

#[test]
fn someone_whose_phone_locked_is_not_said_to_have_left() {
    let mut world = World::with(2);
    world.play(&[4, 0, 8]);
    world.freeze(B);
    world.wait(45_000);
    world.act_on_game(A, Request::ClaimWin);
    world.thaw(B);
    world.wait(LONG);
    assert_eq!(
        [A, B].map(|who| world.note(who)),
        ["P1 was away too long.", "You were away too long."]
    );
}

#[test]
fn someone_who_taps_leave_is_said_to_have_left_even_before_their_first_move() {
    for (leaver, other, moves) in [(B, A, &[4][..]), (B, A, &[4, 0]), (A, B, &[4])] {
        let mut world = World::with(2);
        world.play(moves);
        world.leave(leaver);
        world.wait(3_000);
        assert_eq!(world.note(other), format!("P{leaver} left the game."));
    }
}

#[test]
fn a_move_shows_that_the_news_has_been_read() {
    let mut world = World::with(2);
    world.play(&[4, 0, 8]);
    world.close(B);
    world.wait(20_000);
    world.act_on_game(A, Request::ClaimWin);
    world.open(B);
    world.wait(3_000);
    world.act_on_game(A, Request::PlayAgain);
    world.wait(LONG);
    assert!(world.note(B).contains("won your game"));
    world.click(B, 0);
    assert_eq!(world.view(B).news, []);
}

#[test]
fn that_someone_left_is_no_longer_said_once_they_are_back() {
    let mut world = World::with(2);
    world.leave(B);
    assert!(world.note(A).contains("P1 left."));
    world.command(B, Command::Rejoin);
    world.wait(3_000);
    assert_eq!(world.seats(), [Some(B), Some(A)]);
    assert!(!world.note(A).contains("left"), "{}", world.note(A));
}
