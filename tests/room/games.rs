//! Ending a game, starting the next, and keeping score.

use noughts::screen::Intent;
use noughts_core::identity::Name;
use noughts_core::results::Reason;
use noughts_core::room::{Connection, Stage};
use noughts_core::session::Command;
use noughts_core::table::{News, Request};
use noughts_games::rules::Mark;

use crate::world::{A, B, C, DRAW, O_WINS, World, X_WINS};

#[test]
fn wins_draws_and_losses_follow_the_person_not_the_mark() {
    let mut world = World::with(2);
    for (game, winner) in [
        (X_WINS, Some(Mark::X)),
        (O_WINS, Some(Mark::O)),
        (DRAW, None),
    ] {
        world.play(game);
        assert_eq!(world.last_result(), Some((winner, Reason::Line)));
        world.act_on_game(B, Request::PlayAgain);
    }
    assert_eq!(world.score(A), [2, 1, 0]);
    assert_eq!(world.score(B), [0, 1, 2]);
}

#[test]
fn play_again_appears_for_the_players_after_a_second_and_swaps_marks() {
    let mut world = World::with(3);
    world.play(X_WINS);
    world.wait(900);
    assert!(!world.view(A).can.play_again && !world.view(B).can.play_again);
    world.wait(100);
    assert!(world.view(A).can.play_again && world.view(B).can.play_again);
    assert!(!world.view(C).can.play_again);

    world.wait(60_000);
    assert_eq!(world.board(C), "XXXOO....");
    world.act_on_game(B, Request::PlayAgain);
    assert_eq!(world.board(C), ".........");
    assert_eq!(world.seats(), [Some(B), Some(A)]);
}

#[test]
fn no_button_moves_aside_for_play_again() {
    let mut world = World::with(3);
    world.play(X_WINS);
    assert_eq!(
        [A, C].map(|who| world.actions(who)),
        [vec![], vec!["Review"]]
    );
    assert!(!world.screen(A).offers.has(&Intent::Review), "in the menu");
    world.wait(1_000);
    assert_eq!(world.actions(A), ["Play again?", "Take turns", "Review"]);
}

#[test]
fn a_page_that_loses_touch_as_the_game_ends_can_review_it() {
    let mut world = World::with(2);
    world.play(X_WINS);
    world.stop_server();
    world.close(A);
    world.reload(B);
    world.wait(10_000);
    assert!(world.screen(B).offers.has(&Intent::Review));
}

#[test]
fn two_taps_on_play_again_start_one_game() {
    let mut world = World::with(2);
    world.play(X_WINS);
    world.wait(1_000);
    let game = world.view(A).game;
    world.tap(B, Request::PlayAgain(game));
    world.tap(A, Request::PlayAgain(game));
    world.wait(3_000);
    assert_eq!(world.seats(), [Some(B), Some(A)]);
    assert_eq!(world.view(B).news, [News::Rematch(world.named(A))]);
}

#[test]
fn a_reset_clears_the_board_unscored_and_says_who_did_it() {
    let mut world = World::with(3);
    world.play(&[0, 4]);
    world.act_on_game(B, Request::Reset);
    assert_eq!(world.board(C), ".........");
    assert_eq!(world.seats(), [Some(A), Some(B)]);
    assert_eq!(world.last_result(), None);
    assert_eq!(world.view(C).news, [News::Reset(world.named(B))]);
    world.play(&[8]);
    assert_eq!(world.view(C).news, []);
}

#[test]
fn a_reset_confirmed_as_the_game_ends_leaves_the_result() {
    let mut world = World::with(2);
    world.play(&X_WINS[..4]);
    world.tap(B, Request::Reset(world.view(B).game));
    world.click(A, X_WINS[4]);
    world.wait(3_000);
    assert_eq!(world.board(B), "XXXOO....");
}

#[test]
fn an_owner_who_only_watches_rules_and_may_reset_but_not_play() {
    let mut world = World::with(3);
    world.act(A, Request::Watch);
    assert_eq!(world.seats(), [Some(C), Some(B)]);
    world.click(A, 0);
    world.play(&[4, 8]);
    assert_eq!(world.board(B), "....X...O");
    world.act_on_game(A, Request::Reset);
    assert_eq!(world.board(B), ".........");
    assert_eq!(world.owner(), A);
    assert!(world.view(A).can.change_settings);
}

#[test]
fn leaving_forfeits_and_frees_the_seat_at_once() {
    let mut world = World::with(2);
    world.play(&[0, 4]);
    world.leave(B);
    assert_eq!(world.view(B).connection, Connection::Left);
    assert_eq!(world.last_result(), Some((Some(Mark::X), Reason::Left)));
    assert_eq!(world.seats(), [Some(A), None]);
    assert_eq!(world.view(A).people.len(), 1);

    world.reload(B);
    world.wait(100);
    assert_eq!(world.seats(), [Some(B), Some(A)]);
    assert_eq!(world.score(B), [0, 0, 1]);
}

#[test]
fn a_game_in_which_nobody_has_moved_is_never_scored() {
    let mut world = World::with(2);
    world.leave(B);
    assert_eq!(world.last_result(), None);
    assert_eq!(world.view(A).stage, Stage::Waiting);
}

#[test]
fn both_players_leave_at_once_and_the_next_two_play() {
    let mut world = World::with(4);
    world.play(&[0, 4]);
    world.command(A, Command::Leave);
    world.command(B, Command::Leave);
    world.wait(1_000);
    let mut seats = world.seats();
    seats.sort();
    assert_eq!(seats, [Some(2), Some(3)]);
    assert_eq!(
        world
            .node(C)
            .replica()
            .room()
            .results()
            .score(world.tabs[A].id)
            .losses,
        1
    );
    assert_eq!(world.view(C).people.len(), 2);
    world.assert_everyone_agrees();
}

#[test]
fn a_new_name_reaches_everyone_and_outlasts_a_reload() {
    let mut world = World::with(3);
    let name = Name::tidy("<i>猫</i>").unwrap();
    world.act(B, Request::Rename(name.clone()));
    assert_eq!(world.view(C).player(Mark::O).unwrap().name, name);
    world.reload(B);
    world.wait(100);
    assert_eq!(world.person(B).name, name);
}

#[test]
fn a_name_can_be_changed_back_before_the_owner_has_answered() {
    let mut world = World::with(2);
    for name in ["Two", "P1", "Three", "Four"] {
        world.tap(B, Request::Rename(Name::tidy(name).unwrap()));
    }
    world.wait(100);
    assert_eq!(world.person(B).name.as_str(), "Four");
}
