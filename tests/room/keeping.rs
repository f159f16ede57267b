//! Nothing that a player has is deleted unless they ask.

use noughts_core::results::{Record, Terms};
use noughts_core::room::Deed;
use noughts_core::room::{Connection, Coverage};
use noughts_core::session::Command;
use noughts_core::storage::{players, rooms};
use noughts_core::table::Request;
use noughts_core::table::charter::Decree;
use noughts_games::rules::Mark;

use crate::forgery::{new_game, play};
use crate::world::{A, AFTER_A_CRASH, Archive, B, C, D, DAY, DRAW, ROOM, Who, World, X_WINS};

pub const UNDER_WAY: &str = "O...X....";

/// A leads 2–1–0, and B has opened the fourth game as X.
pub fn a_match() -> World {
    let mut world = World::with(2);
    for cells in [X_WINS, DRAW, X_WINS] {
        world.play(cells);
        world.act_on_game(A, Request::PlayAgain);
    }
    world.play(&[4, 0]);
    world
}

impl World {
    pub fn everyone_goes(&mut self) {
        (0..self.tabs.len()).for_each(|who| self.close_for_good(who));
        self.wait(60_000);
    }

    /// Only what this browser has stored can show it, so nobody else may be open.
    pub fn assert_has_the_match(&mut self, who: Who) {
        self.open(who);
        self.wait(AFTER_A_CRASH + 1_000);
        assert_eq!(
            (self.board(who).as_str(), self.view(who).seat),
            (UNDER_WAY, Some(Mark::O))
        );
        assert_eq!(self.score_on(who, who), [2, 1, 0]);
    }
}

#[test]
fn a_match_is_as_they_left_it_weeks_or_years_later() {
    for days in [35, 3_000] {
        let mut world = a_match();
        world.everyone_goes();
        world.wait(days * DAY);
        world.visit_first_page(A, 1);
        world.assert_has_the_match(A);
        world.open(B);
        world.wait(1_000);
        world.play(&[3, 1, 5]);
        assert_eq!(world.score(A), [2, 1, 1]);
    }
}

#[test]
fn a_wrong_date_for_one_visit_costs_nothing() {
    for days in [365, -365, 40_000] {
        let mut world = a_match();
        world.everyone_goes();
        for error in [days, 0] {
            world.misdate(A, error);
            world.visit_first_page(A, 1);
            world.assert_has_the_match(A);
            world.everyone_goes();
        }
    }
}

#[test]
fn only_rooms_to_which_nobody_came_are_tidied_away() {
    let mut world = a_match();
    world.join();
    world.everyone_goes();
    for who in [A, C] {
        world.visit_first_page(who, 60);
        let stored = world.tabs[who].browser.local.borrow();
        assert_eq!(
            stored.keys().filter(|key| key.contains(":player:")).count(),
            21
        );
    }
    assert_eq!(
        players::in_room(&world.tabs[C].browser.store(), ROOM).len(),
        1
    );
    world.assert_has_the_match(A);
}

#[test]
fn a_host_who_joins_as_someone_else_can_still_be_the_host() {
    let mut world = World::class(1, 2);
    let (host, second) = (
        world.tabs[A].id,
        world.add_tab(world.tabs[A].browser.local.clone()),
    );
    world.open(second);
    world.wait(2_000);
    world.command(A, Command::JoinAsNew);
    world.wait(2_000);
    assert!(world.tabs[A].shown.others.iter().any(|it| it.id == host));
    world.everyone_goes();
    world.visit_first_page(A, 30);
    world.open(A);
    world.wait(3_000);
    assert!(world.group(A).is_host);
}

#[test]
fn a_second_tab_that_has_moved_is_kept_when_it_continues_as_the_first() {
    let mut world = World::with(1);
    let second = world.add_tab(world.tabs[A].browser.local.clone());
    world.open(second);
    world.wait(2_000);
    world.play(&[4, 0]);
    world.act_on_game(A, Request::Reset);
    let id = world.tabs[second].id;
    world.command(second, Command::ContinueAs(world.tabs[A].id));
    world.wait(2_000);
    assert_eq!(world.tabs[second].shown.others[0].id, id);
}

