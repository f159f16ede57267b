//! The owner's word keeps a false forfeit out, and must cost nobody a move or a true result.

use noughts_core::results::Reason;
use noughts_core::table::Request;
use noughts_games::rules::Mark;

use crate::world::{A, B, C, World, X_WINS};

#[test]
fn a_move_that_only_a_false_forfeit_holds_is_kept() {
    let mut world = World::with(3);
    world.play(&X_WINS[..3]);
    let moves = world.signed_move(B, X_WINS[3]);
    let slander = world.claimed(&moves, Mark::X, Reason::Time);
    world.act_on_game(A, Request::Reset);
    world.plant_result(C, slander);
    world.wait(3_000);
    for who in [A, B, C] {
        let results = world.node(who).replica().room().results();
        assert_eq!(results.copies(&moves.terms), std::slice::from_ref(&moves));
    }
}

#[test]
fn a_true_forfeit_that_outruns_the_owners_word_on_it_still_counts() {
    let mut world = World::with(3);
    world.play(&X_WINS[..3]);
    world.wait(29_000);
    world.misses_states = Some(C);
    world.wait(1_500);
    assert_eq!(world.last_result(), Some((Some(Mark::X), Reason::Time)));
    // The state that follows no longer has the game in it.
    world.act_on_game(A, Request::PlayAgain);
    world.wait(2_000);
    assert_eq!(world.score_on(C, A), [0; 3]);

    world.misses_states = None;
    world.wait(3_000);
    assert_eq!(world.score_on(C, A), [1, 0, 0]);
}
