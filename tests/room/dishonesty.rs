//! One member who lies about where they stand.

use noughts_authority::{Hello, PastOwners, Role, Status, Summary, Term, Version};
use noughts_core::identity::PlayerId;
use noughts_core::protocol::Message;
use noughts_core::results::Reason;
use noughts_core::room::Connection;
use noughts_games::rules::Mark;

use crate::world::{A, B, C, D, World, encode};

/// A status of the best rank there is, which nothing that the sender says later can overtake.
pub fn boast(role: Role) -> Status {
    Status {
        counter: u64::MAX,
        role,
        version: Version {
            epoch: u32::MAX,
            seq: 1,
        },
        summary: Summary::default(),
        past_owners: PastOwners(u64::MAX),
    }
}

/// The strongest claim to the room that can be made.
pub fn coup() -> Vec<u8> {
    encode(Message::Status(boast(Role::Owning { senior: true })))
}

#[test]
fn in_a_room_of_two_the_guest_cannot_unseat_an_owner_who_was_never_away() {
    let mut world = World::with(2);
    world.inject(B, A, coup());
    world.wait(10_000);
    assert!(world.view(A).is_owner);
}

#[test]
fn a_false_claim_cannot_win_by_fooling_a_newcomer() {
    let mut world = World::with(3);
    // The owner has been away, so the claimant is not known to be its junior.
    world.freeze(A);
    world.wait(2_400);
    world.inject(C, A, coup());
    world.skew(A, 5_000);
    world.thaw(A);
    world.wait(5_000);

    world.add_device();
    world.partition(D, A);
    world.partition(D, B);
    world.open(D);
    world.settle();
    world.inject(C, D, coup());
    world.settle();
    world.repair();
    world.wait(5_000);
    assert_eq!(world.owner(), A);
    assert_eq!(world.state(D).roster.owner, world.tabs[A].id);
}

#[test]
fn nor_can_the_guest_do_it_by_coming_back_under_a_new_key() {
    let mut world = World::with(2);
    world.close(B);
    let disguised = world.add_device();
    let hello = world.hello_of(disguised);
    // The claim goes out behind its Hello, in place of the status with which it would follow.
    world.inject(disguised, A, encode(Message::Hello(Box::new(hello))));
    world.inject(disguised, A, coup());
    world.wait(10_000);
    assert!(world.view(A).is_owner);
    assert_eq!(
        world.version(A).epoch,
        1,
        "the owner stepped down for a time"
    );
}

#[test]
fn word_of_an_owner_who_does_not_exist_cannot_keep_a_player_from_their_seat() {
    let mut world = World::with(3);
    world.play(&[4]);
    world.partition(A, B);
    world.reload(B);
    world.settle();
    let (owner, epoch) = (PlayerId([9; 16]), 1);
    let lie = Message::Status(boast(Role::Following(Term { owner, epoch })));
    world.inject(C, B, encode(lie));
    world.settle();
    world.repair();
    world.wait(4_000);
    assert_eq!(world.view(B).connection, Connection::Live);
    assert_eq!(world.seats(), [Some(A), Some(B)]);
}

#[test]
fn a_player_cannot_dodge_the_clock_by_answering_only_old_pings() {
    let mut world = World::with(2);
    world.warm_up();
    world.play(&[4]);
    world.freeze(B);
    let (owner, epoch) = (world.tabs[A].id, 1);
    let dodge = Message::Pong {
        number: 0,
        status: boast(Role::Following(Term { owner, epoch })),
        pending: None,
    };
    for _ in 0..37 {
        world.inject(B, A, encode(dodge.clone()));
        world.wait(1_000);
    }
    assert_eq!(world.last_result(), Some((Some(Mark::X), Reason::Time)));
}

#[test]
fn a_claim_that_a_reloading_player_or_a_newcomer_hears_first_does_not_unseat_the_owner() {
    for is_newcomer in [false, true] {
        let mut world = World::with(3);
        world.play(&[4, 0]);
        let dupe = if is_newcomer { world.add_device() } else { B };
        if is_newcomer {
            world.close(B);
        }
        // Cat comes back with a page that sends only what is put in its mouth here.
        world.close(C);
        let hello = Hello {
            status: boast(Role::Owning { senior: true }),
            ..world.hello_of(C)
        };
        world.inject(C, A, encode(Message::Hello(Box::new(hello.clone()))));
        world.partition(dupe, A);
        world.reload(dupe);
        world.wait(50);
        world.inject(C, dupe, encode(Message::Hello(Box::new(hello))));
        world.wait(50);
        assert!(
            world
                .node(dupe)
                .partners()
                .any(|it| it.id() == world.tabs[C].id)
        );
        world.repair();
        for _ in 0..50 {
            world.wait(100);
            assert!(world.view(A).is_owner);
        }
        assert_eq!(world.board(dupe), "O...X....");
        assert_eq!(
            world.version(A).epoch,
            1,
            "the owner stepped down for a time"
        );
    }
}

#[test]
fn an_owner_who_is_alone_cannot_be_unseated_by_a_returning_members_boast() {
    let mut world = World::with(2);
    world.close(B);
    world.reload(A);
    world.wait(2_000);
    let status = boast(Role::Owning { senior: true });
    let hello = Hello {
        status,
        ..world.hello_of(B)
    };
    world.inject(B, A, encode(Message::Hello(Box::new(hello))));
    world.wait(10_000);
    assert_eq!((world.owner(), world.version(A).epoch), (A, 2));
}

#[test]
fn nor_can_an_owner_who_closed_take_the_room_back_by_saying_that_it_was_never_away() {
    let mut world = World::with(2);
    world.close(A);
    world.wait(1_000);
    world.join();
    world.wait(2_000);
    let status = boast(Role::Owning { senior: true });
    let hello = Hello {
        status,
        ..world.hello_of(A)
    };
    world.inject(A, B, encode(Message::Hello(Box::new(hello))));
    world.wait(10_000);
    assert_eq!((world.owner(), world.version(B).epoch), (B, 2));
}
