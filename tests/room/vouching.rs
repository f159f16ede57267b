//! I have played here.

use noughts::screen::Intent;
use noughts_core::results::{Claim, Filing, Results, Vouch};
use noughts_core::room::{Deed, Standing};
use noughts_core::session::Command;
use noughts_core::storage::rooms;
use noughts_core::table::{MatchRule, Request};
use noughts_games::rules::{Kind, Mark};

use crate::world::{A, B, C, D, O_WINS, Who, World, X_WINS};

/// B leads a match 1–0, and is to move in the second game. Then his browser loses everything.
fn forgotten() -> World {
    let mut world = World::with(2);
    world.act(A, Request::Match(MatchRule::FirstTo(2)));
    world.play(O_WINS);
    world.act_on_game(A, Request::PlayAgain);
    world.play(&X_WINS[..4]);
    world.close(B);
    world
}

fn claim(world: &mut World, who: Who, old: Who) {
    assert!(
        world.actions(who).contains(&"I have played here".into()),
        "{:?}",
        world.actions(who)
    );
    world.press(who, Intent::Claim(world.tabs[old].id));
}

#[test]
fn once_an_opponent_says_yes_the_seat_the_game_the_match_and_the_score_are_theirs_again() {
    let mut world = forgotten();
    world.wait(60_000);
    world.join();
    world.wait(5_000);
    world.command(C, Command::Hesitate(true));
    world.wait(60_000);
    claim(&mut world, C, B);
    world.command(C, Command::Hesitate(false));
    world.wait(60_000);
    assert!(world.note(A).contains("says they are P1"));
    assert_eq!(world.actions(A), ["Yes, it's them", "No"]);
    world.press(A, Intent::Vouch(true));
    assert!(world.view(C).can.play, "at once");
    world.wait(2_000);
    world.assert_everyone_agrees();
    assert_eq!(
        (world.board(C).as_str(), world.seats()),
        ("XX.OO....", [Some(C), Some(A)])
    );
    assert!(
        world.note(C).starts_with("Welcome back."),
        "{}",
        world.note(C)
    );
    assert_eq!(world.view(A).people.len(), 2);
    world.click(C, X_WINS[4]);
    assert_eq!(world.screen(C).headline.title, "You won the match");
    assert_eq!(
        (world.score(C), world.person(C).name.as_str()),
        ([2, 0, 0], "P1")
    );

    // The old key comes back after all, and is the same person.
    world.everyone_goes();
    [A, B].into_iter().for_each(|who| world.open_alone(who));
    assert_eq!(
        (world.score_on(B, B), world.view(B).seat.is_some()),
        ([2, 0, 0], true)
    );
    world.play(X_WINS);
    assert_eq!(world.score(B), [2, 0, 1]);
}

#[test]
fn a_game_that_has_given_up_the_table_can_be_resumed() {
    let mut world = forgotten();
    world.close(A);
    world.wait(600_000);
    world.open_alone(A);
    world.join();
    world.wait(40_000);
    assert_eq!(world.board(C), ".........");
    claim(&mut world, C, B);
    world.press(A, Intent::Vouch(true));
    world.wait(2_000);
    world.press(A, Intent::Resume);
    world.wait(2_000);
    assert_eq!(
        (world.board(C).as_str(), world.view(C).can.play),
        ("XX.OO....", true)
    );
}

