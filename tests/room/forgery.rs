//! Records that their players did not sign, and history without end.

use noughts_authority::Proof;
use noughts_authority::Refusal::BadProof;
use noughts_authority::{Hello, Version};
use noughts_core::identity::{Address, Identity, Key, Signature};
use noughts_core::protocol::{DecodeError, Message, Packet};
use noughts_core::results::{
    Backing, Forfeit, GameId, GameResult, Ledger, Reason, Record, Score, Signer, Terms,
};
use noughts_core::room::{Coverage, Exchange, Limits};
use noughts_core::session::Dropped;
use noughts_core::table::{Event, News, Offer, Refusal, Request, Settings, Undo};
use noughts_games::rules::{Board, Kind, Mark};
use noughts_transport::Dropped::{Refused, Undecodable};

use crate::authority::{packet, rule};
use crate::world::{A, B, C, DRAW, ROOM, World, X_WINS, cell, encode};

/// The point of order one, for which `R = key, s = 0` passes a lax check of any statement.
const WEAK: [u8; 32] = {
    let mut key = [0; 32];
    key[0] = 1;
    key
};

pub fn play(mut game: Record, signers: [&Signer; 2], moves: &[u8]) -> Record {
    for &index in moves {
        let mark = game.board.turn();
        game.board = game.board.play(cell(index)).unwrap();
        game.sign(signers[mark as usize], mark);
    }
    game
}

pub fn new_game(id: u64, players: [Key; 2]) -> Record {
    let terms = Terms::new(GameId(id), 1, Kind::Classic, players);
    Record::dealt(terms, Board::default())
}

/// Each would give the win to X, who makes them, in a game that stands at `X_WINS[..3]`.
fn forgeries(world: &World) -> Vec<(&'static str, Record)> {
    let (game, x, o) = (world.game(A), world.signer(A), world.signer(B));
    let elsewhere = Signer {
        identity: o.identity.clone(),
        room: "elsewhere".into(),
    };
    let fresh = Record {
        board: Board::default(),
        ..game.clone()
    };
    let mut other_game = fresh.clone();
    other_game.terms.id.0 ^= 1;
    let mut resigned = game.clone();
    resigned.concede(&x, Mark::O, Reason::Resigned);
    let (loser, reason, backing) = (Mark::O, Reason::Line, Backing::Bare);
    vec![
        (
            "an invented move",
            play(game.clone(), [&x, &x], &X_WINS[3..]),
        ),
        (
            "a move under an old signature",
            Record {
                board: play(game.clone(), [&x, &o], &X_WINS[3..4]).board,
                ..game.clone()
            },
        ),
        (
            "another room's moves",
            play(fresh, [&x, &elsewhere], X_WINS),
        ),
        (
            "another game's moves",
            Record {
                terms: game.terms,
                ..play(other_game, [&x, &o], X_WINS)
            },
        ),
        ("an invented resignation", resigned),
        (
            "an invented line",
            Record {
                forfeit: Some(Forfeit {
                    loser,
                    reason,
                    backing,
                }),
                ..game
            },
        ),
    ]
}

fn mid_game() -> World {
    let mut world = World::with(3);
    world.play(&X_WINS[..3]);
    world
}

impl World {
    fn forged_state(&self, edit: impl FnOnce(&mut noughts_core::table::Change)) -> Vec<u8> {
        let (Version { epoch, seq }, mut state) = (self.version(A), self.node(A).replica().whole());
        edit(&mut state);
        encode(Message::State(
            Version {
                epoch,
                seq: seq + 1,
            },
            state,
        ))
    }

    pub fn games_known_to(&self, who: usize) -> usize {
        self.node(who).replica().room().results().size()
    }
}

#[test]
fn a_dishonest_owner_cannot_show_what_a_player_did_not_sign() {
    let mut world = mid_game();
    for (what, forgery) in forgeries(&world) {
        let on_table =
            world.forged_state(|it| it.table.as_mut().unwrap().game = Some(forgery.clone()));
        let in_passing = world.forged_state(|it| it.ended.push(forgery));
        for (victim, packet) in [(B, on_table.clone()), (C, on_table), (C, in_passing)] {
            assert_eq!(
                world.refusal_of(A, victim, packet),
                rule(Refusal::Forged),
                "{what}"
            );
        }
    }
    assert_eq!(world.score_on(C, A), [0; 3]);
}

#[test]
fn nor_can_it_put_a_move_in_a_players_mouth_by_calling_the_game_unsigned() {
    let mut world = mid_game();
    let (_, game) = forgeries(&world).remove(0);
    let game = Some(Record {
        signatures: None,
        ..game
    });
    let packet = world.forged_state(|it| it.table.as_mut().unwrap().game = game);
    assert_eq!(world.refusal_of(A, B, packet), rule(Refusal::Forged));
}

