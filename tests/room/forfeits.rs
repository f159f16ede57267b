//! Who can end a game other than on the board, and who cannot undo that.

use noughts_core::identity::RoomName;
use noughts_core::protocol::Message;
use noughts_core::results::{Backing, Forfeit, Reason, Record, TermsVersion};
use noughts_core::table::{Refusal, Request};
use noughts_games::rules::{Board, Mark};

use crate::authority::{packet, rule};
use crate::forgery::play;
use crate::world::{A, B, C, D, ROOM, Who, World, X_WINS};

/// Every forfeit of `loser`'s that someone with no seat can put together.
fn made_up_by(world: &World, bystander: Who, game: &Record, loser: Mark) -> Vec<Record> {
    let (signer, reason) = (world.signer(bystander), Reason::Left);
    let with = |backing| Record {
        forfeit: Some(Forfeit {
            loser,
            reason,
            backing,
        }),
        ..game.clone()
    };
    let winner = world.signer(if loser == Mark::X { B } else { A });
    let warrants = [
        game.warrant(&signer, world.tabs[bystander].id),
        // As anyone can read in a forfeit that the real owner declared.
        game.warrant(&winner, world.tabs[A].id),
        game.signatures.unwrap()[loser.other() as usize].unwrap(),
    ];
    let mut relabelled = with(Backing::Bare);
    relabelled.terms.version = TermsVersion::First;
    let ruled = warrants.map(|it| game.declared(&signer, loser, reason, Some(it)).unwrap());
    [
        vec![
            with(Backing::Bare),
            with(Backing::Claimed(warrants[2])),
            relabelled,
        ],
        ruled.into(),
    ]
    .concat()
}

#[test]
fn a_bystander_cannot_declare_a_forfeit_even_against_someone_who_was_away() {
    let mut world = World::with(3);
    world.play(&X_WINS[..3]);
    world.close(B);
    world.settle();
    for slander in made_up_by(&world, C, &world.game(C), Mark::O) {
        assert!(!slander.is_genuine(ROOM, &[]));
        world.inject(C, A, packet(Request::Game(Box::new(slander)), 0));
        world.wait(500);
        assert_eq!((world.last_result(), world.score(A)), (None, [0; 3]));
    }
}

#[test]
fn nor_cancel_one_by_declaring_the_opposite() {
    let mut world = World::with(3);
    world.play(&X_WINS[..3]);
    let game = world.game(C);
    world.wait(31_000);
    world.act_on_game(A, Request::PlayAgain);
    // A new owner has seen nothing that it could hold against them.
    world.reload(A);
    world.wait(2_000);
    world.scorekeeper.is_asleep = true;
    let slanders = made_up_by(&world, C, &game, Mark::X);
    world.close(C);
    world.plant(C, slanders);
    world.open(C);
    world.wait(5_000);
    assert_eq!(
        [A, B].map(|screen| world.score_on(screen, A)),
        [[1, 0, 0]; 2]
    );
}

#[test]
fn an_owner_with_no_seat_rules_on_the_winners_warrant_and_a_newcomer_believes_it() {
    let mut world = World::with(3);
    world.act(A, Request::Watch);
    world.wait(100);
    world.play(&[4, 0, 8]);
    let winner = world.seats()[0].unwrap();
    world.wait(31_000);
    assert!(matches!(
        world.game(B).forfeit.unwrap().backing,
        Backing::Ruled(_)
    ));
    world.act_on_game(B, Request::PlayAgain);
    world.close(A);
    world.wait(1_000);
    world.join();
    world.wait(2_000);
    assert_eq!(world.score_on(D, winner), [1, 0, 0]);
}

#[test]
fn a_warrant_for_another_owner_is_refused() {
    let mut world = World::with(3);
    world.act_on_game(A, Request::Reset);
    world.freeze(B);
    world.act_on_game(A, Request::Reset);
    let game = world.game(A);
    let warrant = Request::Warrant(
        game.terms.id,
        game.warrant(&world.signer(B), world.tabs[C].id),
    );
    let packet = crate::world::encode(Message::Request(warrant.numbered(0)));
    assert_eq!(world.refusal_of(B, A, packet), rule(Refusal::Forged));
}

/// X could win with cell 2. This is the game in which they did.
fn missed_win(world: &mut World) -> Record {
    world.play(&X_WINS[..4]);
    world.signed_move(A, 2)
}

fn come_back_with(world: &mut World, record: Record) {
    world.scorekeeper.is_asleep = true;
    world.plant_result(A, record);
    world.wait(5_000);
}

#[test]
fn someone_who_resigns_cannot_go_back_and_sign_a_win() {
    for later_moves in [&[][..], &[8], &[8, 7]] {
        let mut world = World::with(3);
        let win = missed_win(&mut world);
        world.play(later_moves);
        world.leave(A);
        world.wait(1_000);
        come_back_with(&mut world, win);
        assert_eq!(
            [B, C].map(|screen| world.score_on(screen, B)),
            [[1, 0, 0]; 2],
            "{later_moves:?}"
        );
    }
}

#[test]
fn nor_can_someone_who_ran_out_of_time_later_or_who_is_still_playing() {
    for (waits, score) in [(31_000, [1, 0, 0]), (0, [0; 3])] {
        let mut world = World::with(3);
        let win = missed_win(&mut world);
        world.play(&[8, 7]);
        world.wait(waits);
        come_back_with(&mut world, win);
        assert_eq!([B, C].map(|screen| world.score_on(screen, B)), [score; 2]);
        assert_eq!(world.board(B), "XX.OO..OX");
    }
}

#[test]
fn a_bare_forfeit_still_counts_under_the_first_terms() {
    let mut world = World::with(2);
    let signers = [A, B].map(|who| world.signer(who));
    let mut game = Record {
        board: Board::default(),
        ..world.game(A)
    };
    (game.terms.version, game.terms.id.0) = (TermsVersion::First, 7);
    let mut game = play(game, signers.each_ref(), &X_WINS[..3]);
    game.forfeit = Some(Forfeit {
        loser: Mark::O,
        reason: Reason::Time,
        backing: Backing::Bare,
    });
    come_back_with(&mut world, game);
    assert_eq!(world.score_on(B, B), [0, 0, 1]);
}

#[test]
fn but_a_room_with_one_of_todays_names_has_no_game_under_them() {
    let (world, room) = (World::with(2), RoomName::generated([7; 16]));
    let mut game = world.game(A);
    game.signatures = Some([None; 2]);
    assert!(game.is_genuine(room.as_str(), &[]));
    game.terms.version = TermsVersion::First;
    assert!(game.is_genuine(ROOM, &[]) && !game.is_genuine(room.as_str(), &[]));
}
