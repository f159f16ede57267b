//! A group's rounds are kept, and say what is true. A is the host.

use noughts::screen::group::{Field, parts_of, screen_of};
use noughts::screen::{GroupIntent, Intent, Shown};
use noughts_core::identity::Identity;
use noughts_core::results::{Motion, Record, Signer, Terms};
use noughts_core::room::group_view::Progress;
use noughts_core::table::Request;
use noughts_core::table::charter::{Decree, Length};

use crate::forgery::{new_game, play};
use crate::world::{A, B, C, D, DAY, DRAW, E, O_WINS, Who, World, X_WINS};

const INCOMPLETE: &str = "Some games may be missing here.";

fn started(pupils: usize) -> World {
    let mut world = World::class(1, pupils);
    world.decree(A, Decree::Length(Length::Minutes5));
    world.start_round();
    world
}

fn points_shown(world: &World, shown: Shown) -> Vec<u32> {
    let parts = parts_of(&world.after_taps(A, &[GroupIntent::Show(shown)]).0);
    parts.standings.iter().map(|it| it.points).collect()
}

#[test]
fn start_keeps_the_last_round_and_the_host_can_leave_one_out_of_the_sum() {
    let mut world = started(2);
    world.play_at([B, C], X_WINS);
    world.end_round();
    world.start_round();
    world.play_at([B, C], DRAW);
    world.end_round();
    world.everyone_goes();
    world.wait(7 * DAY);
    world.open(A);
    world.wait(5_000);

    let titles: Vec<String> = world
        .parts(A)
        .hosting
        .rounds
        .into_iter()
        .map(|it| it.title)
        .collect();
    assert_eq!(titles, ["Round 2", "Round 1"]);
    let earlier = world.after_taps(A, &[GroupIntent::Show(Shown::Round(1))]).0;
    assert_eq!(screen_of(&earlier).headline.title, "Round 1");
    let all = [Shown::Round(1), Shown::Round(2), Shown::All];
    assert_eq!(
        all.map(|it| points_shown(&world, it)),
        [[2, 0], [1, 1], [3, 1]]
    );
    let lengths: Vec<usize> = world
        .report(Shown::All)
        .tables
        .iter()
        .map(|it| it.rows.len())
        .collect();
    assert_eq!(lengths, [3, 5, 3]);
    world.decree(A, Decree::LeaveOut(1, true));
    assert_eq!(
        all.map(|it| points_shown(&world, it)),
        [[2, 0], [1, 1], [1, 1]]
    );
}

#[test]
fn a_host_who_missed_the_end_is_told_so_until_a_pupil_brings_the_rest() {
    for miss in [World::freeze, World::close, World::crash] {
        let mut world = started(2);
        world.play_at([B, C], X_WINS);
        miss(&mut world, A);
        world.wait(25_000);
        world.play_at([B, C], DRAW);
        world.wait(400_000);
        assert!(world.group(B).progress == Progress::Over && world.parts(B).caveat.is_empty());
        [B, C].into_iter().for_each(|who| world.close(who));
        world.wait(600_000);
        match world.tabs[A].page {
            Some(_) => world.thaw(A),
            None => world.open(A),
        }
        world.wait(40_000);
        assert!(
            world.parts(A).caveat.starts_with(INCOMPLETE),
            "{:?}",
            world.group(A).progress
        );
        assert!(world.report(Shown::All).csv().contains(INCOMPLETE));
        assert!(
            world.parts(A).hosting.rounds[0]
                .detail
                .ends_with("Incomplete")
        );

        world.open(C);
        world.wait(10_000);
        assert_eq!(
            (world.parts(A).caveat, points_shown(&world, Shown::Round(1))),
            (String::new(), vec![3, 1])
        );
        assert!(!world.report(Shown::All).csv().contains(INCOMPLETE));
    }
}