#[test]
fn nor_have_it_played_on_without_its_signatures() {
    for id_changes in [0, 1] {
        let mut world = mid_game();
        world.scorekeeper.is_asleep = true;
        let signed = world.game(B);
        let mut game = Record {
            signatures: None,
            ..signed.clone()
        };
        if id_changes > 0 {
            (game.terms.id, game.board) = (GameId(7), Board::default());
        }
        let (id, round) = (game.terms.id, 9);
        let packet = world.forged_state(|it| {
            let table = it.table.as_mut().unwrap();
            (table.game, table.round) = (Some(game), round);
        });
        world.freeze(A);
        let said = world.record(|world| {
            world.inject(A, B, packet);
            world.settle();
        });
        assert!(world.view(B).is_unsigned && !world.view(B).can.play);
        let reset = Message::Request(Request::Reset(id).numbered(0));
        assert!(said.contains(&(B, A, reset)));
        let results = world.node(B).replica().room().results();
        assert_eq!(results.copies(&signed.terms), [signed]);
    }
}

#[test]
fn a_member_cannot_swap_a_signed_game_for_an_unsigned_one() {
    let mut world = mid_game();
    let mut offer = Offer::of(world.state(B), world.tabs[B].id).unwrap();
    offer.game.signatures = None;
    let copy = Request::Game(Box::new(offer.game.clone()));
    (offer.game.terms.id, offer.round) = (GameId(7), 9);
    let plain_move = world.move_at(B, 8);
    for request in [copy, Request::Resume(Box::new(offer)), plain_move] {
        world.refusal_of(B, A, packet(request, 0));
    }
}

#[test]
fn nor_can_a_member_get_it_past_an_honest_owner() {
    let mut world = mid_game();
    world.close(A);
    world.wait(1_000);
    world.open(A);
    world.wait(1_000);
    for (what, forgery) in forgeries(&world) {
        let packet = packet(Request::Game(Box::new(forgery)), 0);
        assert_eq!(
            world.refusal_of(A, B, packet),
            rule(Refusal::Forged),
            "{what}"
        );
    }
    let mut offer = Offer::of(world.state(A), world.tabs[A].id).unwrap();
    (offer.game.terms.id.0, offer.round) = (7, 1 << 29);
    let packet = packet(Request::Resume(Box::new(offer)), 0);
    assert_eq!(world.refusal_of(A, B, packet), rule(Refusal::Forged));
}

#[test]
fn nor_by_coming_back_with_it_among_their_results() {
    for index in 0..6 {
        let mut world = mid_game();
        let (what, forgery) = forgeries(&world).remove(index);
        world.close(C);
        world.plant(C, [forgery]);
        // What the forger's own screen shows is its own business.
        world.scorekeeper.is_asleep = true;
        world.open(C);
        world.wait(5_000);
        assert_eq!(
            (world.board(B).as_str(), world.score_on(A, A)),
            ("XX.O.....", [0; 3]),
            "{what}"
        );
    }
}

#[test]
fn a_weak_key_signs_nothing() {
    let (weak, anything) = (Key(WEAK), Signature([WEAK, [0; 32]]));
    let mut world = World::with(1);
    let x = world.signer(A);
    let mut game = play(new_game(1, [x.identity.key(), weak]), [&x, &x], X_WINS);
    game.signatures.as_mut().unwrap()[1] = Some(anything);
    assert!(!game.is_genuine(ROOM, &[]));

    let proof = Proof {
        key: weak,
        signature: anything,
    };
    assert_eq!(proof.verify(ROOM, Address([1; 16]), 0), None);
    world.add_device();
    let hello = Hello {
        proof,
        ..world.hello_of(B)
    };
    assert_eq!(
        world.refusal_of(B, A, encode(Message::Hello(Box::new(hello)))),
        Refused(BadProof)
    );
}

#[test]
fn a_forfeit_needs_a_game_that_the_loser_sat_down_to() {
    let world = World::with(2);
    let [x, o] = [A, B].map(|who| world.signer(who));
    let mut game = play(
        new_game(1, [&x, &o].map(|it| it.identity.key())),
        [&x, &o],
        &[4],
    );
    let mut seated = game.clone();
    seated.sign(&o, Mark::O);
    game.forfeit = world.claimed(&seated, Mark::O, Reason::Left).forfeit;
    assert!(!game.is_genuine(ROOM, &[]));
    game.sign(&o, Mark::O);
    assert!(game.is_genuine(ROOM, &[]));
}

