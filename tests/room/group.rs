//! A group's rules, as stories. A is the host.

use noughts::screen::Intent;
use noughts_authority::Message;
use noughts_authority::Refusal::Rule;
use noughts_core::identity::Name;
use noughts_core::results::{GameResult, Motion, Reason};
use noughts_core::room::group_view::Progress;
use noughts_core::room::{Connection, Stage};
use noughts_core::table::charter::{Decree, Length};
use noughts_core::table::{News, Refusal, Request, TurnLimit};
use noughts_games::rules::{Kind, Mark};
use noughts_transport::Dropped::Refused;

use crate::authority::packet;
use crate::world::{A, AFTER_A_CRASH, B, C, D, DRAW, E, Who, World, X_WINS};

fn started(pupils: usize) -> World {
    let mut world = World::class(1, pupils);
    world.start_round();
    world
}

#[test]
fn nothing_is_played_before_start_and_then_everyone_but_the_host_is_paired() {
    let mut world = World::class(1, 4);
    world.decree(A, Decree::Kind(Kind::Vanishing));
    // A tournament times each turn.
    for limit in [TurnLimit::None, TurnLimit::Minutes3] {
        world.decree(A, Decree::TurnLimit(limit));
    }
    assert!(world.running().all(|who| !world.is_at_board(who)));
    assert_eq!(
        (world.group(B).progress, world.group(B).entries.len()),
        (Progress::Lobby, 4)
    );
    world.start_round();
    assert!([B, C, D, E].iter().all(|&who| world.is_at_board(who)) && !world.is_at_board(A));
    assert_eq!(world.view(B).board.kind(), Kind::Vanishing);
    assert_eq!(world.view(B).clock.unwrap().limit, 30);
    assert_eq!(world.group(E).seconds_left, 600);
}

#[test]
fn a_host_who_chooses_to_play_is_paired_and_listed() {
    let mut world = World::class(1, 1);
    world.decree(A, Decree::Play(true));
    world.start_round();
    world.play_at([A, B], DRAW);
    assert_eq!([world.points(B, A), world.points(A, B)], [1, 1]);
}

#[test]
fn a_screen_is_sent_each_new_table_once_and_then_only_its_moves() {
    let mut world = World::class(1, 2);
    let screen = world.add_screen();
    let mut tables_sent = |act: &dyn Fn(&mut World)| {
        let said = world.record(act).into_iter();
        said.filter(|(_, to, message)| match message {
            Message::Change(_, change) if *to == screen => {
                change.hall.as_ref().is_some_and(|it| !it.tables.is_empty())
            }
            _ => false,
        })
        .count()
    };
    assert_eq!(tables_sent(&World::start_round), 1);
    let play = |world: &mut World| world.play_at(world.table_of(B), &[4, 0]);
    assert_eq!(tables_sent(&play), 2);
}

#[test]
fn a_win_is_two_points_on_every_screen_and_both_meet_someone_new_after_seeing_it() {
    let mut world = started(4);
    let screen = world.add_screen();
    let (first, second) = (world.table_of(B), world.table_of(E));
    world.play_at(first, X_WINS);
    world.play_at(second, X_WINS);
    for page in [A, first[1], second[0], screen] {
        assert_eq!(first.map(|who| world.points(page, who)), [2, 0]);
    }
    world.wait(2_000);
    assert!(matches!(world.view(B).stage, Stage::Over { .. }));
    world.wait(2_000);
    assert!(
        world.table_of(first[0]).contains(&second[0]),
        "the winners meet"
    );
}

#[test]
fn a_table_goes_only_to_its_players_the_host_the_screens_and_someone_who_waits() {
    let mut world = started(5);
    let (screen, odd_one) = (world.add_screen(), 5);
    let [x, o] = world.table_of(B);
    let sent = world.states_sent(|world| world.click(x, 4));
    let mut receivers: Vec<Who> = sent.into_iter().map(|(_, to)| to).collect();
    receivers.sort();
    assert_eq!(receivers, [x.min(o), x.max(o), odd_one, screen]);
    assert_eq!(world.group(odd_one).games[0].board.ply(), 1);
    assert_eq!(world.group(screen).games.len(), 2);
    assert!(world.group(A).games.len() == 2 && world.group(x).games.is_empty());
}

#[test]
fn a_latecomer_is_paired_at_once_with_whoever_waits() {
    let mut world = started(3);
    world.wait(5_000);
    let late = world.join();
    world.wait(600);
    assert!(world.table_of(late).contains(&D));
    assert!(
        world
            .group(late)
            .seconds_left
            .abs_diff(world.group(A).seconds_left)
            <= 1
    );
}

#[test]
fn a_draw_can_be_agreed_and_no_move_taken_back() {
    let mut world = started(2);
    let [x, o] = world.table_of(B);
    world.play_at([x, o], &[4, 0]);
    world.press(x, Intent::Propose(Motion::TakeBack));
    assert_eq!(world.view(o).proposal, None);
    world.press(x, Intent::Propose(Motion::Draw));
    world.press(o, Intent::Accept);
    assert_eq!([x, o].map(|who| world.points(A, who)), [1, 1]);
}

