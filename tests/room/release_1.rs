//! Rooms that release 1 stored.

use base64::prelude::*;
use noughts_core::room::Connection;
use noughts_core::storage::players;
use noughts_core::table::{Member, Request, State};

use crate::world::{A, B, C, World, X_WINS};

impl World {
    /// Closes a page, and leaves in its browser what release 1 would have: this state unsigned,
    /// with the results as totals.
    fn store_as_release_1(&mut self, who: usize) {
        let (version, room) = (self.version(who), self.node(who).replica().room());
        let (State { roster, table }, clocks) = (room.state().clone(), *room.clocks());
        let member = |it: &Member| {
            let away = it.away.map(|away| (0_u32, away.said_goodbye));
            (
                it.id,
                it.name.clone(),
                it.place,
                room.score(it.id),
                away,
                it.granted,
            )
        };
        let members: Vec<_> = roster.members.iter().map(member).collect();
        let finished = room.results().decided().count() as u32;
        // It is paired, and has no forfeit, no grace used and no reset.
        let game = (
            table.id(),
            table.board().unwrap(),
            true,
            false,
            clocks.turn_left,
            false,
            0_u8,
            false,
        );
        let settings = (roster.settings.winner_stays, roster.settings.turn_limit);
        let totals = (
            &table.last,
            finished,
            table.round,
            [0_u32; 3],
            roster.tickets,
        );
        let state = (
            version.epoch,
            version.seq,
            roster.owner,
            members,
            game,
            settings,
            totals,
        );
        let state = postcard::to_allocvec(&state).unwrap();
        self.close(who);

        let browser = &self.tabs[who].browser;
        let it = players::in_room(&browser.store(), &self.room)
            .remove(0)
            .player;
        let player = (it.secret, it.session, it.name, it.saved_at, it.in_use);
        // The version, the player, no moves, and a state that is there.
        let record = [
            &[1][..],
            &postcard::to_allocvec(&player).unwrap(),
            &[0, 1],
            &state,
        ]
        .concat();
        let key = format!("noughts:player:tag:{}", self.room);
        browser
            .local
            .replace([(key, BASE64_STANDARD.encode(record))].into());
    }
}

/// A leads 1–0, and the rematch has had two moves.
fn stored_match() -> World {
    let mut world = World::with(2);
    world.play(X_WINS);
    world.act_on_game(A, Request::PlayAgain);
    world.play(&[4, 0]);
    world.store_as_release_1(A);
    world.store_as_release_1(B);
    world.wait(3_600_000);
    world
}

#[test]
fn a_stored_match_opens_whole_whoever_is_back_first_and_each_game_counts_once() {
    for order in [&[A, B][..], &[B, A], &[C, A, B], &[C, B, A]] {
        let mut world = stored_match();
        world.add_device();
        for &who in order {
            world.open(who);
            world.wait(2_000);
        }
        assert_eq!(
            (world.board(A).as_str(), world.score(A)),
            ("O...X....", [1, 0, 0]),
            "{order:?}"
        );
        assert!(world.view(A).is_unsigned);
        world.play(&[3, 1, 5]);
        world.act_on_game(A, Request::PlayAgain);
        assert!(!world.view(A).is_unsigned);
        world.play(X_WINS);
        world.reload(A);
        world.wait(1_000);
        assert_eq!([A, B].map(|who| world.score(who)), [[2, 0, 1], [1, 0, 2]]);
        world.assert_everyone_agrees();
    }
}

#[test]
fn what_release_1_stored_is_left_as_it_was() {
    let mut world = stored_match();
    let before = world.tabs[A].browser.local.borrow().clone();
    world.open(A);
    world.wait(1_000);
    let after = world.tabs[A].browser.local.borrow();
    assert!(after.len() > before.len() && before.iter().all(|(key, it)| after[key] == *it));
}

#[test]
fn a_sleeper_who_wakes_to_an_older_unsigned_game_of_theirs_carries_on() {
    let mut world = World::with(3);
    world.play(&X_WINS[..2]);
    world.store_as_release_1(C);
    world.play(&X_WINS[2..]);
    world.act_on_game(A, Request::PlayAgain);
    world.play(&[4]);
    world.freeze(B);
    world.close(A);
    world.wait(60_000);
    world.open(C);
    world.wait(6_000);
    world.add_device();
    world.open(3);
    world.wait(1_000);
    world.thaw(B);
    world.wait(5_000);
    assert_eq!(
        (world.owner(), world.view(B).connection),
        (C, Connection::Live)
    );
    assert_eq!(world.score(A), [1, 0, 0]);
}