#[test]
fn a_finished_round_is_not_changed_by_a_new_name_or_a_visitor() {
    for is_trusting in [false, true] {
        let mut world = World::class(1, 3);
        world.decree(A, Decree::TrustNames(is_trusting));
        world.type_name(B, "Ann");
        world.start_round();
        world.play_at(world.table_of(B), X_WINS);
        world.end_round();
        let rows = |world: &World, who: Who| -> Vec<_> {
            world
                .group(who)
                .entries
                .iter()
                .map(|it| (it.name.clone(), it.standing))
                .collect()
        };
        let before = rows(&world, A);
        world.type_name(B, "Rude");
        world.close(D);
        world.wait(60_000);
        let visitor = world.join();
        world.wait(3_000);
        assert_eq!(
            [A, C, visitor].map(|who| rows(&world, who)),
            [(); 3].map(|()| before.clone())
        );
    }
}

#[test]
fn a_tie_that_is_split_says_by_what() {
    let mut world = started(4);
    let tables = [world.table_of(B), world.table_of(E)];
    tables.into_iter().for_each(|it| world.play_at(it, X_WINS));
    world.wait(4_000);
    assert!(
        world
            .parts(B)
            .standings
            .iter()
            .all(|it| it.tie_break.is_empty())
    );
    world.play_at(world.table_of(tables[0][0]), X_WINS);
    world.end_round();
    let rows: Vec<_> = world
        .parts(B)
        .standings
        .into_iter()
        .map(|it| (it.rank, it.tie_break))
        .collect();
    let wanted = [
        ("1", ""),
        ("2", ""),
        ("3", "Opponents' points: 4"),
        ("4", "Opponents' points: 2"),
    ];
    assert_eq!(rows, wanted.map(|it| (it.0.to_owned(), it.1.to_owned())));
    assert_eq!(
        world.report(Shown::All).tables[0].rows[3][6],
        Field::Number(4)
    );
}

#[test]
fn only_those_who_are_here_are_counted_and_start_says_what_it_needs() {
    let mut world = World::class(1, 3);
    let screen = world.add_screen();
    world.close(C);
    world.crash(D);
    world.wait(40_000);
    for who in [A, screen] {
        assert_eq!(world.parts(who).standings_title, "1 player is here");
    }
    let (model, _) = world.after_taps(A, &[GroupIntent::Decree(Decree::Start)]);
    assert_eq!(screen_of(&model).toast, "Start needs at least two players.");
}

#[test]
fn games_that_the_group_never_paired_change_nobodys_points() {
    for is_over in [false, true] {
        let mut world = started(4);
        let ([x, _], [cheat, _]) = (world.table_of(B), world.table_of(E));
        let number = world.game(cheat).terms.number + 5;
        world.play_at(world.table_of(B), X_WINS);
        world.wait(20_000);
        if is_over {
            world.end_round();
        }
        let before = world
            .group(A)
            .entries
            .iter()
            .map(|it| it.standing)
            .collect::<Vec<_>>();
        for n in 0..140 {
            let own = Signer {
                identity: Identity::new(&[n; 32]),
                room: world.room.clone(),
            };
            let signers = [&world.signer(cheat), &own];
            let game = new_game(n.into(), signers.map(|it| it.identity.key()));
            let terms = Terms {
                number,
                ..game.terms
            };
            world.plant_result(cheat, play(Record { terms, ..game }, signers, X_WINS));
        }
        world.wait(5_000);
        for who in [A, x] {
            assert_eq!(
                world
                    .group(who)
                    .entries
                    .iter()
                    .map(|it| it.standing)
                    .collect::<Vec<_>>(),
                before
            );
        }
        assert_eq!(world.points(A, x), 2);
    }
}

#[test]
fn pause_stops_every_clock_even_through_a_reload_and_five_minutes_can_be_added() {
    let mut world = started(2);
    let [x, o] = world.table_of(B);
    world.play_at([x, o], &[4, 0]);
    world.wait(10_000);
    world.decree(A, Decree::Pause(true));
    let clocks = |world: &World| [world.group(o).seconds_left, world.seconds_left(x)];
    let before = clocks(&world);
    world.wait(200_000);
    world.reload(o);
    world.host_steps_out();
    world.wait(200_000);
    assert!(world.group(x).is_paused && !world.view(x).can.play);
    world.tap(x, world.move_at(x, 8));
    world.settle();
    assert_eq!(world.view(o).board.ply(), 2);
    assert!(
        clocks(&world)[0].abs_diff(before[0]) <= 1 && clocks(&world)[1] + 1 >= before[1],
        "{:?} {before:?}",
        clocks(&world)
    );

    world.decree(A, Decree::Pause(false));
    world.decree(A, Decree::AddTime);
    world.wait(5_000);
    assert!(clocks(&world)[0].abs_diff(before[0] + 295) <= 2);
    world.act_on_game(o, Request::Resign);
    assert_eq!(world.points(A, x), 2);
}

