//! Nobody loses a game, or gets out of losing one, by a trick or by someone else's bad luck.

use noughts_core::identity::Name;
use noughts_core::results::Reason;
use noughts_core::room::{Stage, Standing};
use noughts_core::session::Command;
use noughts_core::table::{MatchRule, News, Offer, Reaction, Request, TurnLimit};
use noughts_games::rules::Mark;

use crate::authority::packet;
use crate::world::{A, B, C, D, DRAW, O_WINS, World, X_WINS};

#[test]
fn a_game_cleared_one_move_from_its_end_can_be_put_back_and_then_only_resigned() {
    let mut world = World::with(3);
    world.play(&X_WINS[..4]);
    world.act_on_game(B, Request::Reset);
    assert_eq!(
        [A, B, C].map(|who| world.view(who).can.put_back),
        [true, false, false]
    );
    // Clearing the new game too does not use the slot up.
    world.act_on_game(B, Request::Reset);
    world.act_on_game(A, Request::PutBack);
    assert_eq!(world.board(C), "XX.OO....");
    assert_eq!(world.view(B).news, [News::PutBack(world.named(A))]);
    let can = world.view(B).can;
    assert!(can.resign && !can.reset && !world.view(A).can.put_back);
    world.play(&X_WINS[4..]);
    assert_eq!(world.score(A), [1, 0, 0]);
}

#[test]
fn a_game_is_put_back_under_the_rules_that_it_had() {
    for limit in [TurnLimit::Seconds30, TurnLimit::Minutes3] {
        let mut world = World::with(2);
        world.act(A, Request::TurnLimit(limit));
        world.play(&X_WINS[..4]);
        let before = (world.view(A).settings, world.seconds_left(A));
        world.act_on_game(B, Request::Reset);
        world.act(B, Request::TurnLimit(TurnLimit::None));
        world.act(B, Request::Match(MatchRule::FirstTo(2)));
        world.act_on_game(A, Request::PutBack);
        assert_eq!(world.board(A), "XX.OO....");
        assert_eq!(world.view(A).settings, before.0);
        assert_eq!(world.seconds_left(A), before.1);
    }
}

#[test]
fn it_is_on_offer_until_the_other_player_moves_even_through_a_change_of_owner() {
    let mut world = World::with(2);
    world.play(&[0, 3]);
    world.act_on_game(A, Request::Reset);
    world.click(A, 8);
    world.reload(A);
    world.wait(1_000);
    assert!(world.view(B).can.put_back);
    world.click(B, 4);
    assert!(!world.view(B).can.put_back);
}

#[test]
fn getting_up_or_leaving_after_a_reset_does_not_escape_it() {
    for leaves in [false, true] {
        let mut world = World::with(3);
        world.play(&X_WINS[..4]);
        world.act_on_game(B, Request::Reset);
        match leaves {
            true => world.leave(B),
            false => world.act(B, Request::Watch),
        }
        assert_eq!(world.seats(), [Some(C), Some(A)]);
        world.act_on_game(A, Request::PutBack);
        world.click(A, X_WINS[4]);
        assert_eq!(world.score(A), [1, 0, 0]);
        assert_eq!(world.queue().contains(&C), !leaves);
    }
}

#[test]
fn a_cleared_game_that_comes_back_can_still_be_lost_on_time() {
    let mut world = World::with(2);
    world.warm_up();
    world.play(&[4]);
    let mut cleared = Offer::of(world.state(B), world.tabs[B].id).unwrap();
    world.act_on_game(A, Request::Reset);
    cleared.round += 1;
    world.inject(B, A, packet(Request::Resume(Box::new(cleared)), 0));
    world.wait(31_000);
    assert_eq!(
        [A, B].map(|screen| world.score_on(screen, A)),
        [[1, 0, 0]; 2]
    );
}

#[test]
fn there_is_nothing_to_put_back_before_both_have_moved() {
    let mut world = World::with(2);
    world.play(&[4]);
    world.act_on_game(B, Request::Reset);
    assert!(!world.view(A).can.put_back);
}

#[test]
fn tapping_the_clock_settings_does_not_keep_the_queue_waiting() {
    for limits in [
        [TurnLimit::Seconds30; 2],
        [TurnLimit::Seconds60, TurnLimit::Seconds30],
    ] {
        let mut world = World::with(3);
        world.act(A, Request::WinnerStays(true));
        for limit in limits.into_iter().cycle().take(5) {
            world.wait(6_000);
            world.act(A, Request::TurnLimit(limit));
        }
        world.wait(500);
        assert_eq!(world.person(A).standing, Standing::Watching);
        assert_eq!(world.view(A).news, [News::NeverMoved(world.named(A))]);
    }
}

