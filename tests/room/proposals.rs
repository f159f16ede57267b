//! Resigning, agreeing a draw and taking a move back.

use noughts::screen::Intent;
use noughts_core::protocol::Message;
use noughts_core::results::{Motion, Proposal, Reason};
use noughts_core::room::Stage;
use noughts_core::table::{Offer, Request, TurnLimit};
use noughts_games::rules::Mark;

use crate::world::{A, B, C, World, X_WINS, encode};

const DRAW: Intent = Intent::Propose(Motion::Draw);
const TAKE_BACK: Intent = Intent::Propose(Motion::TakeBack);

/// Three moves in, so it is B's turn. C watches.
fn under_way() -> World {
    let mut world = World::with(3);
    world.play(&X_WINS[..3]);
    world
}

#[test]
fn anyone_can_resign_a_game_that_has_begun() {
    let mut world = World::with(2);
    assert!(!world.view(B).can.resign);
    world.play(&[4]);
    world.act_on_game(B, Request::Resign);
    assert_eq!(world.last_result(), Some((Some(Mark::X), Reason::Resigned)));
}

#[test]
fn a_draw_is_offered_seen_by_all_and_accepted_only_by_the_other_player() {
    for (asker, other) in [(A, B), (B, A)] {
        let mut world = under_way();
        world.press(asker, DRAW);
        assert_eq!(world.note(asker), format!("You offered P{other} a draw."));
        assert_eq!(world.note(C), format!("P{asker} offers a draw."));
        assert_eq!(world.actions(other), ["Decline", "Accept"]);
        _ = [asker, C].map(|who| world.press(who, Intent::Accept));
        assert_eq!(world.last_result(), None);
        world.reload(other);
        world.wait(2_000);
        world.press(other, Intent::Accept);
        assert_eq!(world.last_result(), Some((None, Reason::Agreed)));
        assert_eq!(
            (world.score_on(C, A), world.note(A).as_str()),
            ([0, 1, 0], "The draw was agreed.")
        );
    }
}

#[test]
fn there_is_one_offer_a_turn_and_a_move_declines_it() {
    let mut world = under_way();
    world.press(A, DRAW);
    world.press(B, Intent::Decline);
    assert!(world.note(A).starts_with("P1 declined the draw."));
    _ = [DRAW, TAKE_BACK].map(|it| world.press(A, it));
    assert!(world.view(B).proposal.is_none() && !world.view(A).can.offer_draw);
    world.click(B, 8);
    // Made on one's own turn, it outlasts one's own move.
    world.press(A, DRAW);
    world.click(A, 5);
    assert!(world.view(B).can.answer);
    world.click(B, 2);
    assert!(world.note(A).starts_with("P1 declined the draw."));
    world.press(B, Intent::Accept);
    assert_eq!((world.view(B).proposal, world.last_result()), (None, None));
}

#[test]
fn a_take_back_undoes_the_askers_move_and_any_reply_and_the_game_counts_once() {
    for (asker, other, board) in [(A, B, "X..O....."), (B, A, "X........")] {
        let mut world = under_way();
        world.press(asker, TAKE_BACK);
        assert_eq!(
            world.note(other),
            format!("P{asker} asks to take their last move back.")
        );
        world.press(other, Intent::Accept);
        world.assert_everyone_agrees();
        assert_eq!(
            (world.board(C).as_str(), world.view(asker).can.play),
            (board, true)
        );
        assert!(
            world.note(asker).starts_with("Your move was taken back."),
            "{}",
            world.note(asker)
        );
        assert!(world.actions(other).is_empty() && !world.view(A).can.change_settings);
        world.play(&X_WINS[world.view(A).board.ply().into()..]);
        assert_eq!(world.score_on(C, A), [1, 0, 0]);
        world.act_on_game(A, Request::PlayAgain);
        assert!(!world.view(A).can.resume && !world.view(B).can.resume);
    }
}

#[test]
fn neither_a_take_back_nor_a_reset_that_is_put_back_gives_time_back() {
    let mut world = World::with(2);
    world.act(A, Request::TurnLimit(TurnLimit::Minutes3));
    world.play(&[4, 0]);
    world.wait(60_000);
    world.click(A, 8);
    world.press(A, TAKE_BACK);
    world.press(B, Intent::Accept);
    assert_eq!(
        (world.seconds_left(A), world.view(A).clock.unwrap().other),
        (124, Some(182))
    );
    world.act_on_game(A, Request::Reset);
    world.act_on_game(B, Request::PutBack);
    assert_eq!(world.seconds_left(A), 124);
}

