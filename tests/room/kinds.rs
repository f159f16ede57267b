//! Choosing the game, and what the other games change in a room.

use noughts_authority::Refusal::Rule;
use noughts_core::protocol::DecodeError::Malformed;
use noughts_core::results::Reason;
use noughts_core::table::{News, Refusal, Request};
use noughts_games::rules::{Board, IllegalMove, Kind, Mark};
use noughts_transport::Dropped::{Refused, Undecodable};

use crate::authority::packet;
use crate::world::{A, AFTER_A_CRASH, B, C, World, X_WINS};

const FIVE_WIN: &[u8] = &[0, 15, 1, 16, 2, 17, 3, 18, 4];

fn playing(kind: Kind, people: usize) -> World {
    let mut world = World::with(people);
    world.act(B, Request::Kind(kind));
    world
}

#[test]
fn a_player_chooses_the_game_and_everyone_is_told() {
    let world = playing(Kind::Ultimate, 3);
    for who in [A, B, C] {
        assert_eq!(world.view(who).board.kind(), Kind::Ultimate);
        assert_eq!(
            world.view(who).news,
            [News::Chose(world.named(B), Kind::Ultimate)]
        );
    }
}

#[test]
fn the_game_cannot_be_changed_by_a_watcher_or_while_one_is_under_way() {
    let mut world = World::with(3);
    let choice = || packet(Request::Kind(Kind::Five), 9);
    assert_eq!(
        world.refusal_of(C, A, choice()),
        Refused(Rule(Refusal::NotAPlayer))
    );
    world.play(&[4]);
    assert_eq!(
        world.refusal_of(B, A, choice()),
        Refused(Rule(Refusal::NotNow))
    );
}

#[test]
fn choosing_after_a_game_starts_the_next_and_scores_add_up_across_games() {
    let mut world = World::with(2);
    world.play(X_WINS);
    world.act(A, Request::Kind(Kind::Five));
    assert_eq!(world.seats(), [Some(B), Some(A)]);
    world.play(FIVE_WIN);
    assert_eq!(world.last_result(), Some((Some(Mark::X), Reason::Line)));
    assert_eq!(world.score(A), [1, 0, 1]);
}

#[test]
fn a_game_that_everyone_closed_comes_back_as_its_own_kind_past_a_stranger() {
    let mut world = playing(Kind::Ultimate, 2);
    world.play(&[40, 30, 0]);
    [A, B].into_iter().for_each(|who| world.crash(who));
    world.wait(60_000);
    world.join();
    world.wait(1_000);
    world.open(B);
    world.wait(AFTER_A_CRASH + 500);
    let view = world.view(C);
    assert_eq!((view.board.ply(), view.settings.kind), (3, Kind::Ultimate));
}

#[test]
fn a_move_in_the_wrong_small_board_is_refused_however_it_is_sent() {
    let mut world = playing(Kind::Ultimate, 2);
    world.play(&[40]);
    world.click(B, 0);
    assert_eq!(world.view(A).board.ply(), 1);
    let unsigned = packet(world.move_at(B, 0), 0);
    let refusal = Refusal::Illegal(IllegalMove::NotHere);
    assert_eq!(world.refusal_of(B, A, unsigned), Refused(Rule(refusal)));

    // Legal at Five in a row, and signed, but the terms say Ultimate.
    let mut game = world.game(B);
    game.board = Board::replay(Kind::Five, &[40, 0].map(crate::world::cell)).unwrap();
    game.sign(&world.signer(B), Mark::O);
    let signed = packet(Request::Game(Box::new(game)), 0);
    assert_eq!(world.refusal_of(B, A, signed), Undecodable(Malformed));
}

#[test]
fn an_unknown_kind_of_game_is_refused() {
    let mut world = World::with(2);
    let mut choice = packet(Request::Kind(Kind::Vanishing), 9);
    *choice.last_mut().unwrap() += 1;
    assert_eq!(world.refusal_of(B, A, choice), Undecodable(Malformed));

    world.play(&[4]);
    let mut record = world.move_packet(B, 0);
    let key = world.game(B).terms.players[0].0;
    let kind = record.windows(32).position(|it| it == key).unwrap() - 1;
    record[kind] = Kind::ALL.len() as u8;
    assert_eq!(world.refusal_of(B, A, record), Undecodable(Malformed));
}

#[test]
fn signatures_for_one_kind_of_game_do_not_pass_for_another() {
    let mut world = playing(Kind::Vanishing, 2);
    world.play(&[4, 0]);
    let mut game = world.game(A);
    assert!(game.is_genuine(crate::world::ROOM, &[]));
    game.terms.kind = Kind::Classic;
    assert!(!game.is_genuine(crate::world::ROOM, &[]));
}
