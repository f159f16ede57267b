//! Games that wait for their players: those with no clock, and those played by link.

use noughts::screen::{Intent, Payload};
use noughts_core::results::Reason;
use noughts_core::room::{Connection, Stage, Standing};
use noughts_core::table::{MatchRule, Request, TurnLimit};
use noughts_games::rules::{Kind, Mark};

use crate::world::{A, B, C, D, World, X_WINS};

const LONG: u64 = 600_000;

/// On the default clock, with B gone and A having moved since.
fn left_behind() -> World {
    let mut world = World::with(2);
    world.play(&X_WINS[..2]);
    world.close(B);
    world.click(A, X_WINS[2]);
    world
}

#[test]
fn a_game_with_no_clock_cannot_be_claimed_or_lost_by_absence() {
    for winner_stays in [false, true] {
        let mut world = World::with(2);
        world.act(A, Request::TurnLimit(TurnLimit::None));
        world.act(A, Request::WinnerStays(winner_stays));
        world.play(&[4, 0]);
        world.close(B);
        world.wait(LONG);
        assert!(world.actions(A).is_empty());
        assert_eq!(
            world.note(A),
            "Waiting for P1 to come back. No clock is running."
        );
        world.act_on_game(A, Request::ClaimWin);
        world.join();
        world.wait(LONG);
        assert_eq!(
            (world.board(A).as_str(), world.seats()),
            ("O...X....", [Some(A), Some(B)])
        );
        // Whoever is left can still make way.
        world.act_on_game(A, Request::Reset);
        world.wait(11_000);
        assert_eq!(
            (world.seats(), world.score(B)),
            ([Some(C), Some(A)], [0; 3])
        );
    }
}

#[test]
fn once_a_move_has_gone_by_link_neither_the_clock_nor_the_queue_ends_the_game() {
    let mut world = left_behind();
    let link = world.press(A, Intent::SendMove).unwrap();
    world.join();
    world.wait(LONG);
    world.open_sent(B, &link);
    world.wait(LONG);
    world.click(B, X_WINS[3]);
    world.wait(LONG);
    world.reload(A);
    world.close(B);
    world.wait(LONG);
    assert!(world.view(A).can.play && world.view(A).clock.is_none());
    assert_eq!(
        (world.seats(), world.last_result()),
        ([Some(A), Some(B)], None)
    );
}

#[test]
fn a_rematch_is_timed_again_only_once_both_have_moved_with_the_other_there() {
    let mut world = left_behind();
    let link = world.press(A, Intent::SendMove).unwrap();
    world.open_sent(B, &link);
    world.play(&X_WINS[3..]);
    world.act_on_game(B, Request::PlayAgain);
    world.click(B, 4);
    world.wait(LONG);
    world.click(A, 0);
    world.wait(31_000);
    assert_eq!(world.last_result(), Some((Some(Mark::O), Reason::Time)));
}

#[test]
fn nobody_stops_their_own_clock_by_saying_that_a_move_went_by_link() {
    let mut world = World::with(2);
    world.play(&[4, 0, 8]);
    world.act_on_game(B, Request::ByLink);
    world.perform(B, noughts_core::room::Deed::Send);
    world.wait(31_000);
    assert_eq!(world.last_result(), Some((Some(Mark::X), Reason::Time)));
}

#[test]
fn a_game_whose_players_have_both_gone_gives_way_to_two_others_unscored() {
    let mut world = left_behind();
    world.press(A, Intent::SendMove);
    world.join();
    world.close(A);
    world.join();
    world.wait(60_000);
    assert_eq!(
        (world.seats(), world.last_result()),
        ([Some(C), Some(D)], None)
    );
}

#[test]
fn a_reply_that_opens_in_a_new_tab_is_played_there() {
    let mut world = left_behind();
    let link = world.press(A, Intent::SendMove).unwrap();
    world.freeze(A);
    world.open_sent(B, &link);
    world.wait(6_000);
    world.click(B, X_WINS[3]);
    let reply = world.post(B, Intent::SendMove);
    world.thaw(A);
    world.wait(5_000);
    let tab = world.add_tab(world.tabs[A].browser.local.clone());
    world.open_sent(tab, &reply);
    assert_eq!(
        (world.board(tab).as_str(), world.view(tab).can.play),
        ("XX.OO....", true)
    );
    assert_eq!(world.view(A).connection, Connection::Displaced);
}

