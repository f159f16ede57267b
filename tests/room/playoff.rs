//! The best four play semi-finals and a final. A is the host.

use noughts::screen::{Moment, Phase};
use noughts_core::identity::PlayerId;
use noughts_core::room::group_view::Progress;
use noughts_core::table::Request;
use noughts_core::table::charter::{Decree, GroupRequest, Length};

use crate::world::{A, B, C, DAY, DRAW, O_WINS, Who, World, X_WINS};

fn started(pupils: usize) -> World {
    let mut world = World::class(1, pupils);
    world.decree(A, Decree::Length(Length::Minutes5));
    world.decree(A, Decree::Playoff(true));
    world.start_round();
    world
}

fn play_until(world: &mut World, progress: Progress) {
    while world.group(A).progress != progress {
        assert!(world.now < 600_000, "it never comes to {progress:?}");
        for who in Vec::from_iter(world.running()) {
            if world.is_at_board(who) && world.group(who).progress != progress {
                world.play_at(world.table_of(who), X_WINS);
            }
        }
        world.wait(10_000);
    }
    world.wait(5_000);
}

fn at_the_playoff(pupils: usize) -> World {
    let mut world = started(pupils);
    play_until(&mut world, Progress::Playoff);
    world
}

/// At the play-off of a round that nobody has followed all of.
fn interrupted(pupils: usize) -> World {
    let mut world = started(pupils);
    world.everyone_goes();
    world.wait(30_000);
    (A..=pupils).for_each(|who| world.open(who));
    world.wait(10_000);
    play_until(&mut world, Progress::Playoff);
    world
}

fn beat(world: &mut World, winner: Who) {
    let table = world.table_of(winner);
    world.play_at(table, if table[0] == winner { X_WINS } else { O_WINS });
    world.wait(8_000);
}

fn tie(world: &World, index: usize) -> [Who; 2] {
    let ids: [PlayerId; 2] = world.group(A).playoff.unwrap().tie(index).unwrap();
    ids.map(|id| world.tabs.iter().position(|it| it.id == id).unwrap())
}

fn ranks(world: &World, screen: Who, people: [Who; 4]) -> [u32; 4] {
    people.map(|who| world.entry(screen, who).unwrap().standing.rank)
}

#[test]
fn a_draw_is_replayed_with_marks_swapped_and_then_the_higher_seed_goes_on() {
    let mut world = at_the_playoff(5);
    let screen = world.add_screen();
    let (first, second) = (tie(&world, 0), tie(&world, 1));
    let watcher = (B..=5)
        .find(|it| !first.contains(it) && !second.contains(it))
        .unwrap();
    let points = world.points(A, first[0]);
    assert_eq!(
        [screen, watcher].map(|who| world.group(who).games.len()),
        [2, 1]
    );

    let marks = world.table_of(first[0]);
    world.play_at(first, DRAW);
    let [victor, beaten] = world.table_of(second[0]);
    world.play_at(second, X_WINS);
    world.host_steps_out();
    world.wait(5_000);
    assert_eq!(world.table_of(first[0]), [marks[1], marks[0]]);
    world.play_at(first, DRAW);
    world.wait(8_000);

    let [winner, runner_up] = world.table_of(victor);
    assert!([winner, runner_up].contains(&first[0]));
    world.play_at([winner, runner_up], X_WINS);
    world.wait(8_000);
    for who in [A, screen, watcher] {
        assert_eq!(world.group(who).progress, Progress::Over);
        assert_eq!(
            ranks(&world, who, [winner, runner_up, first[1], beaten]),
            [1, 2, 3, 3]
        );
        assert!(world.points(who, first[0]) == points && world.group(who).round.is_whole);
    }
}

#[test]
fn fewer_than_four_have_only_a_final_and_someone_who_has_gone_loses_it() {
    let mut world = at_the_playoff(3);
    let [higher, lower] = tie(&world, 2);
    world.close(higher);
    world.wait(90_000);
    assert_eq!(world.group(A).progress, Progress::Over);
    assert_eq!(world.entry(A, lower).unwrap().standing.rank, 1);
}

#[test]
fn end_now_ends_a_playoff() {
    let mut world = at_the_playoff(4);
    world.end_round();
    assert!(
        world
            .running()
            .all(|who| world.group(who).progress == Progress::Over && !world.is_at_board(who))
    );
}