#[test]
fn a_tab_that_wakes_does_not_write_over_the_one_that_took_its_player() {
    let mut world = World::with(2);
    world.freeze(A);
    let second = world.add_tab(world.tabs[A].browser.local.clone());
    world.open(second);
    world.wait(6_000);
    world.play(&[4, 0]);
    world.close(second);
    world.close(B);
    // As from the back-forward cache, where no message reaches it.
    world.forget_backlog(A);
    world.thaw(A);
    world.wait(10_000);
    assert_eq!(world.view(A).connection, Connection::Displaced);
    world.close(A);
    world.open(second);
    world.wait(3_000);
    assert_eq!(world.board(second), UNDER_WAY);
}

#[test]
fn with_storage_full_play_goes_on_the_page_says_so_and_nothing_old_is_lost() {
    let mut world = a_match();
    world.fill_storage(A);
    world.play(&[3, 1, 5]);
    world.act_on_game(A, Request::PlayAgain);
    assert_eq!(world.score_on(A, A), [2, 1, 1]);
    assert!(world.notice(A).contains("new games won't be kept"));
    world.close(B);
    world.reload(A);
    world.wait(2_000);
    assert_eq!(
        world.score_on(A, A),
        [2, 1, 1],
        "the tab keeps it through a reload"
    );
    assert!(world.tabs[A].shown.storage.is_refused);
    world.everyone_goes();
    world.assert_has_the_match(A);
}

#[test]
fn what_was_refused_is_stored_once_there_is_room() {
    let mut world = a_match();
    world.fill_storage(A);
    world.play(&[3, 1, 5]);
    world.free_storage(A);
    world.act_on_game(A, Request::PlayAgain);
    world.wait(40_000);
    assert!(!world.tabs[A].shown.storage.is_refused);
    world.everyone_goes();
    world.open(A);
    world.wait(2_000);
    assert_eq!(world.score_on(A, A), [2, 1, 1]);
}

#[test]
fn a_browser_whose_archive_fails_or_never_answers_still_keeps_its_games() {
    for archive in [Archive::Blocked, Archive::Silent] {
        let mut world = World::new(1);
        world.add_device();
        world.tabs[A].browser.local.archive.set(archive);
        world.open(A);
        world.wait(1_000);
        world.join();
        world.play(X_WINS);
        world.act_on_game(A, Request::PlayAgain);
        assert!(!world.tabs[A].shown.storage.is_refused);
        world.everyone_goes();
        world.open(A);
        world.wait(1_000);
        assert_eq!(world.score_on(A, A), [1, 0, 0], "{archive:?}");
    }
}

#[test]
fn a_game_waits_for_its_players_however_long_the_one_in_the_queue_is_alone() {
    // After the shorter break, C counts as having seen them go.
    for (closed_for, order) in [
        (2_000, [A, B]),
        (60_000, [A, B]),
        (2_000, [B, A]),
        (60_000, [B, A]),
    ] {
        let mut world = World::with(3);
        world.play(&[4, 0]);
        [C, A, B].into_iter().for_each(|who| world.close(who));
        world.wait(closed_for);
        world.open(C);
        world.wait(35_000);
        for who in order {
            world.open(who);
            world.wait(12_000);
        }
        assert_eq!(
            (world.board(C).as_str(), world.seats()),
            (UNDER_WAY, [Some(A), Some(B)])
        );
        world.play(&[3, 1, 5]);
        assert_eq!([A, B].map(|who| world.score(who)), [[1, 0, 0], [0, 0, 1]]);
    }
}

/// A and B begin a game, and come back later to find C and D at the table.
pub fn displace(world: &mut World) {
    world.play(&[4, 0]);
    world.everyone_goes();
    [C, D].into_iter().for_each(|who| world.open(who));
    world.wait(40_000);
    world.play(&[8, 1]);
    [A, B].into_iter().for_each(|who| world.open(who));
    world.wait(3_000);
}