#[test]
fn players_whose_uplink_drops_keep_the_game_that_they_finish_meanwhile() {
    for watchers_play in [false, true] {
        let mut world = World::with(2);
        world.direct_share = 0;
        world.join();
        world.join();
        world.play(&X_WINS[..2]);
        world.lose_uplink(&[A, B]);
        for (ply, &index) in X_WINS.iter().enumerate().skip(2) {
            world.wait(9_000);
            world.click(ply % 2, index);
        }
        world.wait(13_000);
        assert!(world.view(C).seat.is_some() && world.view(C).last.is_none());
        if watchers_play {
            world.play(DRAW);
        }
        world.heal();
        world.wait(6_000);
        let draws = u32::from(watchers_play);
        assert_eq!(
            [A, B, C].map(|who| world.score(who)),
            [[1, 0, 0], [0, 0, 1], [0, draws, 0]]
        );
        world.assert_everyone_agrees();
    }
}

#[test]
fn a_forfeit_is_void_once_both_have_played_on_and_they_are_told() {
    let mut world = World::with(3);
    world.play(&[4, 0]);
    let before = world.tabs[A].browser.local.borrow().clone();
    world.close(B);
    world.wait(10_200);
    assert_eq!(world.score(A), [1, 0, 0]);
    world.close(C);
    world.close(A);
    world.wait(60_000);
    world.tabs[A].browser.local.replace(before);
    world.open(B);
    world.open(A);
    world.wait(3_000);
    world.play(&[8, 2]);
    // Or the owner, who saw both of those moves, would refuse it anyway.
    world.reload(A);
    world.reload(B);
    world.wait(3_000);
    world.open(C);
    world.wait(3_000);
    assert_eq!(
        (world.board(C).as_str(), world.score_on(C, A)),
        ("O.O.X...X", [0; 3])
    );
    world.assert_everyone_agrees();
}

#[test]
fn two_who_each_claimed_the_win_find_the_game_unscored_and_are_told() {
    let mut world = World::with(2);
    world.play(&[4, 0]);
    world.partition(A, B);
    world.wait(40_000);
    for who in [A, B] {
        world.act_on_game(who, Request::ClaimWin);
        assert_eq!(world.score_on(who, who), [1, 0, 0]);
    }
    // Neither is then in a position to say that they were there all along.
    for who in [A, B] {
        world.reload(who);
    }
    world.repair();
    world.wait(3_000);
    let (x, o) = (world.named(A), world.named(B));
    let unscored = News::Unscored { x, o };
    for who in [A, B] {
        assert_eq!(world.score(who), [0; 3]);
        assert!(world.view(who).news.contains(&unscored));
    }
}

#[test]
fn a_winning_move_made_offline_outranks_the_forfeit_and_both_are_told() {
    let mut world = World::with(2);
    world.play(&O_WINS[..5]);
    world.cut_off(B);
    world.click(B, O_WINS[5]);
    world.wait(35_000);
    world.act_on_game(A, Request::ClaimWin);
    assert_eq!(world.score_on(A, A), [1, 0, 0]);
    world.heal();
    world.wait(3_000);
    assert_eq!(
        (world.score(B), world.last_result()),
        ([1, 0, 0], Some((Some(Mark::O), Reason::Line)))
    );
    let corrected = News::Corrected(world.view(A).last.unwrap());
    assert!(
        [A, B]
            .iter()
            .all(|&who| world.view(who).news.contains(&corrected))
    );
}

#[test]
fn nobody_forfeits_for_time_in_which_the_server_was_down() {
    for gone_before in [0, 28_000] {
        let mut world = World::with(1);
        world.direct_share = 0;
        world.join();
        world.direct_share = 100;
        world.join();
        world.play(&[4, 0]);
        if gone_before > 0 {
            world.crash(B);
            world.wait(gone_before);
        }
        world.stop_server();
        world.wait(35_000);
        assert_eq!(
            (world.seats(), world.person(B).seat_held),
            ([Some(A), Some(B)], None)
        );
        world.start_server();
        if gone_before > 0 {
            world.open(B);
        }
        world.wait(5_000);
        world.play(&[8, 2]);
        assert_eq!(
            (world.board(C).as_str(), world.last_result()),
            ("O.O.X...X", None)
        );
    }
}

#[test]
fn nor_if_the_owner_has_yet_to_notice_that_it_is() {
    let mut world = World::with(3);
    world.play(&[4, 0]);
    world.close(B);
    world.wait(9_000);
    world.lose_uplink(&[A, C]);
    world.wait(60_000);
    assert_eq!(world.last_result(), None);
}

#[test]
fn a_link_preview_gives_way_within_seconds_and_nobody_is_scored() {
    let mut world = World::with(2);
    world.freeze(B);
    world.click(A, 4);
    world.join();
    world.wait(6_500);
    assert_eq!(
        (world.seats(), world.board(C).as_str()),
        ([Some(C), Some(A)], ".........")
    );
    assert_eq!(world.score(A), [0; 3]);
}