#[test]
fn a_link_carries_a_claimed_win_and_a_late_answer_is_explained_to_both() {
    let mut world = left_behind();
    world.wait(12_000);
    world.press(A, Intent::ClaimWin);
    let result = world.post(A, Intent::SendMove);
    // B opens the room from his list, and answers the last move that he saw.
    world.open(B);
    world.wait(1_500);
    assert_eq!(world.board(B), "X..O.....");
    world.close(B);
    world.open_sent(B, &result);
    assert!(matches!(
        world.view(B).stage,
        Stage::Over {
            winner: Some(Mark::X),
            ..
        }
    ));
    assert!(
        world.note(B).contains("You were away too long"),
        "{}",
        world.note(B)
    );
    assert_eq!(world.score_on(B, A), [1, 0, 0]);

    let mut world = World::with(2);
    world.play(&X_WINS[..3]);
    world.close(B);
    world.wait(12_000);
    world.press(A, Intent::ClaimWin);
    world.close(A);
    world.wait(LONG);
    world.open(B);
    world.wait(1_500);
    world.click(B, X_WINS[3]);
    let late = world.post(B, Intent::SendMove);
    world.open_sent(A, &late);
    let explanation = "came after the game had ended";
    assert!(world.note(A).contains(explanation), "{}", world.note(A));
    let result = world.post(A, Intent::SendMove);
    world.open_sent(B, &result);
    assert!(world.note(B).contains(explanation), "{}", world.note(B));
    assert_eq!(world.score_on(B, A), [1, 0, 0]);
    assert!(!world.view(B).can.play && world.view(B).letter.is_none());
}

#[test]
fn a_claim_that_would_win_nothing_is_not_called_a_win() {
    for (moves, label, wins) in [
        (0, "Free their seat", 0),
        (1, "Free their seat", 0),
        (2, "Claim the win", 1),
    ] {
        let mut world = World::with(2);
        world.play(&X_WINS[..moves]);
        world.close(B);
        world.wait(12_000);
        assert_eq!(world.actions(A)[0], label);
        world.press(A, Intent::ClaimWin);
        assert_eq!(world.score(A)[0], wins);
        assert_eq!(
            world.person(B).standing == Standing::Playing(Mark::O),
            wins == 1
        );
    }
}

#[test]
fn a_seats_time_starts_again_when_a_server_that_hung_is_back() {
    // With a goodbye before the server is missed or after, or with none.
    for (gap, go) in [
        (0, World::close as fn(&mut World, _)),
        (8_000, World::close),
        (8_000, World::crash),
    ] {
        let mut world = World::with(2);
        world.play(&[4, 0]);
        world.lose_uplink(&[A, B]);
        world.wait(gap);
        go(&mut world, B);
        world.wait(24_000);
        world.restore(A);
        world.wait(8_000);
        assert!(!world.view(A).can.claim_win);
        world.wait(30_000);
        assert!(world.view(A).can.claim_win, "{gap}");
    }
}

#[test]
fn a_long_games_link_has_no_run_that_a_chat_app_would_cut_and_a_cut_one_says_so() {
    let mut world = World::with(2);
    world.act(A, Request::Kind(Kind::Five));
    // Rows of alternating pairs, which make no line.
    let cells = (0..8).flat_map(|row| {
        (0..12).map(move |n| {
            row * 15 + [0, 2, 1, 3][(n + row % 2) as usize % 2 + n as usize % 4 / 2 * 2] + n / 4 * 4
        })
    });
    world.play(&cells.collect::<Vec<u8>>());
    world.close(B);
    world.click(A, 224);
    let link = world.post(A, Intent::SendMove);
    let runs = link.split(|it: char| !it.is_ascii_alphanumeric() && !"-_".contains(it));
    assert!(
        link.len() > 400 && runs.map(str::len).max() == Some(200),
        "{link}"
    );
    for damaged in [&link[..300], &link[..link.rfind('.').unwrap() + 1]] {
        world.open_sent(B, damaged);
        assert!(world.note(B).contains("cut short"));
        world.close(B);
    }
    for same in [
        format!("{link}."),
        format!("{link})"),
        link.replace('.', "%2E"),
    ] {
        assert_eq!(Payload::split(&same), Payload::split(&link));
    }
    world.open_sent(B, &link);
    assert_eq!(world.view(B).board.ply(), 97);
}

#[test]
fn a_game_that_was_reset_by_link_can_be_put_back_by_link() {
    let mut world = left_behind();
    let link = world.post(A, Intent::SendMove);
    world.open_sent(B, &link);
    world.click(B, X_WINS[3]);
    let moved = world.press(B, Intent::SendMove).unwrap();
    world.act_on_game(B, Request::Reset);
    let cleared = world.post(B, Intent::SendMove);
    for link in [moved, cleared] {
        world.close(A);
        world.open_sent(A, &link);
    }
    assert!(
        world.note(A).contains("P1 reset the board."),
        "{}",
        world.note(A)
    );
    world.press(A, Intent::PutBack);
    world.click(A, 8);
    let link = world.post(A, Intent::SendMove);
    world.open_sent(B, &link);
    assert_eq!(
        (world.board(B).as_str(), world.view(B).can.play),
        ("XX.OO...X", true)
    );
}

#[test]
fn house_rules_that_are_changed_between_games_go_by_link_and_are_told_of() {
    for is_with_result in [true, false] {
        let mut world = World::with(2);
        world.play(&X_WINS[..4]);
        world.close(B);
        world.click(A, X_WINS[4]);
        world.act(A, Request::Match(MatchRule::FirstTo(3)));
        if !is_with_result {
            world.act_on_game(A, Request::PlayAgain);
        }
        let link = world.post(A, Intent::SendMove);
        world.open_sent(B, &link);
        assert_eq!(world.view(B).settings.first_to, 3);
        assert!(
            world.note(B).contains("P0 chose a match, first to 3."),
            "{}",
            world.note(B)
        );
    }
}