#[test]
fn both_work_by_link() {
    let mut world = World::with(2);
    world.play(&X_WINS[..2]);
    world.close(B);
    world.click(A, 8);
    world.press(A, TAKE_BACK);
    let request = world.post(A, Intent::SendMove);
    world.open_sent(B, &request);
    world.press(B, Intent::Accept);
    let consent = world.post(B, Intent::SendMove);
    world.open_sent(A, &consent);
    assert_eq!(world.board(A), "X..O.....");
    world.click(A, 1);
    world.press(A, DRAW);
    let offer = world.post(A, Intent::SendMove);
    world.open_sent(B, &offer);
    world.press(B, Intent::Accept);
    let result = world.post(B, Intent::SendMove);
    for link in [&result, &consent] {
        world.open_sent(A, link);
        assert_eq!(
            (world.board(A).as_str(), world.score_on(A, A)),
            ("XX.O.....", [0, 1, 0])
        );
        world.close(A);
    }
    world.open_sent(B, &request);
    assert!(matches!(world.view(B).stage, Stage::Over { .. }) && !world.view(B).can.answer);
}

#[test]
fn a_refusal_goes_by_link_too() {
    let mut world = under_way();
    world.close(A);
    world.press(B, DRAW);
    let offer = world.post(B, Intent::SendMove);
    world.open_sent(A, &offer);
    world.press(A, Intent::Decline);
    let refusal = world.post(A, Intent::SendMove);
    world.open_sent(B, &refusal);
    assert!(
        world.note(B).starts_with("P0 declined the draw."),
        "{}",
        world.note(B)
    );
}

#[test]
fn a_take_back_that_crosses_with_the_end_of_its_game_is_not_played_as_well() {
    let mut world = World::with(2);
    world.play(&X_WINS[..3]);
    world.close(B);
    world.press(A, TAKE_BACK);
    let request = world.press(A, Intent::SendMove).unwrap();
    world.act_on_game(A, Request::Resign);
    let result = world.post(A, Intent::SendMove);
    world.open_sent(B, &request);
    world.press(B, Intent::Accept);
    let consent = world.post(B, Intent::SendMove);
    for (who, link) in [(A, consent), (B, result)] {
        world.open_sent(who, &link);
        let view = world.view(who);
        assert!(!view.has_begun || matches!(view.stage, Stage::Over { .. }));
        assert_eq!(world.score_on(who, A), [0, 0, 1]);
        world.close(who);
    }
}

#[test]
fn neither_a_player_nor_the_owner_can_give_the_others_consent() {
    for motion in [Motion::Draw, Motion::TakeBack] {
        for (liar, victim) in [(A, B), (B, A)] {
            let mut world = under_way();
            let (game, signer) = (world.game(liar), world.signer(liar));
            let forged = Proposal::sign(&game, &signer, Mark::BOTH[victim], motion).unwrap();
            let outcome = forged.accepted(&game, &signer).unwrap();
            let mut alone = game.sequel(1, game.terms.players);
            alone.sign(&signer, Mark::BOTH[liar]);
            if liar == world.owner() {
                for lie in [0, 1] {
                    let mut state = world.node(liar).replica().whole();
                    let table = state.table.as_mut().unwrap();
                    match lie {
                        0 => table.talks.open = Some(Box::new(forged)),
                        _ => table.game = Some(outcome.clone()),
                    }
                    let mut version = world.version(liar);
                    version.seq += 1;
                    world.refusal_of(liar, victim, encode(Message::State(version, state)));
                }
                continue;
            }
            let offer = Offer::of(world.state(liar), world.tabs[liar].id).unwrap();
            let resume = |game| {
                Request::Resume(Box::new(Offer {
                    game,
                    round: 9,
                    ..offer.clone()
                }))
            };
            for request in [
                Request::Propose(game.terms.id, Box::new(forged)),
                Request::Game(Box::new(outcome.clone())),
                resume(outcome.clone()),
                resume(alone),
            ] {
                world.refusal_of(liar, victim, encode(Message::Request(request.numbered(0))));
                world.wait(1_000);
            }
        }
    }
}