/// C and D have left again, and the board is empty.
pub fn with_a_game_to_resume() -> World {
    let mut world = World::with(4);
    displace(&mut world);
    [C, D].into_iter().for_each(|who| world.leave(who));
    world.wait(2_000);
    world
}

#[test]
fn a_game_that_gave_up_the_table_can_be_resumed_by_either_player() {
    for resumer in [A, B] {
        let mut world = World::with(4);
        displace(&mut world);
        assert!(!world.view(resumer).can.resume, "others are playing");
        world.reload(resumer);
        world.wait(2_000);
        world.play(&[7, 2, 6]);
        [C, D].into_iter().for_each(|who| world.leave(who));
        world.wait(2_000);
        assert!(
            world
                .note(resumer)
                .contains("Your unfinished game has been kept.")
        );
        world.command(resumer, Command::Do(Deed::Resume));
        world.settle();
        assert_eq!(
            (world.board(A).as_str(), world.seats()),
            (UNDER_WAY, [Some(A), Some(B)])
        );
        world.play(&[3, 1, 5]);
        world.act_on_game(A, Request::PlayAgain);
        assert_eq!([A, B].map(|who| world.score(who)), [[1, 0, 0], [0, 0, 1]]);
        assert!(!world.view(A).can.resume && !world.view(B).can.resume);
    }
}

#[test]
fn a_game_cannot_be_resumed_while_people_take_turns() {
    let mut world = with_a_game_to_resume();
    world.act(A, Request::WinnerStays(true));
    let next = world.join();
    assert!(!world.view(A).can.resume && !world.view(B).can.resume);
    world.leave(next);
    assert!(world.view(A).can.resume && world.view(B).can.resume);
}

#[test]
fn a_game_that_was_reset_is_not_offered_again() {
    let mut world = World::with(2);
    world.play(&[4, 0]);
    world.act_on_game(A, Request::Reset);
    assert!(!world.view(A).can.resume && !world.view(B).can.resume);
}

#[test]
fn standings_are_right_past_six_thousand_results_and_a_page_says_while_they_are_not() {
    const GAMES: u32 = 6_100;
    let mut world = World::class(1, 2);
    world.start_round();
    world.decree(A, Decree::End);
    world.wait(5_000);
    let signers = [B, C].map(|who| world.signer(who));
    let win = |id| {
        let game = new_game(id, signers.each_ref().map(|it| it.identity.key()));
        // Of the first round.
        let terms = Terms {
            number: 10_000,
            ..game.terms
        };
        play(Record { terms, ..game }, signers.each_ref(), X_WINS)
    };
    world.close(A);
    world.plant(A, (0..GAMES.into()).map(win));
    [B, C].into_iter().for_each(|who| world.close(who));
    world.open(A);
    world.wait(3_000);
    let screen = world.add_screen();
    world.wait(20_000);
    assert!(world.parts(screen).caveat.contains("still loading"));
    world.wait(200_000);
    for page in [A, screen] {
        assert_eq!(world.tabs[page].shown.results, Coverage::Whole);
        let standings = [B, C].map(|who| world.entry(page, who).unwrap().standing);
        assert_eq!(
            standings.map(|it| (it.rank, it.points)),
            [(1, 2 * GAMES), (2, 0)]
        );
    }
}

#[test]
fn a_room_that_is_forgotten_in_one_tab_is_not_stored_again_by_another() {
    let mut world = a_match();
    let (id, home) = (
        world.tabs[A].id,
        world.add_tab(world.tabs[A].browser.local.clone()),
    );
    world.start_page(home, Command::Forgot(ROOM.into()));
    let store = world.tabs[home].browser.store();
    _ = rooms::forget(&store, ROOM);
    world.settle();
    assert_eq!(world.view(A).connection, Connection::Left);
    assert_eq!(players::in_room(&store, ROOM), []);
    world.command(A, Command::Rejoin);
    world.wait(2_000);
    assert_ne!(world.tabs[A].id, id);
}