#[test]
fn a_no_or_a_yes_from_someone_who_never_played_them_gives_nothing() {
    let mut world = forgotten();
    world.join();
    claim(&mut world, C, B);
    world.join();
    world.act(D, Request::Watch);
    assert_eq!(world.view(D).claimant, None);
    world.perform(D, Deed::Vouch(world.tabs[C].id, true));
    world.perform(D, Deed::Vouch(world.tabs[C].id, false));
    world.wait(2_000);
    assert!(world.view(C).claiming.is_some());
    world.press(A, Intent::Vouch(false));
    assert!(world.note(C).contains("They said that it isn't you"));
    assert_eq!((world.score(C), world.view(A).claimant), ([0; 3], None));

    // Nor does one that is signed anyway, by a bystander or without a claim.
    let (old, new) = (world.tabs[B].id, world.signer(C));
    let mut results: Results = world.node(A).replica().room().results().clone();
    results.file(&Filing::Vouched(Vouch::sign(
        &world.signer(D),
        Claim::sign(&new, old),
    )));
    assert!(results.score(world.tabs[C].id).is_blank());
    let foisted = Claim {
        new: new.identity.key(),
        ..Claim::sign(&world.signer(A), old)
    };
    assert!(!Vouch::sign(&world.signer(A), foisted).is_genuine(&world.room));
    assert!(!Vouch::sign(&world.signer(A), Claim::sign(&new, old)).is_genuine("elsewhere"));
}

/// B has won the first, and it is A's move.
fn begin_second_game(world: &mut World) {
    world.play(O_WINS);
    world.act_on_game(A, Request::PlayAgain);
    world.play(&X_WINS[..3]);
}

/// Returns the link to A's next move. B has gone, and will open it as C.
fn send_to_a_new_browser(world: &mut World) -> String {
    world.close(B);
    world.click(A, X_WINS[3]);
    let sent = world.post(A, Intent::SendMove);
    world.add_device();
    sent
}

#[test]
fn it_works_by_link_and_the_match_goes_on_that_way() {
    for has_moved in [true, false] {
        let mut world = World::with(2);
        world.act(A, Request::Match(MatchRule::FirstTo(2)));
        if has_moved {
            begin_second_game(&mut world);
        }
        let sent = send_to_a_new_browser(&mut world);
        world.open_sent(C, &sent);
        assert!(
            world.note(C).contains("This browser has not played here"),
            "{}",
            world.note(C)
        );
        claim(&mut world, C, B);
        let request = world.post(C, Intent::SendMove);
        world.open_sent(A, &request);
        world.press(A, Intent::Vouch(true));
        let answer = world.post(A, Intent::SendMove);
        world.open_sent(C, &answer);
        assert_eq!(world.score_on(C, C), [has_moved.into(), 0, 0]);
        world.close(C);
        let reply = world.answer_by_post(C, &answer, X_WINS[4]);
        world.open_sent(A, &reply);
        if !has_moved {
            assert_eq!(
                (world.board(A).as_str(), world.view(A).can.play),
                ("..O.X....", true)
            );
            continue;
        }
        assert_eq!(
            (world.view(A).series.wins, world.score_on(A, A)),
            ([2, 0], [0, 0, 2])
        );
        world.press(A, Intent::PlayAgain);
        world.click(A, 4);
        let next = world.post(A, Intent::SendMove);
        world.open_sent(C, &next);
        assert_eq!(
            (world.score_on(C, C), world.view(C).can.play),
            ([2, 0, 0], true)
        );
        // The games themselves come when the two meet, and are not counted again.
        world.open(A);
        world.wait(5_000);
        world.assert_everyone_agrees();
        assert_eq!(world.score(C), [2, 0, 0]);
        assert_eq!(world.person(C).standing, Standing::Playing(Mark::O));
    }
}

#[test]
fn a_vouch_is_kept_in_a_backup_and_reaches_whoever_comes_later() {
    let mut world = forgotten();
    world.join();
    claim(&mut world, C, B);
    world.press(A, Intent::Vouch(true));
    world.wait(2_000);
    world.everyone_goes();
    let (file, new) = (world.back_up(C), world.add_tab(Default::default()));
    assert_eq!(world.restore_backup(new, file.as_bytes()), Ok(0));
    world.open_alone(new);
    let late = world.join();
    world.wait(2_000);
    assert_eq!(world.score_on(late, new), [1, 0, 0]);
}

/// C opens a link that was meant for `old`, and is vouched for by `voucher`. Returns the link that says so.
fn recover_by_link(world: &mut World, sent: &str, old: Who, voucher: Who) -> String {
    world.open_sent(C, sent);
    claim(world, C, old);
    let request = world.post(C, Intent::SendMove);
    world.open_sent(voucher, &request);
    world.press(voucher, Intent::Vouch(true));
    world.post(voucher, Intent::SendMove)
}

