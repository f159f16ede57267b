//! A stored history so long that a page joins before it has read it all.

use noughts_core::formats::pack_letter;
use noughts_core::room::Connection;
use noughts_core::session::LinkPayload;
use noughts_core::storage::{players, rooms};
use noughts_core::table::Request;

use crate::forgery::junk;
use crate::world::{A, B, O_WINS, Who, World, X_WINS};

const GAMES: usize = 4_000;

impl World {
    /// Closes a page, and stores many games between other people.
    fn bury_results(&mut self, who: Who) {
        self.close(who);
        self.plant(who, junk(0..GAMES as u64));
    }

    /// Opens a page, and stops time at the moment that it has joined.
    fn open_until_live(&mut self, who: Who) {
        self.open(who);
        while self.view(who).connection != Connection::Live {
            self.wait(1);
        }
        assert!(self.games_known_to(who) < GAMES / 10);
    }

    fn stored_bytes(&self, who: Who) -> usize {
        let stored = self.tabs[who].browser.local.borrow();
        let pieces = stored.iter().filter(|(key, _)| key.contains(":game:"));
        pieces.map(|(_, bytes)| bytes.len()).sum()
    }
}

/// A has beaten B once, long ago, and it is B's turn as X in their second game.
fn after_a_long_history() -> World {
    let mut world = World::with(2);
    world.play(X_WINS);
    world.wait(2_000);
    world.act_on_game(A, Request::PlayAgain);
    world.bury_results(B);
    world
}

#[test]
fn a_member_joins_at_once_then_has_every_result_and_stores_none_twice() {
    let mut world = after_a_long_history();
    let before = world.stored_bytes(B);
    world.open_until_live(B);
    world.wait(1_500);
    assert_eq!(world.games_known_to(B), GAMES + 1);
    assert_eq!(world.score_on(B, B), [0, 0, 1]);
    assert_eq!(world.view(B).pair, world.view(A).pair);
    assert_eq!(world.view(B).news, []);
    assert_eq!(world.stored_bytes(B), before);
}

#[test]
fn a_game_that_ends_meanwhile_counts_with_the_rest() {
    let mut world = after_a_long_history();
    world.tabs[B].archive_lag = 300;
    world.open_until_live(B);
    world.play(O_WINS);
    world.close(A);
    assert!(world.games_known_to(B) < GAMES / 10);
    world.tabs[B].archive_lag = 2;
    world.wait(1_500);
    assert_eq!(world.score_on(B, B), [0, 0, 2]);
}

#[test]
fn a_game_that_was_won_is_not_played_on_before_the_win_has_been_read() {
    let mut world = World::with(2);
    world.play(&O_WINS[..5]);
    let before_the_win = world.board(B);
    world.crash(A);
    world.wait(2_000);
    world.click(B, O_WINS[5]);
    world.act_on_game(B, Request::PlayAgain);
    world.click(B, 4);
    world.leave(B);
    world.wait(1_000);
    world.close(B);
    world.open_until_live(A);
    world.tabs[B].archive_lag = 900;
    world.open_until_live(B);
    for _ in 0..20 {
        assert!(!(world.view(B).can.play && world.board(B) == before_the_win));
        world.wait(100);
    }
    assert_eq!(world.score_on(A, B)[0], 1);
}

#[test]
fn closing_meanwhile_loses_nothing() {
    let mut world = after_a_long_history();
    world.open_until_live(B);
    world.close(B);
    world.close(A);
    assert_eq!(
        rooms::recent(&world.tabs[B].browser.store(), 10)[0]
            .score
            .losses,
        1
    );
    world.open(B);
    world.wait(5_000);
    assert_eq!(world.games_known_to(B), GAMES + 1);
}

#[test]
fn a_letter_is_judged_against_every_result() {
    let mut world = World::with(2);
    world.close(B);
    world.wait(1_000);
    world.click(A, 0);
    let letter = pack_letter(&world.view(A).letter.unwrap());
    world.open(B);
    world.wait(1_000);
    world.play(&X_WINS[1..]);
    world.close(A);
    world.bury_results(B);
    // Only among its results is there any sign of that game, or of the room.
    let mut saved = players::in_room(&world.tabs[B].browser.store(), &world.room).remove(0);
    (saved.last_seen, saved.memory.own_game) = (None, None);
    players::save(&world.tabs[B].browser.store(), &mut saved);
    world.open_with(B, LinkPayload::Game(letter));
    world.wait(2_000);
    assert_eq!(world.games_known_to(B), GAMES + 1);
    assert_eq!(world.board(B), ".........");
}
