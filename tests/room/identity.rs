//! A player outlives their connections, and nobody else can be them.

use noughts_authority::Refusal::{BadProof, Stranger};
use noughts_core::identity::{Address, Identity};
use noughts_core::protocol::Message;
use noughts_core::room::Connection;
use noughts_games::rules::Mark;
use noughts_transport::Dropped::Refused;

use crate::world::{A, B, C, D, World, encode};

#[test]
fn reloading_at_any_moment_keeps_the_seat_or_the_place_and_leaves_no_ghost() {
    let mut world = World::with(4);
    world.play(&[4, 0]);
    for round in 0..80 {
        world.reload(round % 4);
        let pause = world.rng.u64(..80);
        world.wait(pause);
    }
    world.wait(5_000);
    assert_eq!(world.seats(), [Some(A), Some(B)]);
    assert_eq!(world.queue(), [C, D]);
    assert_eq!(world.board(D), "O...X....");
    world.assert_everyone_agrees();
}

#[test]
fn of_two_pages_with_one_identity_the_newer_keeps_it() {
    for original in [A, B] {
        let mut world = World::with(2);
        world.play(&[4]);
        let copy = world.add_device();
        let stored = world.tabs[original].browser.local.borrow().clone();
        world.tabs[copy].browser.local.replace(stored);
        world.open(copy);
        world.wait(5_000);
        assert_eq!(world.view(original).connection, Connection::Displaced);
        assert_eq!(world.view(copy).seat, Some(Mark::BOTH[original]));
        assert_eq!(world.board(copy), "....X....");
        world.assert_everyone_agrees();
    }
}

#[test]
fn a_past_owner_cannot_replay_someones_hello() {
    let mut world = World::with(1);
    let said = world.record(|world| assert_eq!(world.join(), B));
    let stolen = said.into_iter().find_map(|sent| match sent {
        (B, A, Message::Hello(hello)) => Some(hello),
        _ => None,
    });
    let stolen = stolen.unwrap();
    world.join();
    world.close(A);
    world.wait(1_000);

    // The thief's own page stays quiet, so the stolen Hello is the first that anyone hears.
    world.hello_of(A);
    world.settle();
    for victim in [B, C] {
        let packet = encode(Message::Hello(stolen.clone()));
        assert_eq!(world.refusal_of(A, victim, packet), Refused(BadProof));
    }
    let packet = crate::authority::packet(world.move_at(B, 4), 0);
    assert_eq!(world.refusal_of(A, B, packet), Refused(Stranger));
}

#[test]
fn a_proof_holds_only_for_its_room_connection_and_session() {
    let identity = Identity::new(&[7; 32]);
    let (here, there) = (Address([1; 16]), Address([2; 16]));
    let proof = identity.prove("room", here, 1);
    assert_eq!(proof.verify("room", here, 1), Some(identity.id()));
    assert_eq!(proof.verify("room", there, 1), None);
    assert_eq!(proof.verify("other", here, 1), None);
    assert_eq!(proof.verify("room", here, u64::MAX), None);
}
