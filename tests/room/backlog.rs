//! A stored history so long that a page joins before it has read it all.

use noughts::endpoint::{Cargo, recent_rooms};
use noughts::protocol::{Piece, pack_letter};
use noughts::room::{Connection, Filing, Request};

use crate::forgery::junk;
use crate::world::{A, B, O_WINS, Who, World, X_WINS};

const GAMES: usize = 400;

impl World {
    /// Closes a page, and stores a piece for each of many later games between other people.
    fn bury_results(&mut self, who: Who) {
        self.close(who);
        let mut stored = self.tabs[who].browser.local.borrow_mut();
        let player = stored.keys().find(|it| it.contains(":player:")).unwrap();
        let prefix = format!("noughts:2:results:{}", player.split(':').nth(3).unwrap());
        for (number, record) in (100..).zip(junk(0..GAMES as u64)) {
            let mut piece = Piece::default();
            piece.add(&Filing::Added(record));
            stored.insert(format!("{prefix}:{number}"), piece.bytes().to_vec());
        }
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
        let pieces = stored.iter().filter(|(key, _)| key.contains(":results:"));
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
    world.open_until_live(B);
    world.play(O_WINS);
    world.close(A);
    assert!(world.games_known_to(B) < GAMES / 10);
    world.wait(1_500);
    assert_eq!(world.score_on(B, B), [0, 0, 2]);
}

#[test]
fn closing_meanwhile_loses_nothing() {
    let mut world = after_a_long_history();
    world.open_until_live(B);
    world.close(B);
    world.close(A);
    assert_eq!(recent_rooms(&world.tabs[B].browser)[0].score.losses, 1);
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
    world.bury_results(B);
    world.open_with(B, Cargo::Game(letter));
    while world.tabs[B].page.as_ref().unwrap().authority().is_none() {
        world.wait(1);
    }
    assert!(world.games_known_to(B) >= GAMES);
}