#[test]
fn there_is_no_reset_only_resign() {
    let mut world = started(2);
    let [x, o] = world.table_of(B);
    world.play_at([x, o], &[4, 0]);
    assert!(!world.view(x).can.reset && world.view(x).can.resign);
    world.tabs[A].dropped.clear();
    world.inject(x, A, packet(Request::Reset(world.view(x).game), 0));
    world.settle();
    assert_eq!(world.tabs[A].dropped, [Refused(Rule(Refusal::NotNow))]);
    world.act_on_game(x, Request::Resign);
    assert_eq!(world.points(A, o), 2);
}

#[test]
fn a_drop_out_loses_one_game_sees_that_on_returning_and_is_paired_again() {
    let mut world = started(2);
    let [x, o] = world.table_of(B);
    world.play_at([x, o], &[4, 0]);
    world.close(x);
    world.wait(90_000);
    world.open(x);
    world.wait(500);
    let is_lost = |it: &GameResult| (it.winner, it.reason) == (Some(Mark::O), Reason::Left);
    assert!(matches!(&world.view(x).news[..], [News::Result(it)] if is_lost(it)));
    assert_eq!(
        [
            world.points(x, o),
            world.entry(A, x).unwrap().standing.score.losses
        ],
        [2, 1]
    );
    assert_eq!(world.table_of(x), [o, x]);
}

#[test]
fn a_drop_out_with_nobody_to_play_reads_who_won_by_the_names_on_their_screen() {
    let mut world = World::class(1, 3);
    for (who, name) in [(B, "Bob"), (C, "Cat"), (D, "Dan")] {
        world.act(who, Request::Rename(Name::tidy(name).unwrap()));
    }
    world.decree(A, Decree::TrustNames(true));
    world.start_round();
    let [x, o] = world.table_of(B);
    let winner = world.view(o).name;
    world.play_at([x, o], &[4, 0]);
    world.close(x);
    world.wait(20_000);
    world.open(x);
    world.wait(500);
    assert!(!world.is_at_board(x));
    let title = world.screen(x).headline.title;
    assert_eq!(title, format!("\u{2068}{winner}\u{2069} won"));
    let note = world.note(x);
    assert_eq!(note, "You were away too long. Your next game is coming.");
}

#[test]
fn someone_who_waits_has_a_game_to_watch_without_waiting_for_a_move() {
    let mut world = started(4);
    let latecomer = world.join();
    world.wait(500);
    let watched = |world: &World| world.group(latecomer).games[0].players;
    let first = watched(&world);
    let player = world.tabs.iter().position(|it| it.id == first[0]).unwrap();
    world.play_at(world.table_of(player), X_WINS);
    assert_ne!(watched(&world), first);
}

#[test]
fn a_reload_keeps_the_game() {
    let mut world = started(2);
    let table = world.table_of(B);
    world.play_at(table, &X_WINS[..3]);
    world.reload(B);
    world.wait(500);
    world.play_at(table, &X_WINS[3..]);
    assert_eq!(world.points(B, table[0]), 2);
}

#[test]
fn someone_who_times_out_without_moving_is_paused_until_they_tap() {
    for moves in [&[][..], &[4]] {
        let mut world = started(2);
        let table = world.table_of(B);
        world.play_at(table, moves);
        let idle = table[moves.len()];
        world.wait(60_000);
        assert!(world.entry(A, idle).unwrap().is_paused && world.view(idle).can.queue);
        assert!(!world.is_at_board(B) && !world.is_at_board(C));
        assert_eq!(world.points(A, table[0]), 2 * moves.len() as u32);
        world.act(idle, Request::Queue);
        world.wait(500);
        assert!(world.is_at_board(idle));
    }
}

#[test]
fn games_carry_on_under_a_new_owner_who_held_none_of_them() {
    for fault in [World::close, World::crash, World::freeze] {
        let mut world = started(6);
        let tables = [1, 3, 5].map(|who| world.table_of(who));
        tables
            .iter()
            .for_each(|&table| world.play_at(table, &X_WINS[..3]));
        fault(&mut world, A);
        world.wait(6_000);
        assert_eq!(world.owner(), B);
        tables
            .iter()
            .for_each(|&table| world.play_at(table, &X_WINS[3..]));
        assert_eq!(tables.map(|[x, _]| world.points(6, x)), [2; 3]);
        assert!(!world.group(B).is_host);
    }
}

#[test]
fn the_host_is_first_in_line_when_an_owner_is_needed() {
    let mut world = started(3);
    world.host_steps_out();
    assert_eq!((world.owner(), world.group(A).is_host), (B, true));
    world.close(B);
    world.wait(1_000);
    assert_eq!(world.owner(), A);
}

