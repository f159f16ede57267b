//! Who is who in a group, and how its host puts that right. A is the host.

use noughts::screen::group::{GroupEffect, parts_of, screen_of};
use noughts::screen::{GroupIntent, Intent, Shown};
use noughts_core::identity::Name;
use noughts_core::room::{Connection, Deed};
use noughts_core::session::{Command, LinkPayload, Welcome};
use noughts_core::table::Request;
use noughts_core::table::charter::{Decree, GroupRequest};
use noughts_games::rules::Kind;

use crate::world::{A, B, C, D, DAY, Who, World, X_WINS};

fn second_tab(world: &mut World, of: Who) -> Who {
    let tab = world.add_tab(world.tabs[of].browser.local.clone());
    world.open(tab);
    world.wait(3_000);
    tab
}

/// Taps this answer to the first thing that the host is asked.
fn answer(world: &mut World, label: &str) {
    let answers = world.parts(A).hosting.requests.remove(0).answers;
    let Intent::Group(intent) = answers
        .into_iter()
        .find(|it| it.label == label)
        .unwrap()
        .intent
    else {
        panic!("it is not the group's");
    };
    let Some(GroupEffect::Plain(effects)) = world.after_taps(A, &[intent]).1 else {
        panic!("it does nothing");
    };
    for effect in effects {
        if let noughts::screen::Effect::Send(command) = effect {
            world.command(A, command);
        }
    }
    world.wait(3_000);
}

#[test]
fn a_second_tab_is_the_same_pupil_or_the_host_until_it_says_otherwise() {
    let mut world = World::class(1, 2);
    let (pupil, host) = (second_tab(&mut world, B), second_tab(&mut world, A));
    assert_eq!(world.tabs[pupil].id, world.tabs[B].id);
    assert!(world.group(host).is_host && world.group(host).entries.len() == 2);
    assert_eq!(world.view(B).connection, Connection::Displaced);
    world.command(B, Command::JoinAsNew);
    world.wait(3_000);
    assert_eq!(world.group(host).entries.len(), 3);
}

#[test]
fn a_pupil_is_asked_their_name_and_next_week_whether_it_is_still_them() {
    let mut world = World::class(1, 1);
    let welcome = |world: &World, who: Who| world.tabs[who].shown.welcome.map(|it| it.1);
    assert_eq!(
        [A, B].map(|who| welcome(&world, who)),
        [None, Some(Welcome::New)]
    );
    world.decree(A, Decree::TrustNames(true));
    world.reload(B);
    world.wait(2_000);
    assert_eq!(welcome(&world, B), Some(Welcome::New));
    world.type_name(B, "Mia");
    world.command(B, Command::Welcomed(world.tabs[B].id));
    world.reload(B);
    world.wait(2_000);
    assert_eq!(welcome(&world, B), None);
    world.close(B);
    world.close(A);
    world.wait(7 * DAY);
    world.open(B);
    world.wait(5_000);
    world.reload(B);
    world.wait(5_000);
    assert_eq!(welcome(&world, B), Some(Welcome::Back));
    assert_eq!(world.parts(B).greeting, "Are you \u{2068}Mia\u{2069}?");

    let mia = world.tabs[B].id;
    world.command(B, Command::JoinAsNew);
    world.command(B, Command::Welcomed(mia));
    world.wait(5_000);
    world.reload(B);
    world.wait(5_000);
    assert_eq!(welcome(&world, B), Some(Welcome::New));
}