#[test]
fn an_owner_that_saw_the_loser_present_and_in_time_refuses_a_forfeit_then_and_later() {
    let mut world = mid_game();
    let slander = world.claimed(&world.game(C), Mark::O, Reason::Time);
    let packet = packet(Request::Game(Box::new(slander.clone())), 0);
    assert_eq!(world.refusal_of(C, A, packet), rule(Refusal::Contradicted));

    world.act_on_game(A, Request::Reset);
    world.close(C);
    world.plant(C, [slander]);
    world.open(C);
    world.wait(3_000);
    assert_eq!(
        [A, B, C].map(|screen| world.score_on(screen, A)),
        [[0; 3]; 3]
    );
}

#[test]
fn a_forgery_cannot_wait_in_the_undo_slot_for_an_honest_owner_to_put_it_back() {
    let mut world = mid_game();
    let (game, by) = (forgeries(&world).remove(0).1, world.tabs[B].id);
    let packet = world.forged_state(|it| {
        it.table.as_mut().unwrap().undo = Some(Undo {
            game,
            by,
            settings: Settings::default(),
            left: [0; 2],
        })
    });
    assert_eq!(world.refusal_of(A, B, packet), rule(Refusal::Forged));
}

#[test]
fn an_owners_word_that_a_game_was_won_on_the_board_is_not_shown() {
    let mut world = World::with(3);
    let ([x, o], winner, reason) = (
        [A, B].map(|it| world.named(it).name),
        Some(Mark::X),
        Reason::Line,
    );
    let result = GameResult {
        game: GameId(7),
        x,
        o,
        winner,
        reason,
    };
    let packet = world.forged_state(|it| {
        it.table.as_mut().unwrap().last = Some(result.clone());
        it.roster.as_mut().unwrap().events = vec![Event {
            id: 7,
            news: News::Result(result),
        }];
    });
    world.inject(A, C, packet);
    world.settle();
    assert!(world.state(C).table.last.is_some());
    assert_eq!((world.view(C).last, world.view(C).news), (None, vec![]));
}

impl World {
    /// B offers a game of its own making between the two at the table, as if it had missed it.
    fn offer_made_up_game(&mut self, id: GameId, number: u32) {
        let mut offer = Offer::of(self.state(B), self.tabs[B].id).unwrap();
        offer.game = new_game(id.0, offer.game.terms.players);
        (offer.game.terms.number, offer.round) = (number, offer.round.wrapping_add(1));
        self.inject(B, A, packet(Request::Resume(Box::new(offer)), 0));
        self.settle();
    }
}

#[test]
fn a_made_up_game_is_no_more_than_a_reset() {
    for is_rotating in [false, true] {
        let mut world = World::with(3);
        world.act(A, Request::WinnerStays(is_rotating));
        world.play(&X_WINS[..4]);
        world.reload(B);
        world.wait(100);
        world.offer_made_up_game(GameId(7), 9);
        assert_eq!(world.view(A).can.put_back, !is_rotating);
        world.act_on_game(A, Request::PutBack);
        world.reload(B);
        world.wait(100);
        world.offer_made_up_game(GameId(8), 99);
        assert_eq!(world.board(A), "XX.OO....");
    }
}

#[test]
fn nor_can_it_use_up_the_numbers_of_games() {
    let mut world = World::with(2);
    for step in 1..=8_u32 {
        world.offer_made_up_game(GameId(step.into()), (step << 29).wrapping_sub(1));
    }
    assert_eq!(world.game(A).terms.number, u32::MAX);
    world.play(X_WINS);
    world.act_on_game(A, Request::PlayAgain);
    world.wait(2_000);
    assert_eq!(
        (world.board(B).as_str(), world.state(B).table.round),
        (".........", 0)
    );
}

#[test]
fn nor_erase_a_forfeit_by_being_played_under_its_id() {
    let mut world = World::with(2);
    world.warm_up();
    world.play(&[4]);
    world.wait(31_000);
    let lost = world.view(A).game;
    world.act_on_game(A, Request::PlayAgain);
    // It would take two games under one id for one.
    world.scorekeeper.is_asleep = true;
    world.offer_made_up_game(lost, 9);
    assert_eq!(world.view(A).game, lost);
    world.play(&[0, 1]);
    world.act_on_game(A, Request::Reset);
    assert_eq!(world.score(A), [1, 0, 0]);
}

#[test]
fn tapping_reset_again_and_again_yields_no_games_to_declare_forfeit() {
    let mut world = World::with(2);
    world.reload(A);
    world.wait(1_000);
    world.act_on_game(A, Request::Reset);
    let opened = play(world.game(A), [&world.signer(A); 2], &[4]);
    let slander = world.claimed(&opened, Mark::O, Reason::Left);
    for _ in 0..12 {
        world.act_on_game(A, Request::Reset);
    }
    world.close(A);
    world.plant(A, [slander]);
    world.scorekeeper.is_asleep = true;
    world.open(A);
    world.wait(3_000);
    assert_eq!(
        (world.score_on(A, B), world.score_on(B, B)),
        ([0, 0, 1], [0; 3])
    );
}