#[test]
fn at_time_no_game_starts_and_those_under_way_are_draws_a_minute_later() {
    let mut world = World::class(1, 4);
    world.decree(A, Decree::Kind(Kind::Five));
    world.decree(A, Decree::Length(Length::Minutes5));
    world.decree(A, Decree::TurnLimit(TurnLimit::Seconds60));
    world.start_round();
    let (slow, quick) = (world.table_of(B), world.table_of(E));
    for n in 0..6 {
        world.play_at(slow, &[n * 2]);
        world.play_at(quick, &[n * 2]);
        world.wait(51_000);
    }
    assert_eq!(world.group(B).progress, Progress::LastGames);
    world.play_at(slow, &[100]);
    world.act_on_game(quick[0], Request::Resign);
    world.wait(50_000);
    assert!(world.is_at_board(B) && !world.is_at_board(E));
    world.wait(5_000);
    assert_eq!(
        world.view(B).stage,
        Stage::Over {
            winner: None,
            reason: Reason::Called
        }
    );
    for who in world.running() {
        assert_eq!(world.group(who).progress, Progress::Over);
        let points = world
            .group(who)
            .entries
            .iter()
            .map(|it| (it.standing.rank, it.standing.points));
        assert_eq!(points.collect::<Vec<_>>(), [(1, 2), (2, 1), (2, 1), (4, 0)]);
    }
}

#[test]
fn end_now_shows_the_podium_and_the_next_round_has_its_own_points() {
    let mut world = started(2);
    world.play_at([B, C], X_WINS);
    world.decree(A, Decree::Start);
    assert_eq!(
        world.group(C).entries[0].standing.points,
        2,
        "a second tap starts nothing"
    );
    world.decree(A, Decree::End);
    assert!(
        world
            .running()
            .all(|who| world.group(who).progress == Progress::Over)
    );
    world.decree(A, Decree::Length(Length::Minutes20));
    assert_eq!(world.group(C).progress, Progress::Over);
    world.wait(5_000);
    world.start_round();
    assert!(world.is_at_board(B));
    assert_eq!(
        (
            world.group(C).entries[0].standing.points,
            world.group(C).seconds_left
        ),
        (0, 1_200)
    );
}

#[test]
fn the_podium_speaks_of_no_unfinished_game_to_those_who_had_yet_to_move() {
    for pause in (0..10_000).step_by(1_000) {
        let mut world = started(2);
        world.play_at([B, C], X_WINS);
        world.wait(pause);
        world.decree(A, Decree::End);
        for who in [B, C] {
            let news = world.view(who).news;
            let is_dropped = news.iter().any(|it| matches!(it, News::Dropped { .. }));
            assert!(!is_dropped, "after {pause} ms");
        }
    }
}

#[test]
fn the_podium_is_the_same_when_everyone_has_gone_and_a_stranger_is_back_first() {
    let mut world = started(3);
    let table = world.table_of(B);
    world.play_at(table, X_WINS);
    [A, B, C, D].into_iter().for_each(|who| world.crash(who));
    world.wait(3_600_000);
    let stranger = world.join();
    world.wait(1_000);
    world.open(D);
    world.wait(AFTER_A_CRASH + 5_000);
    for who in [stranger, D] {
        assert!(!world.group(who).is_host);
        assert_eq!(
            (world.group(who).progress, world.points(who, table[0])),
            (Progress::Over, 2)
        );
    }
}

#[test]
fn a_removed_player_is_told_and_their_opponent_is_paired_again() {
    let mut world = started(3);
    world.play_at([B, C], &[4, 0]);
    world.decree(A, Decree::Remove(world.tabs[B].id));
    assert!(matches!(world.view(C).news[..], [News::Dropped { .. }]));
    world.wait(600);
    assert!(world.group(B).bar.is_some() && !world.is_running(B));
    assert!(world.entry(A, B).is_none() && world.table_of(C).contains(&D));
}

#[test]
fn four_screens_are_admitted_even_when_locked_and_none_owns_or_is_stored() {
    let mut world = started(2);
    world.decree(A, Decree::Lock(true));
    let screens = [(); 5].map(|()| world.add_screen());
    let connections = screens.map(|who| world.view(who).connection);
    assert_eq!(connections[3..], [Connection::Live, Connection::Full]);
    assert_eq!(world.group(screens[0]).entries.len(), 2);
    [A, B, C].into_iter().for_each(|who| world.close(who));
    world.wait(30_000);
    assert!(world.owners().is_empty());
    assert_eq!(
        world.tabs[screens[0]].browser.local.borrow().len(),
        1,
        "only the name that it had"
    );
}

#[test]
fn those_in_the_hosts_last_room_are_invited() {
    let mut world = World::with(3);
    let inviter = world.named(B);
    world.host(B);
    assert_eq!(
        world.tabs[C].shown.invitation,
        Some((inviter, world.tabs[B].id))
    );
    assert!(world.group(B).is_host && world.group(B).entries.is_empty());
}
