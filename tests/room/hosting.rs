//! Nobody but a group's host has the host's powers, whatever their page sends. A is the host.

use noughts_authority::Refusal::Rule;
use noughts_authority::Version;
use noughts_core::identity::Name;
use noughts_core::protocol::Message;
use noughts_core::results::{Reason, TermsVersion};
use noughts_core::room::group_view::Progress;
use noughts_core::session::Command;
use noughts_core::table::charter::{Approval, Bar, Decree, GroupRequest, Length, SignedCharter};
use noughts_core::table::hall::HallChange;
use noughts_core::table::{Change, Refusal, Request};
use noughts_games::rules::Mark;
use noughts_transport::Dropped::Refused;

use crate::authority::packet;
use crate::world::{A, B, C, D, Who, World, encode};

fn whole(world: &World, who: Who) -> HallChange {
    *world.node(who).replica().whole().hall.unwrap()
}

fn ask(request: GroupRequest) -> Vec<u8> {
    packet(Request::Group(Box::new(request)), 0)
}

/// What an owner with altered code could send.
fn announce(world: &mut World, owner: Who, to: Who, hall: HallChange) {
    let Version { epoch, seq } = world.version(owner);
    let change = Change {
        hall: Some(Box::new(hall)),
        ..Change::default()
    };
    world.inject(
        owner,
        to,
        encode(Message::State(
            Version {
                epoch,
                seq: seq + 1,
            },
            change,
        )),
    );
    world.settle();
}

/// A round is on, and B has become the owner.
fn owned_by_a_pupil() -> World {
    let mut world = World::class(1, 3);
    world.start_round();
    world.host_steps_out();
    assert_eq!(world.owner(), B);
    world
}

/// Charters that end the round: signed by `forger`, and the host's own with the words changed.
fn forgeries(world: &World, forger: Who) -> [SignedCharter; 2] {
    let mut altered = whole(world, forger).charter.unwrap();
    altered.charter.serial += 1;
    altered.charter.round.as_mut().unwrap().is_cut_short = true;
    [
        SignedCharter::by(&world.signer(forger), altered.charter.clone()),
        altered,
    ]
}

#[test]
fn a_players_commands_do_nothing_even_when_they_are_the_owner() {
    let mut world = owned_by_a_pupil();
    for who in [B, C] {
        world.decree(who, Decree::End);
        world.decree(who, Decree::Remove(world.tabs[D].id));
    }
    world.inject(C, B, ask(GroupRequest::Decree(Decree::End)));
    world.settle();
    assert!(
        [A, B, C, D]
            .iter()
            .all(|&who| world.group(who).progress == Progress::Playing && world.is_running(who))
    );
}

#[test]
fn a_forged_charter_is_refused_by_the_owner_and_by_every_follower() {
    let mut world = owned_by_a_pupil();
    for forgery in forgeries(&world, C) {
        world.tabs[B].dropped.clear();
        world.inject(C, B, ask(GroupRequest::Charter(forgery, 0)));
        world.settle();
        assert_eq!(world.tabs[B].dropped, [Refused(Rule(Refusal::Forged))]);
    }
    for forgery in forgeries(&world, B) {
        world.tabs[D].dropped.clear();
        let hall = HallChange {
            charter: Some(forgery),
            ..whole(&world, B)
        };
        announce(&mut world, B, D, hall);
        assert_eq!(world.tabs[D].dropped, [Refused(Rule(Refusal::Forged))]);
    }
    assert!(
        [A, B, C, D]
            .iter()
            .all(|&who| world.group(who).progress == Progress::Playing)
    );
}

#[test]
fn an_owner_can_neither_run_the_clock_out_nor_take_a_command_back() {
    let mut world = owned_by_a_pupil();
    let before = whole(&world, B);
    world.decree(A, Decree::Lock(true));
    announce(
        &mut world,
        B,
        D,
        HallChange {
            elapsed: 9_000_000,
            finished: Some(9),
            ..before
        },
    );
    assert_eq!(
        (world.group(D).progress, world.group(D).is_locked),
        (Progress::Playing, true)
    );
}

#[test]
fn an_owner_can_neither_reopen_a_round_nor_say_that_a_new_one_is_over() {
    let mut world = owned_by_a_pupil();
    world.decree(A, Decree::Length(Length::Minutes5));
    world.wait(700_000);
    let rewound = HallChange {
        elapsed: 0,
        ..whole(&world, B)
    };
    announce(&mut world, B, C, rewound);
    assert_eq!(world.group(C).progress, Progress::Over);

    world.partition(B, D);
    world.decree(A, Decree::Start);
    world.repair();
    let hurried = HallChange {
        elapsed: 9_000_000,
        finished: Some(2),
        ..whole(&world, B)
    };
    announce(&mut world, B, D, hurried);
    assert_eq!(world.group(D).progress, Progress::Playing);
}

#[test]
fn a_player_cannot_call_their_game_a_draw_or_say_that_the_other_ran_out_of_time() {
    let mut world = World::class(1, 2);
    world.start_round();
    world.play_at([B, C], &[4, 0, 8]);
    let [x, o] = world.table_of(B);
    for (loser, reason) in [(Mark::O, Reason::Called), (Mark::O, Reason::Time)] {
        let lie = world.claimed(&world.game(x), loser, reason);
        assert!(lie.is_genuine(&world.room, &[]));
        world.inject(x, A, packet(Request::Game(Box::new(lie.clone())), 0));
        // And as an old result, which the owner fetches.
        world.plant_result(x, lie);
        world.wait(3_000);
        assert!(world.is_at_board(o));
        assert_eq!(world.group(A).entries[0].standing.points, 0);
    }
}