#[test]
fn a_pupil_on_another_computer_has_their_points_once_the_host_confirms() {
    let mut world = World::class(1, 2);
    world.start_round();
    let [winner, other] = world.table_of(B);
    world.play_at([winner, other], X_WINS);
    world.end_round();
    world.close(winner);
    let (new, old) = (world.join(), world.tabs[winner].id);
    world.perform(new, Deed::Claim(old));
    world.ask_group(other, GroupRequest::Join(old, world.tabs[new].id));
    answer(&mut world, "No");
    assert!(world.group(new).you != Some(old) && world.parts(A).hosting.requests.is_empty());
    world.perform(new, Deed::Claim(old));
    answer(&mut world, "Yes, it's them");
    assert_eq!(world.group(new).you, Some(old));

    world.start_round();
    world.play_at([new, other], &[4, 0]);
    world.act_on_game(other, Request::Resign);
    world.end_round();
    for who in [A, new, other] {
        let sums = world
            .group(who)
            .term
            .entries
            .iter()
            .map(|it| (it.standing.id, it.standing.points));
        assert_eq!(
            sums.collect::<Vec<_>>(),
            [(old, 4), (world.tabs[other].id, 0)]
        );
    }
}

#[test]
fn joining_two_names_keeps_the_one_that_is_not_generated() {
    for named in [B, C] {
        let mut world = World::class(1, 2);
        let ([old, new], mia) = (
            [B, C].map(|it| world.tabs[it].id),
            Name::tidy("Mia").unwrap(),
        );
        for who in [B, C] {
            world.act(who, Request::Rename(Name::of(world.tabs[who].id)));
        }
        world.ask_group(
            A,
            GroupRequest::Name(Some(world.tabs[named].id), mia.clone()),
        );
        world.close(B);
        world.ask_group(A, GroupRequest::Join(old, new));
        world.wait(3_000);
        assert_eq!(
            [A, C].map(|who| &world.entry(who, B).unwrap().name),
            [&mia; 2]
        );
    }
}

#[test]
fn a_removal_moves_no_row_and_can_be_undone_with_its_points() {
    let mut world = World::class(1, 3);
    world.start_round();
    let table = world.table_of(B);
    world.play_at(table, X_WINS);
    let rows = |world: &World| -> Vec<_> {
        let parts = parts_of(&world.after_taps(A, &[GroupIntent::ToggleNames]).0);
        parts.hosting.names.iter().map(|it| it.id).collect()
    };
    let (before, id) = (rows(&world), world.tabs[table[0]].id);
    world.decree(A, Decree::Remove(id));
    world.wait(2_000);
    assert_eq!((rows(&world), world.group(A).entries.len()), (before, 2));
    world.decree(A, Decree::Admit(id));
    world.command(table[0], Command::Knock);
    world.wait(8_000);
    assert_eq!(
        (world.group(table[0]).bar, world.points(D, table[0])),
        (None, 2)
    );
}

#[test]
fn the_next_pupil_at_a_removed_ones_computer_can_ask_and_the_host_decides() {
    let mut world = World::class(1, 2);
    let removed = world.tabs[B].id;
    world.decree(A, Decree::Remove(removed));
    world.reload(B);
    world.wait(3_000);
    assert_eq!(world.actions(B), ["Ask to join", "New room"]);
    world.command(B, Command::Knock);
    world.wait(5_000);
    answer(&mut world, "Let in as someone new");
    world.wait(8_000);
    assert!(world.tabs[B].id != removed && world.entry(C, B).is_some());
    assert_eq!(world.group(A).entries.len(), 2);
}

#[test]
fn someone_outside_a_locked_room_can_ask_to_be_let_in() {
    let mut world = World::class(1, 1);
    world.decree(A, Decree::Lock(true));
    let late = world.join();
    world.wait(2_000);
    world.command(late, Command::Knock);
    world.wait(5_000);
    answer(&mut world, "Let in");
    world.wait(8_000);
    assert!(world.entry(B, late).is_some() && world.group(A).is_locked);
}

