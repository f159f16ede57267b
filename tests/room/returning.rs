//! Everyone closes the page, and they come back in some other order.

use noughts_core::results::Reason;
use noughts_core::room::{Connection, Stage, Standing};
use noughts_core::session::Command;
use noughts_core::table::{News, Request};
use noughts_games::rules::Mark;

use crate::world::{A, B, C, D, DRAW, World, X_WINS};

const LONG: u64 = 3_600_000;

impl World {
    fn close_all(&mut self, people: &[usize]) {
        people.iter().for_each(|&who| self.close(who));
        self.wait(LONG);
    }

    fn come_back(&mut self, people: &[usize]) {
        for &who in people {
            self.open(who);
            self.wait(2_000);
        }
    }
}

#[test]
fn a_watcher_with_an_old_copy_who_is_back_first_does_not_turn_a_win_into_a_loss() {
    for order in [[A, B], [B, A]] {
        let mut world = World::with(3);
        world.play(&X_WINS[..2]);
        world.close(C);
        world.play(&X_WINS[2..]);
        world.close_all(&[A, B]);
        world.open(C);
        world.wait(35_000);
        assert_eq!(world.last_result(), None);
        world.come_back(&order);
        assert_eq!([A, B].map(|who| world.score(who)), [[1, 0, 0], [0, 0, 1]]);
        world.assert_everyone_agrees();
    }
}

#[test]
fn whoever_is_back_first_finds_the_game_waiting_and_can_claim_nothing() {
    for (first, other) in [(A, B), (B, A)] {
        let mut world = World::with(2);
        world.play(&[4, 0]);
        world.close_all(&[other, first]);
        world.open(first);
        world.wait(600_000);
        let view = world.view(first);
        assert_eq!(view.stage, Stage::Turn(Mark::X));
        assert!(!view.can.claim_win && !view.clock.unwrap().running);
        assert!(world.person(other).is_awaited && world.person(other).seat_held.is_none());
        assert_eq!(view.can.play, first == A);
        world.act_on_game(first, Request::ClaimWin);
        world.come_back(&[other]);
        world.play(&[8]);
        assert_eq!(
            (world.board(B).as_str(), world.last_result()),
            ("O...X...X", None)
        );
    }
}

#[test]
fn a_reload_is_too_short_to_forget_who_was_seen_to_go() {
    let mut world = World::with(2);
    world.play(&[4, 0]);
    world.close(B);
    world.wait(4_000);
    world.close(A);
    world.wait(9_000);
    world.open(A);
    world.wait(7_000);
    world.act_on_game(A, Request::ClaimWin);
    assert_eq!(world.score(A), [1, 0, 0]);
}

#[test]
fn short_visits_do_not_add_up_to_having_stayed() {
    let mut world = World::with(2);
    world.play(&[4, 0]);
    world.close(B);
    world.cut_off(A);
    for _ in 0..5 {
        world.wait(6_000);
        world.reload(A);
    }
    world.restore(A);
    world.wait(60_000);
    assert!(!world.view(A).can.claim_win);
}

#[test]
fn a_claimed_win_stands_when_the_loser_is_back_first_and_he_is_told() {
    let mut world = World::with(2);
    world.play(&[4, 0, 8]);
    world.close(B);
    world.wait(10_100);
    world.act_on_game(A, Request::ClaimWin);
    let result = world.view(A).last.unwrap();
    world.close_all(&[A]);
    world.come_back(&[B]);
    world.click(B, 2);
    world.wait(35_000);
    assert!(!world.view(B).can.claim_win);
    world.act_on_game(B, Request::ClaimWin);
    world.come_back(&[A]);
    assert_eq!([A, B].map(|who| world.score(who)), [[1, 0, 0], [0, 0, 1]]);
    assert!(world.view(B).news.contains(&News::Result(result)));
    world.assert_everyone_agrees();
}

#[test]
fn newcomers_who_play_in_an_old_room_first_keep_their_games_and_so_do_its_members() {
    let mut world = World::with(2);
    world.play(X_WINS);
    world.close_all(&[A, B]);
    assert_eq!([world.join(), world.join()], [C, D]);
    world.wait(1_000);
    world.play(DRAW);
    world.come_back(&[A, B]);
    let scores = [A, B, C, D].map(|who| world.score(who));
    assert_eq!(scores, [[1, 0, 0], [0, 0, 1], [0, 1, 0], [0, 1, 0]]);
    world.assert_everyone_agrees();
}

#[test]
fn one_watcher_is_enough_to_bring_a_result_back() {
    let mut world = World::with(3);
    world.play(&X_WINS[..4]);
    let before = [A, B].map(|who| world.tabs[who].browser.local.borrow().clone());
    world.play(&X_WINS[4..]);
    world.close_all(&[A, B, C]);
    for (who, stored) in [A, B].into_iter().zip(before) {
        world.tabs[who].browser.local.replace(stored);
    }
    world.come_back(&[A, B, C]);
    assert_eq!(
        (world.board(B).as_str(), world.score(A)),
        ("XXXOO....", [1, 0, 0])
    );
}

#[test]
fn someone_who_leaves_is_told_that_they_lost_and_their_own_copy_remembers() {
    for is_heard in [true, false] {
        let mut world = World::with(2);
        world.play(&[4, 0]);
        if !is_heard {
            world.partition(A, B);
        }
        world.leave(B);
        let told = world.view(B).last.unwrap();
        assert_eq!((told.winner, told.reason), (Some(Mark::X), Reason::Left));
        world.close(A);
        world.repair();
        world.command(B, Command::Rejoin);
        world.wait(15_000);
        assert_eq!(world.score(B), [0, 0, 1]);
        assert!(!world.view(B).can.claim_win && !world.view(B).can.play);
        world.come_back(&[A]);
        assert_eq!(world.score_on(A, A), [1, 0, 0]);
    }
}

