//! What real browsers stored under each release, as `tests/browser/record-fixture.mjs` recorded it.

use base64::prelude::*;
use noughts_core::formats::SoloResult;
use noughts_core::room::group_view::Progress;
use noughts_core::session::LinkPayload;
use noughts_core::storage::{Setting, migration, migration::solo_tables, players, rooms, solos};
use noughts_core::table::{LinkFault, News, Request};
use noughts_games::engine::Level;
use noughts_games::rules::{Kind, Mark};
use serde_json::Value;

use crate::keeping::UNDER_WAY;
use crate::world::{A, ARCHIVE, Archive, B, C, Values, Who, World};

pub const RELEASE_2: &str = include_str!("../fixtures/release-2.json");
const RELEASE_3: &str = include_str!("../fixtures/release-3.json");
const ALL: [&str; 2] = [RELEASE_2, RELEASE_3];

/// The browsers of Ann, Bob and the host, who become A, B and C.
pub struct Recording(Value);

impl Recording {
    pub fn of(json: &str) -> Recording {
        Recording(serde_json::from_str(json).unwrap())
    }

    pub fn world(&self, room: &str) -> World {
        let mut world = World::new(1);
        (world.room, world.scorekeeper.is_asleep) = (room.into(), true);
        for name in ["ann", "bob", "host"] {
            let values = |area: &str, prefix: &str| -> Values {
                let entries = self.0["browsers"][name][area].as_object().unwrap().iter();
                entries
                    .map(|(key, text)| (format!("{prefix}{key}"), text.as_str().unwrap().into()))
                    .collect()
            };
            let who = world.add_tab(Default::default());
            let browser = &world.tabs[who].browser;
            browser.local.borrow_mut().extend(
                values("local", "")
                    .into_iter()
                    .chain(values("archive", ARCHIVE)),
            );
            browser.session.replace(values("tab", ""));
        }
        world
    }

    fn group(&self) -> &str {
        &self.0["group"].as_str().unwrap()[1..]
    }

    fn link(&self, index: usize) -> LinkPayload {
        let (_, payload) = self.0["links"][index]
            .as_str()
            .unwrap()
            .split_once("?game=")
            .unwrap();
        LinkPayload::Game(
            BASE64_URL_SAFE_NO_PAD
                .decode(payload.replace('.', ""))
                .unwrap(),
        )
    }
}

/// The room, its game, the moves so far and Ann's score. Bob is X in each.
const MATCHES: [(&str, Kind, &[u8], [u32; 3]); 4] = [
    ("classic", Kind::Classic, &[4, 0], [2, 1, 0]),
    ("ultimate", Kind::Ultimate, &[40, 30, 10], [0, 0, 1]),
    ("five", Kind::Five, &[112, 113, 97], [0, 0, 1]),
    (
        "vanishing",
        Kind::Vanishing,
        &[0, 1, 2, 4, 3, 5, 7],
        [0, 0, 1],
    ),
];

fn assert_has_every_match(world: &mut World, ann: Who) {
    for (room, kind, moves, score) in MATCHES {
        world.room = room.into();
        world.open_alone(ann);
        let view = world.view(ann);
        let shown: Vec<u8> = view.board.moves().iter().map(|it| it.0).collect();
        assert_eq!(
            (view.board.kind(), &shown[..], view.seat),
            (kind, moves, Some(Mark::O))
        );
        assert_eq!(
            view.people
                .iter()
                .map(|it| it.name.as_str())
                .collect::<Vec<_>>(),
            ["Bob", "Ann"]
        );
        assert_eq!(world.score_on(ann, ann), score, "{room}");
        assert!(!world.tabs[ann].shown.storage.has_found_damage);
        world.close(ann);
    }
}