#[test]
fn a_player_gains_nothing_by_draws_that_the_other_never_sat_down_to() {
    for version in [TermsVersion::First, TermsVersion::Second] {
        let mut world = World::class(1, 2);
        world.start_round();
        let [x, _] = world.table_of(B);
        let mut game = world.signed_move(x, 4);
        (game.terms.id.0, game.terms.version) = (7, version);
        game.signatures = Some([None; 2]);
        game.sign(&world.signer(x), Mark::X);
        let mut lie = game.clone();
        // As the real thing is signed, but for the other's seat.
        game.sign(&world.signer(if x == B { C } else { B }), Mark::O);
        lie.forfeit = world.claimed(&game, Mark::O, Reason::Called).forfeit;
        world.decree(A, Decree::End);
        world.wait(3_000);
        world.plant_result(x, lie);
        world.wait(3_000);
        for entry in world.group(A).entries.iter() {
            assert_eq!(entry.standing.points, 0, "{version:?}");
        }
    }
}

#[test]
fn a_locked_room_readmits_its_members_and_not_a_removed_player_under_any_key() {
    let mut world = World::class(1, 3);
    world.decree(A, Decree::Remove(world.tabs[B].id));
    world.decree(A, Decree::Lock(true));
    // The host goes, so that it is a pupil's page that keeps them out.
    world.close(A);
    world.reload(D);
    world.wait(2_000);
    world.command(B, Command::Rejoin);
    let disguise = world.join();
    world.wait(2_000);
    assert_eq!(
        [B, disguise, D].map(|who| world.group(who).bar),
        [Some(Bar::Removed), Some(Bar::Locked), None]
    );
    assert_eq!(world.running().collect::<Vec<_>>(), [C, D]);
    assert_eq!(world.group(C).entries.len(), 2);
    assert!(world.group(disguise).entries.is_empty());

    world.open(A);
    world.wait(500);
    world.decree(A, Decree::Lock(false));
    world.command(disguise, Command::Rejoin);
    world.wait(500);
    assert!(world.entry(C, disguise).is_some());
}

#[test]
fn opening_a_locked_room_first_does_not_get_anyone_in() {
    let mut world = World::class(1, 2);
    world.decree(A, Decree::Lock(true));
    [A, B, C].into_iter().for_each(|who| world.close(who));
    let intruder = world.join();
    world.wait(2_000);
    assert_eq!(world.owner(), intruder);
    world.open(B);
    world.wait(3_000);
    assert_eq!(
        (world.owner(), world.group(intruder).bar),
        (B, Some(Bar::Locked))
    );
    assert!(world.entry(B, intruder).is_none());
}

#[test]
fn a_typed_name_reaches_only_the_host_until_it_is_approved() {
    let mut world = World::class(1, 2);
    let screen = world.add_screen();
    world.start_round();
    let rude = Name::tidy("Rude Word").unwrap();
    let shows = |world: &World, who: Who| format!("{:?}", world.tabs[who].shown).contains("Rude");
    let said = world.record(|world| {
        world.act(B, Request::Rename(rude.clone()));
        world.reload(B);
        world.reload(C);
        world.wait(2_000);
    });
    assert!(
        said.iter()
            .all(|(_, to, it)| [A, B].contains(to) || !format!("{it:?}").contains("Rude"))
    );
    let listed = world.entry(A, B).unwrap();
    assert_eq!(
        (&listed.name, &listed.unapproved),
        (&Name::of(world.tabs[B].id), &Some(rude.clone()))
    );

    // Nor does the pupil who becomes the owner show it, or have the power to approve it.
    world.close(B);
    world.host_steps_out();
    world.open(B);
    world.wait(2_000);
    assert_eq!(world.owner(), C);
    let forgery = Approval::by(&world.signer(C), world.tabs[B].id, rude.clone());
    world.inject(B, C, ask(GroupRequest::Approvals(vec![forgery.clone()])));
    let mut hall = whole(&world, C);
    hall.entrants
        .iter_mut()
        .for_each(|it| (it.name, it.approval) = (Some(rude.clone()), Some(forgery.signature)));
    announce(&mut world, C, screen, hall);
    assert!(!shows(&world, C) && !shows(&world, screen));

    let approve = GroupRequest::ApproveNames(vec![(world.tabs[B].id, rude)]);
    world.act(A, Request::Group(Box::new(approve)));
    assert!(shows(&world, C) && shows(&world, screen));
}

#[test]
fn approval_is_of_the_name_that_the_host_saw_and_can_be_turned_off() {
    let mut world = World::class(1, 2);
    let [nice, rude] = ["Ann", "Rude"].map(|it| Name::tidy(it).unwrap());
    world.act(B, Request::Rename(rude.clone()));
    let approve = GroupRequest::ApproveNames(vec![(world.tabs[B].id, nice)]);
    world.act(A, Request::Group(Box::new(approve)));
    assert_eq!(world.entry(C, B).unwrap().name, Name::of(world.tabs[B].id));
    world.decree(A, Decree::TrustNames(true));
    assert_eq!(world.entry(C, B).unwrap().name, rude);
    world.decree(A, Decree::TrustNames(false));
    assert_eq!(world.entry(C, B).unwrap().name, Name::of(world.tabs[B].id));
}
