//! What a group's pages say, and the file of results.

use std::sync::Arc;

use noughts::screen::group::{GroupEffect, apply, parts_of, screen_of};
use noughts::screen::{Effect, GroupIntent, Intent, Model, Screen, Sheet};
use noughts_core::identity::PlayerId;
use noughts_core::results::Reason;
use noughts_core::results::standings::standings;
use noughts_core::room::group_view::{Entry, GroupView, Progress, RoundView};
use noughts_core::room::{Connection, Stage, View};
use noughts_core::session::{Command, Snapshot, Welcome};
use noughts_core::table::charter::{Bar, Decree};
use noughts_games::rules::Mark;

use crate::scene::{ended, name, plain};

/// In rank order, with these points. The first is the reader.
fn entries(people: &[(&str, u32)]) -> Vec<Entry> {
    let entry = |(index, &(called, points)): (u8, &(&str, u32))| {
        let mut standing = standings(&[PlayerId([index; 16])], [].into_iter())[0];
        standing.points = points;
        standing.rank = 1 + people.iter().filter(|it| it.1 > points).count() as u32;
        Entry {
            standing,
            name: name(called),
            unapproved: None,
            is_you: index == 0,
            is_host: false,
            is_away: false,
            is_paused: false,
        }
    };
    (0..).zip(people).map(entry).collect()
}

fn class(progress: Progress, people: &[(&str, u32)]) -> GroupView {
    GroupView {
        progress,
        knows_host: true,
        seconds_left: 545,
        entries: entries(people).into(),
        roll: entries(people).into(),
        round: Arc::new(RoundView {
            number: 1,
            is_whole: true,
            entries: entries(people).into(),
            ..RoundView::default()
        }),
        you: Some(PlayerId([0; 16])),
        ..GroupView::default()
    }
}

fn screen(group: GroupView) -> Screen {
    screen_of(&model(group))
}

fn model(group: GroupView) -> Model {
    let mut model = Model::default();
    let view = View {
        connection: Connection::Live,
        ..View::default()
    };
    model.show(Snapshot {
        view,
        group: Some(group),
        ..Snapshot::default()
    });
    model
}

#[test]
fn someone_without_a_game_is_always_told_why() {
    let with = |progress| class(progress, &[("Ann", 2), ("Bob", 2)]);
    let mut paused = entries(&[("Ann", 0)]);
    paused[0].is_paused = true;
    for (group, title) in [
        (GroupView::default(), "Waiting for the host"),
        (with(Progress::Lobby), "You're in"),
        (with(Progress::Playing), "Waiting for an opponent"),
        (
            GroupView {
                entries: paused.into(),
                ..with(Progress::Playing)
            },
            "Are you still there?",
        ),
        (with(Progress::LastGames), "Time is up"),
        (with(Progress::Over), "First place is shared"),
        (
            class(Progress::Over, &[("Ann", 2), ("Bob", 0)]),
            "You won the tournament",
        ),
        (
            class(Progress::Over, &[("Ann", 0), ("Bob", 0)]),
            "The tournament is over",
        ),
        (
            GroupView {
                bar: Some(Bar::Locked),
                ..with(Progress::Playing)
            },
            "This room is locked",
        ),
    ] {
        assert_eq!(plain(&screen(group).headline.title), title);
    }
}

#[test]
fn a_phone_shows_its_rank_and_the_time_and_only_the_host_has_controls() {
    let group = class(Progress::Playing, &[("Ann", 1), ("Ann", 0)]);
    let parts = parts_of(&model(group.clone()));
    let (pupil, host) = (
        screen(group.clone()),
        screen(GroupView {
            is_host: true,
            ..group
        }),
    );
    assert_eq!(
        (&parts.rank[..], &parts.time[..]),
        ("Rank 1 of 2, 1 point", "9:05")
    );
    assert_eq!(parts.standings[1].who.suffix, " (2)");
    let offers = |screen: &Screen, intent| screen.offers.has(&Intent::Group(intent));
    assert!(offers(&host, GroupIntent::End) && offers(&host, GroupIntent::Download));
    assert!(
        !offers(&host, GroupIntent::Decree(Decree::Start)) && !offers(&pupil, GroupIntent::End)
    );
}

#[test]
fn a_latecomer_who_is_paired_at_once_is_asked_their_name_after_that_game() {
    let mut model = Model::default();
    let over = Stage::Over {
        winner: None,
        reason: Reason::Line,
    };
    for (stage, sheet) in [(Stage::Turn(Mark::X), None), (over, Some(Sheet::Name))] {
        model.show(Snapshot {
            view: View {
                connection: Connection::Live,
                seat: Some(Mark::X),
                has_begun: true,
                stage,
                ..View::default()
            },
            group: Some(class(Progress::Playing, &[("Ann", 0), ("Bob", 0)])),
            welcome: Some((PlayerId([0; 16]), Welcome::New)),
            ..Snapshot::default()
        });
        assert_eq!(screen_of(&model).sheet, sheet);
    }
    let is_told =
        |effects: Vec<Effect>| matches!(effects[..], [Effect::Send(Command::Welcomed(_))]);
    assert!(!is_told(model.apply(Intent::Draft(1))));
    assert!(is_told(model.apply(Intent::Close)));
    assert!(!is_told(model.apply(Intent::Close)));
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    for (called, cell) in [
        ("=1+1", "\"'=1+1\""),
        ("+Ann", "\"'+Ann\""),
        ("-2+3", "\"'-2+3\""),
        ("@SUM(A1)", "\"'@SUM(A1)\""),
        ("£5", "\"'£5\""),
        ("#N/A", "\"'#N/A\""),
        ("007", "\"'007\""),
        ("a\",=1;=2", "\"a\"\",=1;=2\""),
        ("Zoë 李 محمد 🦊", "\"Zoë 李 محمد 🦊\""),
    ] {
        let mut model = model(class(Progress::Over, &[(called, 3)]));
        let Ok(GroupEffect::SaveCsv(report)) =
            apply(&mut model, Intent::Group(GroupIntent::Download))
        else {
            panic!("no file");
        };
        let file = report.csv();
        assert!(file.starts_with("\u{feff}\"Name\","));
        assert_eq!(
            file.split("\r\n").nth(1).unwrap(),
            format!("{cell},1,3,0,0,0,0")
        );
    }
}

#[test]
fn nobody_is_sent_home_before_a_playoff() {
    let view = ended("Ann", &[4], Some(Mark::X), Reason::Resigned);
    for (has_playoff, words) in [
        (false, "That was your last game."),
        (true, "The play-off is next."),
    ] {
        let (mut model, group) = (Model::default(), class(Progress::LastGames, &[("Ann", 2)]));
        model.show(Snapshot {
            view: view.clone(),
            group: Some(GroupView {
                has_playoff,
                ..group
            }),
            ..Snapshot::default()
        });
        assert!(screen_of(&model).headline.note.ends_with(words));
    }
}