#[test]
fn a_made_up_ledger_cannot_give_others_a_past() {
    let mut world = World::with(3);
    world.scorekeeper.is_asleep = true;
    let losses = Score {
        losses: 9,
        ..Score::default()
    };
    let ledger = Ledger {
        finished: 9,
        scores: [B, C].map(|who| (world.tabs[who].id, losses)).into(),
        ..Ledger::default()
    };
    world.inject(C, A, packet(Request::Ledger(ledger), 0));
    world.settle();
    assert_eq!(
        (world.score_on(B, C), world.score_on(B, B)),
        ([0, 0, 9], [0; 3])
    );
}

/// Genuine games between two keys made up for the purpose.
pub fn junk(ids: std::ops::Range<u64>) -> impl Iterator<Item = Record> {
    let signers = [1, 2].map(|n| Signer {
        identity: Identity::new(&[n; 32]),
        room: ROOM.into(),
    });
    let players = signers.each_ref().map(|it| it.identity.key());
    ids.map(move |id| play(new_game(id, players), signers.each_ref(), &[4]))
}

/// The real ones would take minutes to reach.
const LIMITS: Limits = Limits {
    in_all: 10_000,
    from_one_page: 6_000,
};

fn with_limits(people: usize) -> World {
    let mut world = World::new(1);
    world.limits = LIMITS;
    (0..people).for_each(|_| _ = world.join());
    world.wait(3_000);
    world
}

#[test]
fn endless_history_is_cut_off_while_the_game_goes_on() {
    let mut world = with_limits(3);
    world.close(C);
    world.plant(C, junk(0..LIMITS.from_one_page as u64 + 50));
    world.open(C);
    world.wait(20_000);
    assert!(
        (400..900).contains(&world.games_known_to(A)),
        "it comes a few at a time"
    );
    world.play(DRAW);
    assert_eq!(world.score_on(B, A), [0, 1, 0]);
    world.close(B);
    world.wait(300_000);
    assert_eq!(world.games_known_to(A), LIMITS.from_one_page + 1);
    assert_eq!(world.tabs[A].shown.results, Coverage::OverLimit);
}

#[test]
fn a_page_that_holds_all_it_can_still_takes_in_its_own_games() {
    let mut world = with_limits(2);
    world.play(X_WINS);
    world.close(A);
    world.close(B);
    world.tabs[A]
        .browser
        .local
        .borrow_mut()
        .retain(|key, _| !key.contains(":game:"));
    let filler = junk(0..1).next().unwrap();
    let filler = (0..LIMITS.in_all as u64).map(|id| Record {
        terms: Terms {
            id: GameId(id),
            ..filler.terms
        },
        ..filler.clone()
    });
    world.plant(A, filler);
    world.plant(B, junk(50_000..50_010));
    world.open(A);
    world.open(B);
    world.wait(5_000);
    assert_eq!(
        (world.games_known_to(A), world.score_on(A, A)),
        (LIMITS.in_all + 1, [1, 0, 0])
    );
    assert!(world.notice(A).contains("more results than"));
}

#[test]
fn history_that_is_oversized_or_was_not_asked_for_is_dropped() {
    let mut world = World::with(2);
    let have = |count| {
        let (after, records) = (None, junk(0..count).collect());
        encode(Packet::History(Box::new(Exchange::Have {
            after,
            records,
            vouches: vec![],
        })))
    };
    let cases: [(_, Dropped); 2] = [
        (2, rule(Refusal::Stale)),
        (500, Undecodable(DecodeError::Oversized)),
    ];
    for (count, reason) in cases {
        assert_eq!(world.refusal_of(B, A, have(count)), reason);
    }
    assert_eq!(world.games_known_to(A), 0);
}

#[test]
fn a_move_rewrites_none_of_a_long_history_and_a_result_adds_one_value() {
    let mut world = World::with(2);
    world.close(B);
    world.plant(B, junk(0..200));
    world.open(B);
    world.wait(10_000);
    let pieces = |world: &World| {
        let stored = world.tabs[A].browser.local.borrow().clone().into_iter();
        stored
            .filter(|(key, _)| key.contains(":game:"))
            .collect::<Vec<_>>()
    };
    let before = pieces(&world);
    assert!(before.len() > 2);
    world.play(&X_WINS[..4]);
    assert_eq!(pieces(&world), before);
    world.play(&X_WINS[4..]);
    assert_eq!(
        pieces(&world)
            .iter()
            .filter(|it| !before.contains(it))
            .count(),
        1
    );
    world.close(B);
    world.reload(A);
    // The older games are read once the page has joined.
    world.wait(1_000);
    assert_eq!(world.games_known_to(A), 201);
}