#[test]
fn a_match_in_each_game_opens_whole_and_goes_on() {
    for recording in ALL.map(Recording::of) {
        let mut world = recording.world("");
        assert_has_every_match(&mut world, A);
        for (room, _, moves, _) in MATCHES {
            world.room = room.into();
            [B, A].into_iter().for_each(|who| world.open_alone(who));
            world.play(&[world.view(A).board.legal_moves().next().unwrap().0]);
            assert_eq!(usize::from(world.view(B).board.ply()), moves.len() + 1);
            world.assert_everyone_agrees();
            world.everyone_goes();
        }
    }
}

#[test]
fn a_match_opens_with_its_clocks_its_vouch_and_the_offer_that_was_waiting() {
    let mut world = Recording::of(RELEASE_3).world("match");
    world.open_alone(C);
    let view = world.view(C);
    assert_eq!(
        (world.board(C).as_str(), world.score_on(C, C)),
        ("O...X...X", [1, 0, 0])
    );
    assert_eq!((view.series.first_to, view.series.wins), (3, [1, 0]));
    assert!(view.can.answer && view.clock.unwrap().other > Some(590));
}

#[test]
fn a_page_that_reloads_out_of_release_2_cannot_claim_against_one_that_has_yet_to() {
    let mut world = Recording::of(RELEASE_2).world("classic");
    let store = world.tabs[A].browser.store();
    migration::migrate_players(&store, None);
    world.feed(A, noughts_core::session::Input::Tick);
    let closed_at = players::in_room(&store, "classic")[0].player.saved_at;
    let error = closed_at as i64 - store.device().wall_clock() as i64;
    world.tabs[A].browser.local.date_error.set(error + 500);
    world.open(A);
    world.wait(120_000);
    assert!(world.board(A) == UNDER_WAY && !world.view(A).can.claim_win);
}

#[test]
fn a_group_opens_with_its_round_for_the_host_and_for_a_pupil() {
    for recording in ALL.map(Recording::of) {
        let mut world = recording.world(recording.group());
        for who in [C, A] {
            world.open_alone(who);
            let group = world.group(who);
            let [round] = &group.term.rounds[..] else {
                panic!("{:?}", group.term)
            };
            let rows: Vec<_> = round
                .entries
                .iter()
                .map(|it| (it.name.as_str(), it.standing.points))
                .collect();
            assert_eq!(rows, [("Ann", 2), ("Bob", 0)]);
            assert!(round.is_whole && group.is_host == (who == C));
            // A round with a date is of an earlier lesson by now.
            assert!(round.began_at > 0 || group.progress == Progress::Over);
            world.close(who);
        }
    }
}

#[test]
fn a_game_by_link_takes_the_move_that_was_waiting_and_knows_an_old_link() {
    for recording in ALL.map(Recording::of) {
        let mut world = recording.world("by-link");
        world.open_with(A, recording.link(1));
        world.wait(3_000);
        assert_eq!(
            (world.board(A).as_str(), world.view(A).can.play),
            (UNDER_WAY, true)
        );
        world.close(A);
        world.open_with(B, recording.link(0));
        world.wait(3_000);
        assert_eq!(world.board(B), UNDER_WAY);
        assert!(world.view(B).news.contains(&News::Link(LinkFault::Stale)));
    }
}

fn assert_has_solo_games_and_settings(world: &World, ann: Who) {
    let browser = &world.tabs[ann].browser;
    let store = browser.store();
    let tables = solo_tables(&store);
    let tables = tables
        .iter()
        .map(|it| (it.computer, it.left, it.board.ply()));
    assert_eq!(
        tables.collect::<Vec<_>>(),
        [(None, Mark::O, 1), (Some(Level::Hard), Mark::X, 2)]
    );
    let earlier = solos::earlier(
        &store,
        &[solos::unarchived(&store), browser.local.archived()].concat(),
    );
    assert_eq!(
        earlier.iter().map(|it| it.result()).collect::<Vec<_>>(),
        [Some(SoloResult::RightWon)]
    );
    let settings = Setting::ALL.map(|it| store.setting(it).unwrap_or_default().trim().to_owned());
    assert_eq!(
        settings,
        [
            "Ann",
            "off",
            "off",
            "de",
            "vanishing",
            "",
            "Gran",
            "",
            "",
            ""
        ]
    );
}