#[test]
fn a_host_who_has_paused_at_a_board_has_resume_under_it() {
    let mut world = World::class(1, 1);
    world.decree(A, Decree::Play(true));
    world.start_round();
    let resume = Intent::Group(GroupIntent::Decree(Decree::Pause(false)));
    let have_it = |world: &World| {
        [A, B].map(|who| (world.screen(who).actions.iter()).any(|it| it.intent == resume))
    };
    world.play_at([A, B], &[4, 0]);
    assert_eq!(have_it(&world), [false, false]);
    world.decree(A, Decree::Pause(true));
    assert_eq!(have_it(&world), [true, false]);
    world.press(B, Intent::Propose(Motion::Draw));
    assert!((world.screen(A).actions.iter()).any(|it| it.intent == Intent::Accept));
}

#[test]
fn added_minutes_are_told_and_offered_up_to_an_hour() {
    let (mut world, add) = (
        started(2),
        Intent::Group(GroupIntent::Decree(Decree::AddTime)),
    );
    for minutes in (10..=65).step_by(5) {
        assert!(world.screen(A).offers.has(&add));
        world.decree(A, Decree::AddTime);
        assert_eq!(
            world.parts(A).format,
            format!("Classic, 30 s a turn, for {minutes} min")
        );
    }
    assert!(!world.screen(A).offers.has(&add));
    world.play_at([B, C], X_WINS);
    world.end_round();
    world.start_round();
    let (model, _) = world.after_taps(A, &[GroupIntent::Show(Shown::Round(1))]);
    assert_eq!(parts_of(&model).format, "Classic, 30 s a turn");
}

#[test]
fn a_pupil_is_told_their_rank_in_the_standings_that_are_on_show() {
    let mut world = started(2);
    for _ in 0..2 {
        let table = world.table_of(B);
        world.play_at(table, if table[0] == B { X_WINS } else { O_WINS });
        world.end_round();
        assert_eq!(world.note(B), "Rank 1 of 2, 2 points");
        let (model, _) = world.after_taps(B, &[GroupIntent::Show(Shown::All)]);
        let points = 2 * world.group(B).term.rounds.len();
        assert_eq!(
            screen_of(&model).headline.note,
            format!("Rank 1 of 2, {points} points")
        );
        world.start_round();
    }
}

#[test]
fn nobody_begins_a_round_with_the_board_or_the_news_of_the_last() {
    let mut world = started(4);
    let table = world.table_of(B);
    let other = world.table_of((B..=E).find(|it| !table.contains(it)).unwrap());
    world.play_at(table, X_WINS);
    world.play_at(other, &[4, 0]);
    world.decree(A, Decree::Remove(world.tabs[other[0]].id));
    assert!(world.note(other[1]).contains("was put aside"));
    world.decree(A, Decree::End);
    world.wait(2_000);
    assert_eq!(world.actions(other[1]), [""; 0]);
    world.start_round();
    world.wait(7_000);
    let mut notes = [table[0], table[1], other[1]].map(|who| world.note(who));
    notes.sort();
    assert_eq!(
        notes,
        [
            "You are O.",
            "You are X.",
            "You play as soon as someone is free."
        ]
    );
}

#[test]
fn a_host_who_stops_playing_has_their_own_page_back_after_that_game() {
    let mut world = started(3);
    world.decree(A, Decree::Play(true));
    world.wait(3_000);
    world.decree(A, Decree::Play(false));
    assert!(world.is_at_board(A));
    world.play_at(world.table_of(A), X_WINS);
    assert_eq!(world.screen(A).headline.title, "The tournament is on");
}