#[test]
fn a_host_who_missed_the_end_names_no_champion_until_a_pupil_brings_the_real_one() {
    for (absence, is_asleep) in [(300_000, false), (300_000, true), (7 * DAY, false)] {
        let mut world = at_the_playoff(4);
        let [outsider, other] = [0, 1].map(|index| tie(&world, index)[1]);
        let absentees = [world.add_device(), world.add_device()];
        if is_asleep {
            world.freeze(A)
        } else {
            world.close(A)
        }
        world.wait(8_000);
        for winner in [outsider, other, outsider] {
            beat(&mut world, winner);
        }
        assert_eq!(world.entry(other, outsider).unwrap().standing.rank, 1);
        (B..=4).for_each(|who| world.close(who));
        world.wait(absence);
        if is_asleep {
            world.thaw(A)
        } else {
            world.open(A)
        }
        absentees.into_iter().for_each(|who| world.open(who));
        world.wait(180_000);
        assert_eq!(world.group(A).term.rounds[0].placed, 0);
        world.open(other);
        world.wait(10_000);
        let round = &world.group(A).term.rounds[0];
        assert_eq!(
            (round.placed, round.entries[0].standing.id),
            (4, world.tabs[outsider].id)
        );
    }
}

#[test]
fn a_seed_whose_names_are_joined_meanwhile_plays_on() {
    let mut world = started(5);
    let gone = world.join();
    world.wait(5_000);
    world.close(gone);
    world.wait(15_000);
    play_until(&mut world, Progress::Playoff);
    let [lower, other] = [0, 1].map(|index| tie(&world, index)[1]);
    let [old, new] = [gone, lower].map(|who| world.tabs[who].id);
    world.ask_group(A, GroupRequest::Join(old, new));
    world.wait(3_000);
    let name = world.entry(A, gone).unwrap().name.shown();
    assert!(world.parts(A).ties[0].contains(&name));
    for winner in [lower, other, lower] {
        beat(&mut world, winner);
    }
    assert_eq!(world.group(A).progress, Progress::Over);
    assert_eq!(world.group(A).entries[0].standing.id, old);
}

#[test]
fn a_host_who_has_stopped_playing_is_not_seeded() {
    let mut world = started(3);
    world.decree(A, Decree::Play(true));
    world.wait(3_000);
    beat(&mut world, A);
    world.decree(A, Decree::Play(false));
    play_until(&mut world, Progress::Playoff);
    assert!(world.entry(A, A).unwrap().standing.points > 0);
    assert_eq!(world.group(A).playoff.unwrap().challengers, None);
}

#[test]
fn a_playoff_that_was_paused_over_lunch_ends_with_its_podium() {
    let mut world = at_the_playoff(2);
    for cell in [4, 0, 8, 2, 1] {
        world.wait(15_000);
        world.play_at([B, C], &[cell]);
    }
    world.decree(A, Decree::Pause(true));
    world.close(A);
    world.wait(3_600_000);
    world.open(A);
    world.wait(5_000);
    world.decree(A, Decree::Pause(false));
    world.act_on_game(B, Request::Resign);
    world.wait(8_000);
    assert_eq!(world.group(A).progress, Progress::Over);
}

#[test]
fn a_finalist_has_a_walkover_though_everyone_was_away_for_a_moment() {
    let mut world = interrupted(2);
    let [higher, lower] = tie(&world, 2);
    world.close(higher);
    world.wait(90_000);
    assert_eq!(world.group(A).round.placed, 2);
    assert_eq!(world.entry(A, lower).unwrap().standing.rank, 1);
}

#[test]
fn those_who_are_not_in_it_leave_their_last_board_to_watch() {
    let mut world = at_the_playoff(3);
    world.wait(10_000);
    let watcher = (B..=3).find(|it| !tie(&world, 2).contains(it)).unwrap();
    assert_eq!(world.screen(watcher).phase, Phase::Group);
    assert_eq!(world.parts(watcher).boards.len(), 1);
    world.end_round();
    assert_eq!(world.screen(watcher).cues.moment, Moment::Nothing);
}

#[test]
fn a_host_who_left_their_own_final_does_not_win_it_on_coming_back() {
    let mut world = started(1);
    world.decree(A, Decree::Play(true));
    world.wait(3_000);
    play_until(&mut world, Progress::Playoff);
    world.close(A);
    world.wait(60_000);
    world.close(B);
    world.open(A);
    world.wait(90_000);
    assert_eq!(world.group(A).term.rounds[0].placed, 0);
    world.open(B);
    world.wait(10_000);
    assert_eq!(world.entry(A, B).unwrap().standing.rank, 1);
}

#[test]
fn it_goes_on_without_both_players_of_one_semi_final() {
    let mut world = interrupted(4);
    let (deserters, winner) = (tie(&world, 0), tie(&world, 1)[1]);
    deserters.into_iter().for_each(|who| world.close(who));
    beat(&mut world, winner);
    world.wait(120_000);
    assert_eq!(world.group(A).round.placed, 4);
    assert_eq!(world.entry(A, winner).unwrap().standing.rank, 1);
}