#[test]
fn nor_can_a_win_be_claimed_from_one() {
    let mut world = World::with(2);
    world.click(A, 4);
    world.close(B);
    world.wait(10_100);
    world.act_on_game(A, Request::ClaimWin);
    assert_eq!((world.seats(), world.score(A)), ([Some(A), None], [0; 3]));
}

#[test]
fn one_absence_costs_one_game_at_most() {
    let mut world = World::with(2);
    world.play(&[4, 0]);
    world.close(B);
    world.wait(10_100);
    for _ in 0..2 {
        world.act_on_game(A, Request::ClaimWin);
        world.wait(1_000);
        for _ in 0..2 {
            world.act_on_game(A, Request::PlayAgain);
            world.click(A, 4);
            world.act_on_game(A, Request::Reset);
        }
        world.wait(40_000);
    }
    assert_eq!(world.score(A), [1, 0, 0]);
}

#[test]
fn a_rematch_cannot_be_forfeited_by_someone_who_has_not_seen_it() {
    let mut world = World::with(2);
    world.play(X_WINS);
    world.close(A);
    world.wait(1_000);
    world.act_on_game(B, Request::PlayAgain);
    world.click(B, 4);
    world.wait(10_000);
    world.act_on_game(B, Request::ClaimWin);
    assert_eq!(world.score(B), [0, 0, 1]);
}

#[test]
fn no_game_starts_against_someone_who_is_away() {
    let mut world = World::with(4);
    world.play(X_WINS);
    world.close(A);
    world.wait(1_000);
    world.act(B, Request::Watch);
    assert_eq!(world.seats(), [Some(A), None]);
    world.wait(10_000);
    assert_eq!(world.seats(), [Some(C), Some(D)]);
}

#[test]
fn the_clock_stands_still_while_the_other_player_is_away() {
    let mut world = World::with(2);
    world.play(&[4, 0]);
    world.close(B);
    world.wait(600_000);
    assert_eq!(
        (world.view(A).stage, world.seconds_left(A)),
        (Stage::Turn(Mark::X), 30)
    );
}

#[test]
fn there_is_no_clock_on_someone_who_is_playing_the_computer_until_they_join() {
    let mut world = World::with(2);
    world.command(B, Command::Solo(true));
    world.click(A, 4);
    world.wait(600_000);
    assert!(world.person(B).is_solo && world.last_result().is_none());
    world.command(B, Command::Solo(false));
    world.settle();
    world.play(&[0, 8]);
    // Having joined, they cannot stop the clock that way.
    world.command(B, Command::Solo(true));
    world.wait(30_500);
    assert_eq!(world.last_result(), Some((Some(Mark::X), Reason::Time)));
}

#[test]
fn nor_on_their_opening_move_while_others_wait_their_turn() {
    let mut world = World::with(3);
    world.command(A, Command::Solo(true));
    world.act(B, Request::WinnerStays(true));
    world.wait(120_000);
    assert_eq!(world.seats(), [Some(A), Some(B)]);
    world.command(A, Command::Solo(false));
    world.wait(31_000);
    assert!(!world.seats().contains(&Some(A)));
}

#[test]
fn the_pair_is_shown_its_own_score_and_last_games_by_the_marks_that_it_holds_now() {
    let mut world = World::with(2);
    for game in [X_WINS, DRAW, O_WINS, O_WINS] {
        world.play(game);
        world.act_on_game(A, Request::PlayAgain);
    }
    let pair = world.view(B).pair.unwrap();
    assert_eq!(world.seats(), [Some(A), Some(B)]);
    assert_eq!(
        [pair.score.wins, pair.score.draws, pair.score.losses],
        [2, 1, 1]
    );
    assert_eq!(
        pair.last,
        [Some(Mark::X), None, Some(Mark::O), Some(Mark::X)]
    );
    world.leave(B);
    world.join();
    assert_eq!(world.view(A).pair.unwrap().last, []);
}

#[test]
fn a_reaction_is_shown_to_everyone_briefly_and_at_most_once_a_second() {
    let mut world = World::with(3);
    let shown = |world: &World| world.view(B).people[2].reaction;
    for reaction in Reaction::ALL {
        world.command(C, Command::React(reaction));
        world.wait(100);
    }
    assert_eq!(shown(&world), Some(Reaction::ALL[0]));
    world.wait(2_500);
    assert_eq!(shown(&world), None);
}

#[test]
fn namesakes_are_told_the_right_winner_after_their_marks_have_swapped() {
    let mut world = World::with(2);
    for who in [A, B] {
        world.act(who, Request::Rename(Name::tidy("Ben").unwrap()));
    }
    world.play(&X_WINS[..4]);
    world.close(B);
    world.click(A, X_WINS[4]);
    world.wait(2_000);
    world.act_on_game(A, Request::PlayAgain);
    world.open(B);
    world.wait(1_000);
    let note = world.note(B);
    assert!(
        note.contains("won your game") && !note.contains("You won"),
        "{note}"
    );
}
