//! Arbitrary and mutated bytes, from a peer and from storage.

use base64::prelude::*;
use fastrand::Rng;
use noughts_core::protocol::{VERSION, decode};
use noughts_core::session::Input;
use noughts_core::table::{Request, TurnLimit};
use sha2::{Digest, Sha512};

use crate::world::{A, B, C, World, encode};

fn mutate(rng: &mut Rng, original: &[u8]) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..rng.usize(..4) {
        let at = rng.usize(..=bytes.len());
        match (rng.u32(..6), bytes.get_mut(at)) {
            (0, Some(byte)) => *byte ^= 1 << rng.u32(..8),
            (1, Some(byte)) => *byte = rng.u8(..),
            // The largest number there is, where a counter or a time may have been.
            (2, Some(_)) => drop(bytes.splice(at..=at, [0xff, 0xff, 0xff, 0xff, 0x0f])),
            (3, _) => bytes.truncate(at),
            (4, _) => bytes.insert(at, rng.u8(..)),
            _ => bytes = [vec![VERSION], (0..at).map(|_| rng.u8(..12)).collect()].concat(),
        }
    }
    bytes
}

/// A room in mid-game, and the packets that got it there.
fn busy_room() -> (World, Vec<Vec<u8>>) {
    let mut world = World::with(2);
    let said = world.record(|world| {
        world.join();
        world.act(B, Request::TurnLimit(TurnLimit::None));
        world.act_on_game(B, Request::Reset);
        world.reload(C);
        world.wait(1_000);
        world.play(&[4, 0, 8]);
    });
    let packets = said.iter().map(|(.., message)| encode(message.clone()));
    (world, packets.collect())
}

#[test]
fn whatever_decodes_encodes_to_the_same_message() {
    let (mut world, packets) = busy_room();
    let mut decoded = 0;
    for _ in 0..100_000 {
        let original = world.rng.choice(&packets).unwrap();
        if let Ok(message) = decode(&mutate(&mut world.rng, original)) {
            assert_eq!(decode(&encode(message.clone())), Ok(message));
            decoded += 1;
        }
    }
    assert!((20_000..80_000).contains(&decoded), "{decoded} decoded");
}

#[test]
fn a_spectators_mangled_packets_change_nothing_but_the_spectator() {
    let mut refused = 0;
    for seed in 0..40 {
        let (mut world, packets) = busy_room();
        world.rng.seed(seed);
        // The spectator's own page would only argue with the packets sent in its name.
        world.freeze(C);
        for _ in 0..300 {
            let victim = world.rng.choice([A, B]).unwrap();
            let original = world.rng.choice(&packets).unwrap();
            let packet = mutate(&mut world.rng, original);
            // Lets any timer fire first, so that what follows is the packet's doing.
            world.feed(victim, Input::Tick);
            let before = world.state(victim).clone();
            let refusals = world.tabs[victim].dropped.len();
            let input = world.network.packet_from(C, packet.clone());
            world.feed(victim, input);
            if world.tabs[victim].dropped.len() > refusals {
                assert_eq!(*world.state(victim), before, "seed {seed}: {packet:?}");
                refused += 1;
            }
            world.wait(100);
            assert_eq!(world.owner(), A, "seed {seed}: {packet:?}");
            assert_eq!(world.seats(), [Some(A), Some(B)]);
            assert_eq!(world.board(B), "O...X...X");
        }
    }
    assert!(refused > 5_000, "only {refused} were refused");
}

/// An owner and a browser's storage are trusted with the whole state, but not with a panic.
#[test]
fn a_page_runs_on_any_state_that_decodes() {
    let (mut world, _) = busy_room();
    let stored = world.tabs[B].browser.local.borrow().clone();
    let mut resumed = 0;
    for seed in 0..4_000 {
        let mut damaged = stored.clone();
        let rng = world.rng.fork();
        // Alike in both copies, and under a checksum that fits, or it would only be set aside.
        for (_, text) in damaged
            .iter_mut()
            .filter(|it| it.0.starts_with("noughts:3:"))
        {
            let bytes = BASE64_STANDARD_NO_PAD.decode(&text).unwrap();
            let bytes = mutate(&mut rng.clone(), &bytes[..bytes.len() - 8]);
            *text = BASE64_STANDARD_NO_PAD.encode([&bytes, &Sha512::digest(&bytes)[..8]].concat());
        }
        let mut alone = World::new(seed);
        // What it shows was never played here.
        alone.scorekeeper.is_asleep = true;
        alone.add_device();
        alone.tabs[A].browser.local.replace(damaged);
        alone.open(A);
        for second in 1..40 {
            let game = alone.view(A).game;
            match second % 4 {
                0 => alone.tap_cell(A, world.rng.u8(..9)),
                1 => alone.tap(A, Request::ClaimWin(game)),
                2 => alone.tap(A, Request::PlayAgain(game)),
                _ => alone.tap(A, Request::WinnerStays(true)),
            }
            alone.wait(1_000);
        }
        assert!(alone.view(A).is_owner && alone.state(A).is_valid());
        resumed += u32::from(alone.state(A).roster.members.len() == 3);
    }
    assert!(resumed > 1_000, "only {resumed} kept their state");
}