#[test]
fn an_inviter_who_opens_the_answer_in_another_browser_can_play_on_there() {
    let (mut world, invitation) = World::challenge(4);
    let reply = world.answer_by_post(B, &invitation, 0);
    let answer = recover_by_link(&mut world, &reply, A, B);
    let next = world.answer_by_post(C, &answer, 8);
    world.open_sent(B, &next);
    assert_eq!(
        (world.board(B).as_str(), world.view(B).can.play),
        ("O...X...X", true)
    );
}

#[test]
fn after_a_finished_game_either_can_start_the_next_by_link() {
    for (loser, cells) in [(A, O_WINS), (B, X_WINS)] {
        for starts_at_once in [true, false] {
            let (mut world, winner) = (World::with(2), 1 - loser);
            let (last, earlier) = cells.split_last().unwrap();
            world.play(earlier);
            world.close(loser);
            world.click(winner, *last);
            let result = world.post(winner, Intent::SendMove);
            world.add_device();
            let answer = recover_by_link(&mut world, &result, loser, winner);
            world.open_sent(C, &answer);
            let mut link = if starts_at_once {
                if world.view(C).can.play {
                    world.click(C, 4);
                }
                (winner, world.post(C, Intent::SendMove))
            } else {
                world.close(C);
                world.open_alone(winner);
                world.press(winner, Intent::PlayAgain);
                if world.view(winner).can.play {
                    world.click(winner, 4);
                }
                (C, world.post(winner, Intent::SendMove))
            };
            for cell in [0, 1, 8] {
                link = (
                    winner + C - link.0,
                    world.answer_by_post(link.0, &link.1, cell),
                );
            }
            world.open_sent(link.0, &link.1);
            let board = world.board(link.0);
            assert!(
                [0, 1, 8].iter().all(|&it| &board[it..=it] != "."),
                "{board}"
            );
            assert_eq!(world.score_on(link.0, winner), [1, 0, 0]);
        }
    }
}

#[test]
fn a_rematch_from_a_fair_opening_that_the_old_key_never_saw_goes_on() {
    let mut world = World::with(2);
    world.act(A, Request::Kind(Kind::Five));
    world.act(A, Request::Match(MatchRule::FirstTo(2)));
    world.play(&[224, 223]);
    world.close(A);
    world.act_on_game(B, Request::Resign);
    world.act_on_game(B, Request::PlayAgain);
    world.click(B, 224);
    let sent = world.post(B, Intent::SendMove);
    world.add_device();
    let answer = recover_by_link(&mut world, &sent, A, B);
    let next = world.answer_by_post(C, &answer, 223);
    world.open_sent(B, &next);
    assert_eq!(
        (world.view(B).board.ply(), world.view(B).can.play),
        (6, true)
    );
}

#[test]
fn your_games_does_not_list_someones_old_self_beside_them() {
    let mut world = forgotten();
    world.join();
    world.wait(5_000);
    claim(&mut world, C, B);
    world.press(A, Intent::Vouch(true));
    world.wait(2_000);
    for (who, other) in [(A, C), (C, A)] {
        let room = rooms::recent(&world.tabs[who].browser.store(), 1).remove(0);
        let others: Vec<_> = room.others.iter().map(|it| it.0).collect();
        assert_eq!(others, [world.tabs[other].id]);
    }
}

#[test]
fn a_score_that_came_by_link_moves_to_another_device() {
    let mut world = World::with(2);
    begin_second_game(&mut world);
    let sent = send_to_a_new_browser(&mut world);
    let answer = recover_by_link(&mut world, &sent, B, A);
    world.open_sent(C, &answer);
    assert_eq!(world.score_on(C, C), [1, 0, 0]);
    let new = world.hand_over(C);
    assert_eq!(world.score_on(new, new), [1, 0, 0]);
}
