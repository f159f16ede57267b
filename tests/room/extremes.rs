//! No number that a peer sends can stop a room.

use noughts_authority::{Role, Version};
use noughts_core::identity::Name;
use noughts_core::protocol::Message;
use noughts_core::results::Reason;
use noughts_core::table::{Change, Place, Request};
use noughts_games::rules::Mark;

use crate::authority::packet;
use crate::dishonesty::boast;
use crate::world::{A, B, C, D, World, encode};

/// The owner's last act is to set every counter to its end.
fn abdicate(world: &mut World, epoch: u32) {
    let owner = world.owner();
    let mut state = world.node(owner).replica().whole();
    let Change {
        roster: Some(roster),
        table: Some(table),
        clocks,
        ..
    } = &mut state
    else {
        panic!("it is whole");
    };
    (roster.tickets, table.round, clocks.turn_left) = (u32::MAX, u32::MAX, u64::MAX);
    for member in &mut roster.members {
        member.granted = u32::MAX;
        if let Place::Queued { ticket } = &mut member.place {
            *ticket = u32::MAX;
        }
    }
    world.freeze(owner);
    let mut status = boast(Role::Owning { senior: true });
    status.version.epoch = epoch;
    let state = Message::State(
        Version {
            epoch,
            seq: u32::MAX,
        },
        state,
    );
    for message in [Message::Status(status), state] {
        for who in 0..world.tabs.len() {
            world.inject(owner, who, encode(message.clone()));
        }
        world.settle();
    }
    world.crash(owner);
    world.wait(5_000);
}

/// Twice, since the first change after a takeover may come as a whole state.
fn assert_requests_are_granted(world: &mut World) {
    for name in ["One", "Two"].map(|it| Name::tidy(it).unwrap()) {
        for who in world.running().collect::<Vec<_>>() {
            world.act(who, Request::Rename(name.clone()));
        }
        world.settle();
        for who in world.running() {
            let mut present = world.view(who).people.into_iter().filter(|it| !it.is_away);
            assert!(present.all(|it| it.name == name), "the room has stopped");
        }
    }
}

pub fn attempt_to_run_out_the_counters(world: &mut World) {
    if world.running().count() > 2 {
        abdicate(world, world.version(world.owner()).epoch);
        assert_requests_are_granted(world);
        world.scorekeeper.reach("counters run out");
    }
}

/// B and C play, D waits, and A has gone.
fn inherited(epoch: u32) -> World {
    let mut world = World::with(4);
    world.act(A, Request::Watch);
    world.wait(100);
    world.play(&[4]);
    abdicate(&mut world, epoch);
    world
}

#[test]
fn play_goes_on_after_an_owner_who_set_every_counter_to_its_end() {
    for epoch in [1, u32::MAX] {
        let mut world = inherited(epoch);
        assert_eq!(world.state(D).table.round, u32::MAX, "it was believed");
        assert_requests_are_granted(&mut world);
        world.play(&[0, 3, 1, 5]);
        assert_eq!(world.board(D), "OO.XXX...");
        world.close(B);
        world.wait(2_000);
        assert_requests_are_granted(&mut world);
    }
}

#[test]
fn and_so_do_the_clock_and_the_queue() {
    let mut world = inherited(1);
    let newcomers = [world.join(), world.join()];
    let queue = world.queue();
    assert_eq!(queue, [&[D][..], &newcomers].concat());
    world.wait(31_000);
    assert_eq!(world.last_result(), Some((Some(Mark::X), Reason::Time)));
}

#[test]
fn a_member_who_sends_extreme_counters_holds_up_nobody() {
    let mut world = World::with(3);
    for counter in [
        u32::MAX,
        1 << 29,
        2 << 29,
        3 << 29,
        4 << 29,
        5 << 29,
        6 << 29,
        7 << 29,
        u32::MAX,
    ] {
        let name = Name::tidy("P2").unwrap();
        world.inject(C, A, packet(Request::Rename(name), counter));
        world.wait(500);
    }
    assert_eq!(
        world.state(A).member(world.tabs[C].id).unwrap().granted,
        u32::MAX
    );
    assert_requests_are_granted(&mut world);
}