#[test]
fn solo_games_settings_and_the_list_of_rooms_open_whole() {
    for recording in ALL.map(Recording::of) {
        let world = recording.world("");
        (0..2).for_each(|_| assert_has_solo_games_and_settings(&world, A));
        let recent = rooms::recent(&world.tabs[A].browser.store(), 10);
        let names: Vec<&str> = recent
            .iter()
            .map(|it| it.room.as_str())
            .filter(|it| *it != "match")
            .collect();
        assert_eq!(
            names,
            [
                recording.group(),
                "by-link",
                "vanishing",
                "five",
                "ultimate",
                "classic"
            ]
        );
    }
}

#[test]
fn a_backup_made_before_any_room_was_opened_has_it_all() {
    for recording in ALL.map(Recording::of) {
        let mut world = recording.world("");
        let (file, new) = (world.back_up(A), world.add_tab(Default::default()));
        assert_eq!(world.restore_backup(new, file.as_bytes()), Ok(0));
        assert_has_every_match(&mut world, new);
        assert_has_solo_games_and_settings(&world, new);
    }
}

#[test]
fn a_backup_file_of_each_format_restores_whole() {
    let mut world = Recording::of(RELEASE_2).world("");
    let new = world.add_tab(Default::default());
    let file = include_bytes!("../fixtures/backup-1.txt");
    assert_eq!(world.restore_backup(new, file), Ok(0));
    assert_has_every_match(&mut world, new);
    assert_has_solo_games_and_settings(&world, new);
}

#[test]
fn older_results_leave_local_storage_once_the_archive_has_them() {
    let mut world = Recording::of(RELEASE_2).world("elsewhere");
    world.open_alone(A);
    world.close(A);
    assert!(
        world.tabs[A]
            .browser
            .local
            .borrow()
            .keys()
            .all(|key| !key.contains(":results:"))
    );
    assert_has_every_match(&mut world, A);
}

#[test]
fn a_migration_that_is_stopped_or_runs_out_of_space_at_any_point_loses_nothing() {
    let recording = Recording::of(RELEASE_2);
    for point in 0..40 {
        for archive in [Archive::Working, Archive::Full, Archive::Silent] {
            let mut world = recording.world("classic");
            let storage = world.tabs[A].browser.local.clone();
            storage.writes_left.set(Some(point));
            storage.archive.set(archive);
            rooms::recent(&world.tabs[A].browser.store(), 10);
            world.open(A);
            world.wait(u64::from(point) * 25);
            world.crash(A);
            world.tabs[A].browser.session.take();
            world.free_storage(A);
            assert_has_every_match(&mut world, A);
        }
    }
}

#[test]
fn with_no_space_to_migrate_into_everything_still_opens() {
    let mut world = Recording::of(RELEASE_2).world("");
    world.fill_storage(A);
    let before = world.tabs[A].browser.local.borrow().clone();
    assert_has_every_match(&mut world, A);
    assert_eq!(*world.tabs[A].browser.local.borrow(), before);
}

#[test]
fn an_old_page_that_stores_its_stale_copy_again_takes_nothing_away() {
    let mut world = Recording::of(RELEASE_2).world("classic");
    let stale = world.tabs[A].browser.local.borrow().clone();
    [A, B].into_iter().for_each(|who| world.open_alone(who));
    world.play(&[3, 1, 5]);
    world.act_on_game(A, Request::PlayAgain);
    world.everyone_goes();
    let mut stored = world.tabs[A].browser.local.borrow_mut();
    stored.retain(|key, _| !key.contains(":migrated:"));
    stored.extend(stale);
    drop(stored);
    world.open_alone(A);
    assert_eq!(
        (world.board(A).as_str(), world.score_on(A, A)),
        (".........", [2, 1, 1])
    );
}