#[test]
fn an_owner_who_lays_out_an_earlier_position_gets_no_signature_and_no_result() {
    let mut world = under_way();
    world.scorekeeper.is_asleep = true;
    let (game, signer) = (world.game(A), world.signer(A));
    let mut won = game.sequel(2, game.terms.players);
    won.board =
        noughts_games::rules::Board::replay(game.terms.kind, &[0, 3, 1, 4].map(crate::world::cell))
            .unwrap();
    won.terms.opening.moves = 4;
    won.board = won.board.play(crate::world::cell(2)).unwrap();
    won.sign(&signer, Mark::X);
    let (mut state, mut version) = (world.node(A).replica().whole(), world.version(A));
    state.table.as_mut().unwrap().game = Some(won);
    version.seq += 1;
    world.inject(A, B, encode(Message::State(version, state)));
    world.wait(50);
    let room = world.node(B).replica().room();
    assert!(world.game(B).is_over(), "the owner's word is shown");
    assert!(
        room.memory()
            .own_game
            .iter()
            .all(|it| !it.game.is_over() || !it.game.is_agreed())
    );
    assert_eq!(world.score_on(B, A), [0; 3]);
}

#[test]
fn in_a_tournament_both_are_told_that_a_draw_was_declined() {
    for by_moving in [false, true] {
        let mut world = World::class(1, 2);
        world.start_round();
        let [x, o] = world.table_of(B);
        world.play_at([x, o], &X_WINS[..3]);
        world.press(x, DRAW);
        match by_moving {
            true => world.click(o, X_WINS[3]),
            false => _ = world.press(o, Intent::Decline),
        }
        let name = world.entry(x, o).unwrap().name.shown();
        assert!(
            world
                .note(x)
                .contains(&format!("{name} declined the draw.")),
            "{}",
            world.note(x)
        );
        assert!(world.note(o).contains("You declined the draw."));
    }
}

#[test]
fn a_resignation_ends_the_news_of_its_game_and_is_not_called_a_move() {
    let mut world = under_way();
    world.press(A, TAKE_BACK);
    world.press(B, Intent::Accept);
    world.act_on_game(A, Request::Resign);
    assert_eq!(world.note(A), "You resigned.");

    let mut world = World::with(2);
    world.play(&X_WINS[..2]);
    world.close(B);
    world.click(A, X_WINS[2]);
    world.act_on_game(A, Request::Resign);
    assert_eq!(world.note(A), "You resigned. P1 has not seen the result.");
}

#[test]
fn a_game_that_ended_after_a_take_back_is_not_offered_again_from_before_it() {
    let mut world = World::with(2);
    world.play(&X_WINS[..3]);
    world.press(A, TAKE_BACK);
    world.close(A);
    world.press(B, Intent::Accept);
    world.wait(40_000);
    world.act_on_game(B, Request::ClaimWin);
    world.wait(2_000);
    world.act_on_game(B, Request::PlayAgain);
    world.open(A);
    world.wait(3_000);
    assert_eq!(world.score(A), [0, 0, 1]);
    assert!(!world.view(A).can.resume && !world.note(A).contains("put aside"));
}

#[test]
fn a_take_back_does_not_change_who_has_sat_longer() {
    let mut world = World::with(3);
    world.act(A, Request::WinnerStays(true));
    world.play(X_WINS);
    world.wait(6_000);
    assert_eq!(world.seats(), [Some(C), Some(A)]);
    world.play(&[4]);
    world.press(C, TAKE_BACK);
    world.press(A, Intent::Accept);
    world.play(crate::world::DRAW);
    world.wait(6_000);
    assert_eq!(world.queue(), [A]);
}

#[test]
fn a_game_that_ended_after_two_take_backs_is_not_offered_again_either() {
    let mut world = World::with(2);
    world.play(&X_WINS[..3]);
    let phone = world.hand_over(A);
    for _ in 0..2 {
        world.press(phone, TAKE_BACK);
        world.press(B, Intent::Accept);
        world.click(phone, X_WINS[2]);
        world.click(B, X_WINS[3]);
    }
    world.click(phone, X_WINS[4]);
    world.wait(2_000);
    world.act_on_game(B, Request::PlayAgain);
    world.press(A, Intent::Rejoin);
    world.wait(5_000);
    assert_eq!(world.score(A), [1, 0, 0]);
    assert!(!world.view(A).can.resume && !world.note(A).contains("put aside"));
}