#[test]
fn a_game_that_nobody_saw_abandoned_is_dropped_unscored_thirty_seconds_after_others_want_the_table()
{
    let mut world = World::with(2);
    world.play(&[4, 0]);
    world.close_all(&[A, B]);
    world.open(A);
    world.wait(600_000);
    world.join();
    world.wait(29_000);
    assert_eq!(world.board(C), "O...X....");
    world.wait(1_500);
    assert_eq!(world.seats(), [Some(C), Some(A)]);
    let (x, o) = (world.named(A), world.named(B));
    let dropped = News::Dropped { x, o };
    assert!(world.view(A).news.contains(&dropped));
    world.wait(60_000);
    world.come_back(&[B]);
    assert!(world.view(B).news.contains(&dropped));
    assert_eq!([A, B].map(|who| world.score(who)), [[0; 3]; 2]);
}

#[test]
fn a_game_with_both_its_players_here_takes_the_table_from_one_without() {
    let mut world = World::with(2);
    world.play(&[4, 0, 8]);
    world.close_all(&[A, B]);
    world.join();
    world.join();
    world.wait(1_000);
    world.play(&[1]);
    world.close(D);
    world.close(C);
    world.wait(LONG);
    world.come_back(&[C, A]);
    assert_eq!(world.board(A), ".X.......");
    world.come_back(&[B]);
    assert_eq!(
        (world.board(C).as_str(), world.seats()),
        ("O...X...X", [Some(A), Some(B)])
    );
    assert!(matches!(
        world.view(C).news[..],
        [News::Dropped { .. }, News::Resumed { .. }]
    ));
}

#[test]
fn a_stranger_who_is_back_first_gets_the_house_rules_with_the_game() {
    let mut world = World::with(2);
    world.act(A, Request::TurnLimit(noughts_core::table::TurnLimit::None));
    world.play(&[4]);
    world.close_all(&[A, B]);
    world.join();
    world.come_back(&[B]);
    assert_eq!(
        (world.board(C).as_str(), world.view(C).clock),
        ("....X....", None)
    );
}

#[test]
fn a_reset_is_not_undone_by_a_player_who_missed_it() {
    for order in [[A, B], [B, A]] {
        let mut world = World::with(2);
        world.play(&[4, 0]);
        world.close(B);
        world.act_on_game(A, Request::Reset);
        world.close_all(&[A]);
        world.come_back(&order);
        assert_eq!(world.board(B), ".........");
    }
}

#[test]
fn a_new_page_continues_as_the_player_with_a_seat_and_offers_the_other() {
    let mut world = World::with(2);
    world.play(&[4, 0]);
    let (ann, storage) = (world.tabs[A].id, world.tabs[A].browser.local.clone());
    let second_tab = world.add_tab(storage.clone());
    world.come_back(&[second_tab]);
    world.close(A);
    world.wait(1_000);
    world.close(second_tab);
    let reopened = world.add_tab(storage);
    world.come_back(&[reopened]);
    assert_eq!(
        (world.tabs[reopened].id, world.view(reopened).seat),
        (ann, Some(Mark::X))
    );
    let others = &world.tabs[reopened].shown.others;
    assert_eq!(
        others
            .iter()
            .map(|it| (it.id, it.is_open))
            .collect::<Vec<_>>(),
        [(world.tabs[second_tab].id, false)]
    );
}

#[test]
fn without_a_seat_it_continues_as_the_player_with_a_score() {
    let mut world = World::with(3);
    let storage = world.tabs[B].browser.local.clone();
    let second_tab = world.add_tab(storage.clone());
    world.come_back(&[second_tab]);
    world.play(X_WINS);
    world.act(B, Request::Watch);
    world.close(B);
    world.wait(1_000);
    world.close(second_tab);
    let reopened = world.add_tab(storage);
    world.come_back(&[reopened]);
    assert_eq!(world.tabs[reopened].id, world.tabs[B].id);
}

#[test]
fn a_tab_whose_twin_closes_asks_before_taking_that_twins_seat() {
    for continues in [true, false] {
        let mut world = World::with(2);
        world.play(&[4, 0]);
        let second_tab = world.add_tab(world.tabs[A].browser.local.clone());
        world.come_back(&[second_tab]);
        world.close(A);
        world.wait(120_000);
        let twin = world.tabs[second_tab]
            .shown
            .asks_about_twin
            .clone()
            .unwrap();
        assert_eq!(
            (twin.id, world.board(B).as_str()),
            (world.tabs[A].id, "O...X....")
        );
        world.command(
            second_tab,
            if continues {
                Command::ContinueAs(twin.id)
            } else {
                Command::StayInQueue
            },
        );
        world.wait(1_000);
        let view = world.view(second_tab);
        assert_eq!(
            (view.connection, view.seat),
            (Connection::Live, Some(Mark::X))
        );
        assert_eq!(
            world.board(B),
            if continues { "O...X...." } else { "........." }
        );
        let is_queued =
            |it: &noughts_core::room::Person| matches!(it.standing, Standing::Queued { .. });
        assert_eq!(view.people.iter().any(is_queued), !continues);
    }
}
