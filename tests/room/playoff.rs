//! The best four play semi-finals and a final. A is the host.

use noughts_core::identity::PlayerId;
use noughts_core::room::group_view::Progress;
use noughts_core::table::charter::{Decree, Length};

use crate::world::{A, B, DRAW, Who, World, X_WINS};

fn at_the_playoff(pupils: usize) -> World {
    let mut world = World::class(1, pupils);
    world.decree(A, Decree::Length(Length::Minutes5));
    world.decree(A, Decree::Playoff(true));
    world.start_round();
    while world.group(A).progress != Progress::Playoff {
        assert!(world.now < 600_000, "there is no play-off");
        for who in B..=pupils {
            if world.is_at_board(who) && world.group(who).progress != Progress::Playoff {
                world.play_at(world.table_of(who), X_WINS);
            }
        }
        world.wait(10_000);
    }
    world.wait(5_000);
    world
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