#[test]
fn two_with_one_name_are_told_apart_alike_everywhere_and_the_host_can_rename_one() {
    let mut world = World::class(1, 2);
    [B, C]
        .into_iter()
        .for_each(|who| world.type_name(who, "Sam"));
    world.start_round();
    world.play_at([B, C], X_WINS);
    world.end_round();
    let (model, effect) = world.after_taps(A, &[GroupIntent::Download]);
    assert!(!matches!(effect, Some(GroupEffect::SaveCsv(_))));
    assert!(
        screen_of(&model)
            .dialog
            .question
            .starts_with("Names that you have yet to approve: 2.")
    );

    let sam = Name::tidy("Sam").unwrap();
    let both = [B, C].map(|who| (world.tabs[who].id, sam.clone()));
    world.ask_group(A, GroupRequest::ApproveNames(both.into()));
    world.wait(1_000);
    let names = |world: &World, who| -> Vec<String> {
        world
            .parts(who)
            .standings
            .into_iter()
            .map(|it| it.who.name + &it.who.suffix)
            .collect()
    };
    let listed = names(&world, A);
    assert!(
        listed[0] != listed[1] && listed.iter().all(|it| it.starts_with("Sam")),
        "{listed:?}"
    );
    assert_eq!(
        [B, C].map(|who| names(&world, who)),
        [listed.clone(), listed.clone()]
    );
    assert!(listed.iter().all(|it| {
        world
            .report(Shown::All)
            .csv()
            .contains(&format!("\"{it}\""))
    }));

    world.ask_group(
        A,
        GroupRequest::Name(Some(world.tabs[B].id), Name::tidy("Sam K").unwrap()),
    );
    world.type_name(B, "Other");
    assert_eq!(world.entry(C, B).unwrap().name.as_str(), "Sam K");
}

#[test]
fn the_hosts_own_big_screen_gets_in_whoever_else_has_one() {
    let mut world = World::class(1, 2);
    (0..5).for_each(|_| _ = world.add_screen());
    let own = world.add_tab(world.tabs[A].browser.local.clone());
    world.open_with(own, LinkPayload::Screen);
    world.wait(3_000);
    assert_eq!(world.view(own).connection, Connection::Live);
    assert!(world.group(A).is_host && world.is_running(A));
}

#[test]
fn a_room_goes_on_offering_its_group_which_has_its_game_and_its_names() {
    let mut world = World::with(4);
    world.act(A, Request::Kind(Kind::Five));
    world.type_name(D, "Dee");
    let room = world.room.clone();
    world.close(D);
    world.host(A);
    let group = std::mem::replace(&mut world.room, room);
    world.wait(60_000);
    world.reload(C);
    world.open(D);
    world.wait(5_000);
    for who in [B, C, D] {
        let offers = world.screen(who).offers;
        assert!(
            offers.has(&Intent::JoinGroup) && !offers.has(&Intent::HostGroup),
            "for P{who}"
        );
    }

    world.press(D, Intent::JoinGroup);
    world.room = group;
    world.reload(D);
    world.wait(3_000);
    assert_eq!(world.group(D).format.kind, Kind::Five);
    assert_eq!(world.entry(A, D).unwrap().name.as_str(), "Dee");
}

/// Someone who has won a round has gone to another computer. Returns who they were, and are.
fn joined(world: &mut World) -> [Who; 2] {
    world.start_round();
    let table = world.table_of(B);
    world.play_at(table, X_WINS);
    world.end_round();
    world.close(table[0]);
    let new = world.join();
    world.perform(new, Deed::Claim(world.tabs[table[0]].id));
    answer(world, "Yes, it's them");
    [table[0], new]
}

#[test]
fn a_pupil_who_was_joined_under_a_generated_name_can_still_be_given_their_own() {
    let mut world = World::class(1, 2);
    let [_, new] = joined(&mut world);
    world.type_name(new, "Mia");
    world.wait(2_000);
    let waiting = world
        .group(A)
        .roll
        .iter()
        .filter_map(|it| it.unapproved.as_ref());
    assert!(waiting.map(Name::as_str).any(|it| it == "Mia"));
}

#[test]
fn a_removed_pupil_can_ask_to_come_back_from_their_second_computer() {
    let mut world = World::class(1, 2);
    let [old, new] = joined(&mut world);
    world.decree(A, Decree::Remove(world.tabs[old].id));
    world.wait(2_000);
    world.command(new, Command::Knock);
    world.wait(8_000);
    answer(&mut world, "Undo the removal");
    world.wait(8_000);
    assert_eq!(world.group(new).bar, None);
}
