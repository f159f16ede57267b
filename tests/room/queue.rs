//! Who plays next.

use noughts_core::results::Reason;
use noughts_core::room::{Connection, Standing};
use noughts_core::table::{MAX_MEMBERS, Request};
use noughts_games::rules::Mark;

use crate::world::{A, B, C, D, DRAW, E, O_WINS, World, X_WINS};

fn winner_stays(people: usize) -> World {
    let mut world = World::with(people);
    world.act(B, Request::WinnerStays(true));
    world
}

#[test]
fn later_arrivals_queue_in_order_and_know_their_place() {
    let world = World::with(5);
    assert_eq!(world.queue(), [C, D, E]);
    let (place, next) = (2, false);
    assert_eq!(world.person(D).standing, Standing::Queued { place, next });
    assert_eq!(world.view(D).seat, None);
}

#[test]
fn whoever_is_promoted_plays_x_against_the_one_who_stayed() {
    for (leaver, stayer) in [(A, B), (B, A)] {
        let mut world = World::with(4);
        world.play(&[4]);
        world.leave(leaver);
        world.wait(100);
        assert_eq!(world.seats(), [Some(C), Some(stayer)]);
        assert_eq!(world.board(D), ".........");
    }
}

#[test]
fn a_watcher_is_never_promoted_and_rejoins_at_the_back() {
    let mut world = World::with(5);
    world.act(C, Request::Watch);
    world.leave(B);
    assert_eq!(world.seats(), [Some(D), Some(A)]);
    world.act(C, Request::Queue);
    assert_eq!(world.queue(), [E, C]);
}

#[test]
fn a_player_can_give_up_their_seat_only_between_games() {
    let mut world = World::with(3);
    world.play(&X_WINS[..1]);
    world.act(B, Request::Watch);
    world.play(&X_WINS[1..]);
    assert_eq!(world.seats(), [Some(A), Some(B)]);
    world.act(B, Request::Watch);
    assert_eq!(world.seats(), [Some(C), Some(A)]);
    assert_eq!(world.person(B).standing, Standing::Watching);
}

#[test]
fn someone_queued_who_is_away_is_passed_over_and_keeps_their_place() {
    let mut world = World::with(5);
    world.close(C);
    world.leave(B);
    assert_eq!(world.seats(), [Some(D), Some(A)]);
    world.open(C);
    world.wait(100);
    assert_eq!(world.queue(), [C, E]);
}

#[test]
fn five_seconds_after_a_win_the_loser_goes_to_the_back() {
    let mut world = winner_stays(4);
    world.play(O_WINS);
    world.wait(4_900);
    assert_eq!(world.view(D).next_game_in, Some(1));
    assert!(!world.view(A).can.play_again);
    world.act_on_game(A, Request::PlayAgain);
    assert_eq!(world.seats(), [Some(A), Some(B)]);
    world.wait(50);
    assert_eq!(world.seats(), [Some(C), Some(B)]);
    assert_eq!(world.queue(), [D, A]);
}

#[test]
fn after_a_draw_whoever_has_sat_longer_goes() {
    let mut world = winner_stays(3);
    world.play(DRAW);
    world.wait(5_100);
    assert_eq!(world.seats(), [Some(C), Some(B)]);
    world.play(DRAW);
    world.wait(5_100);
    assert_eq!(world.seats(), [Some(A), Some(C)]);
}

#[test]
fn the_only_one_queued_leaves_during_the_pause_and_play_again_returns() {
    let mut world = winner_stays(3);
    world.play(X_WINS);
    world.wait(2_000);
    world.leave(C);
    world.wait(10_000);
    assert_eq!(world.seats(), [Some(A), Some(B)]);
    assert!(world.view(B).can.play_again);
}

#[test]
fn taking_turns_long_after_a_game_still_gives_everyone_the_pause() {
    let mut world = World::with(3);
    world.play(X_WINS);
    world.wait(20_000);
    world.act(B, Request::WinnerStays(true));
    world.wait(4_500);
    assert_eq!(world.seats(), [Some(A), Some(B)]);
    // The other player's tap changes nothing, the pause included.
    world.act(A, Request::WinnerStays(true));
    world.wait(600);
    assert_eq!(world.seats(), [Some(C), Some(A)]);
}

#[test]
fn the_head_of_the_queue_leaves_during_the_pause_and_the_next_plays() {
    let mut world = winner_stays(4);
    world.play(X_WINS);
    world.wait(2_000);
    world.close(C);
    world.wait(3_100);
    assert_eq!(world.seats(), [Some(D), Some(A)]);
}

#[test]
fn the_winner_leaves_during_the_pause_and_the_loser_still_goes() {
    let mut world = winner_stays(4);
    world.play(O_WINS);
    world.leave(B);
    assert_eq!(world.seats(), [Some(C), Some(D)]);
    assert_eq!(world.queue(), [A]);
}

#[test]
fn reset_becomes_resign() {
    let mut world = winner_stays(3);
    world.play(&[4]);
    let can = world.view(B).can;
    assert!(can.resign && !can.reset);
    world.act_on_game(B, Request::Reset);
    assert_eq!(world.board(C), "....X....");
    world.act_on_game(B, Request::Resign);
    assert_eq!(world.last_result(), Some((Some(Mark::X), Reason::Resigned)));
    world.wait(5_000);
    assert_eq!(world.seats(), [Some(C), Some(A)]);
}

#[test]
fn with_nobody_queued_winner_stays_changes_nothing() {
    let mut world = winner_stays(2);
    world.wait(60_000);
    world.play(X_WINS);
    world.wait(10_000);
    assert!(world.view(A).can.play_again);
}

#[test]
fn someone_who_times_out_without_moving_only_watches_so_an_idle_room_rests() {
    let mut world = winner_stays(4);
    world.wait(30_100);
    assert_eq!(world.person(A).standing, Standing::Watching);
    assert_eq!(world.last_result(), None);

    world.play(&[4]);
    world.wait(35_200);
    assert_eq!(world.last_result(), Some((Some(Mark::X), Reason::Time)));
    assert_eq!(world.person(B).standing, Standing::Watching);
    assert_eq!(world.seats(), [Some(D), Some(C)]);
    assert_eq!(world.states_sent(|world| world.wait(300_000)), []);
}

#[test]
fn the_33rd_arrival_is_told_that_the_room_is_full_and_gets_in_when_someone_goes() {
    let mut world = World::with(MAX_MEMBERS);
    let last = world.join();
    assert_eq!(world.view(last).connection, Connection::Full);
    assert_eq!(world.view(A).people.len(), MAX_MEMBERS);

    world.close(B);
    world.wait(2_000);
    assert_eq!(world.view(last).connection, Connection::Full, "B is seated");
    world.close(D);
    world.wait(100);
    assert_eq!(world.queue().last(), Some(&last));
    world.assert_everyone_agrees();
}

#[test]
fn a_full_room_forgets_whoever_has_been_away_longest() {
    let mut world = World::with(MAX_MEMBERS);
    for who in [D, C, E] {
        world.close(who);
        world.wait(1_000);
    }
    world.join();
    assert_eq!(world.queue()[..2], [C, E]);
}

#[test]
fn someone_forgotten_while_asleep_is_told_that_the_room_is_full() {
    let mut world = World::with(MAX_MEMBERS);
    world.freeze(C);
    world.wait(5_000);
    world.join();
    world.thaw(C);
    world.wait(2_000);
    assert_eq!(world.view(C).connection, Connection::Full);
}
