//! One member who lies about where they stand.

use noughts::game::Mark;
use noughts::identity::PlayerId;
use noughts::protocol::{Message, Rank, Reason, Role, Stance};
use noughts::room::Connection;

use crate::world::{A, B, C, D, World};

/// A stance of the best rank there is, which nothing that the sender says later can overtake.
pub fn boast(role: Role) -> Stance {
    let rank = Rank {
        finished: u32::MAX,
        started: u32::MAX,
        epoch: u32::MAX,
        ply: 9,
    };
    let (counter, seq) = (u64::MAX, 1);
    Stance {
        counter,
        role,
        rank,
        seq,
    }
}

/// The strongest claim to the room that can be made.
pub fn coup() -> Vec<u8> {
    let (senior, clock_ms) = (true, 0);
    Message::Stance(boast(Role::Owning { senior, clock_ms })).encode()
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
    assert_eq!(world.state(D).owner, world.devices[A].id);
}

#[test]
fn nor_can_the_guest_do_it_by_coming_back_under_a_new_key() {
    let mut world = World::with(2);
    world.close(B);
    let disguised = world.add_device();
    world.open(disguised);
    // The claim goes out behind its Hello, ahead of the stance with which it would follow.
    world.wait(19);
    world.freeze(disguised);
    world.wait(1);
    world.thaw_one(disguised);
    world.inject(disguised, A, coup());
    world.wait(10_000);
    assert!(world.view(A).is_owner);
    assert_eq!(world.state(A).epoch, 1, "the owner stepped down for a time");
}

#[test]
fn word_of_an_owner_who_does_not_exist_cannot_keep_a_player_from_their_seat() {
    let mut world = World::with(3);
    world.play(&[4]);
    world.partition(A, B);
    world.reload(B);
    world.settle();
    let (owner, epoch) = (PlayerId([9; 16]), 1);
    let lie = Message::Stance(boast(Role::Following { owner, epoch }));
    world.inject(C, B, lie.encode());
    world.settle();
    world.repair();
    world.wait(4_000);
    assert_eq!(world.view(B).connection, Connection::Live);
    assert_eq!(world.seats(), [Some(A), Some(B)]);
}

#[test]
fn a_player_cannot_dodge_the_clock_by_answering_only_old_pings() {
    let mut world = World::with(2);
    world.play(&[4]);
    world.freeze(B);
    let (owner, epoch) = (world.devices[A].id, 1);
    let dodge = Message::Pong {
        number: 0,
        stance: boast(Role::Following { owner, epoch }),
        pending: None,
    };
    for _ in 0..37 {
        world.inject(B, A, dodge.encode());
        world.wait(1_000);
    }
    assert_eq!(world.last_result(), Some((Some(Mark::X), Reason::Time)));
}
