//! The owner is the only writer, and checks everything it is sent.

use noughts_authority as authority;
use noughts_authority::Refusal::{Flooding, NotFromOwner, NotOwner};
use noughts_core::protocol::{DecodeError, MAX_PACKET_BYTES, Message, VERSION};
use noughts_core::results::GameId;
use noughts_core::room::{Connection, Stage};
use noughts_core::session::Dropped;
use noughts_core::table::{MAX_MEMBERS, Move, Refusal, Request};
use noughts_games::rules::{IllegalMove, Mark};
use noughts_transport::Dropped::{Refused, Undecodable};

use crate::world::{A, B, C, D, DRAW, World, X_WINS, cell, encode};

pub fn packet(request: Request, counter: u32) -> Vec<u8> {
    encode(Message::Request(request.numbered(counter)))
}

pub fn rule(refusal: Refusal) -> Dropped {
    Refused(authority::Refusal::Rule(refusal))
}

fn reset(world: &World) -> Vec<u8> {
    packet(Request::Reset(world.view(A).game), 0)
}

#[test]
fn the_first_to_arrive_owns_the_room_and_plays_x() {
    let mut world = World::with(1);
    assert_eq!(world.owner(), A);
    assert_eq!(world.view(A).seat, Some(Mark::X));
    assert_eq!(world.view(A).stage, Stage::Waiting);

    world.join();
    assert_eq!(world.owner(), A);
    assert_eq!(world.view(B).seat, Some(Mark::O));
    assert_eq!(world.view(B).stage, Stage::Turn(Mark::X));
}

#[test]
fn join_order_is_recorded_and_owes_nothing_to_ids() {
    let world = World::with(8);
    let ids: Vec<_> = world.tabs.iter().map(|device| device.id).collect();
    assert!(!ids.is_sorted() && !ids.iter().rev().is_sorted());
    let members: Vec<_> = world.state(D).roster.members.iter().map(|m| m.id).collect();
    assert_eq!(members, ids);
}

#[test]
fn a_click_goes_to_the_owner_alone_and_is_no_mark_until_the_owner_says_so() {
    let mut world = World::with(3);
    world.click(A, 0);
    let expected = Message::Request(Request::Game(Box::new(world.signed_move(B, 4))).numbered(0));
    let sent = world.record(|world| world.tap_cell(B, 4));
    assert_eq!(sent, [(B, A, expected)]);
    assert_eq!(world.board(B), "X........");
    assert_eq!(world.view(B).sent, Some(cell(4)));

    world.settle();
    assert_eq!(world.board(B), "X...O....");
    assert_eq!(world.view(B).sent, None);
}

#[test]
fn the_owners_own_clicks_pass_the_same_checks() {
    let mut world = World::with(2);
    world.click(A, 0);
    world.click(A, 1);
    assert_eq!(world.board(A), "X........");
    world.click(B, 4);
    world.click(A, 4);
    assert_eq!(world.board(A), "X...O....");
    assert_eq!(world.view(A).stage, Stage::Turn(Mark::X));
}

#[test]
fn of_two_moves_the_first_to_arrive_counts() {
    let mut world = World::with(2);
    world.click(A, 0);
    let second = world.move_packet(B, 5);
    world.tap_cell(B, 4);
    world.inject(B, A, second);
    world.settle();
    assert_eq!(world.board(B), "X...O....");
}

#[test]
fn state_goes_to_everyone_on_a_change_a_join_and_a_new_owner_and_never_when_idle() {
    let mut world = World::with(3);
    assert_eq!(world.states_sent(|world| world.wait(600_000)), []);
    let after_move = world.states_sent(|world| world.click(A, 4));
    assert_eq!(after_move, [(A, B), (A, C)]);
    let after_join = world.states_sent(|world| assert_eq!(world.join(), D));
    assert_eq!(after_join, [(A, B), (A, C), (A, D)]);
    assert_eq!(world.board(D), "....X....");

    let after_handover = world.states_sent(|world| {
        world.close(A);
        world.wait(500);
    });
    assert_eq!(after_handover, [(B, C), (B, D)]);
}

#[test]
fn a_move_out_of_turn_is_refused() {
    let mut world = World::with(2);
    let (signed, unsigned) = (world.move_packet(B, 4), packet(world.move_at(B, 4), 0));
    assert_eq!(world.refusal_of(B, A, signed), rule(Refusal::Forged));
    assert_eq!(world.refusal_of(B, A, unsigned), rule(Refusal::NotYourTurn));
}

#[test]
fn a_move_with_no_signature_is_refused_in_a_signed_game() {
    let mut world = World::with(2);
    world.click(A, 0);
    let packet = packet(world.move_at(B, 4), 0);
    assert_eq!(world.refusal_of(B, A, packet), rule(Refusal::Forged));
}

#[test]
fn a_move_sends_followers_the_table_and_not_the_people() {
    let sent_for_a_move = |people| {
        let mut world = World::with(people);
        world.play(&[0, 4]);
        let said = world.record(|world| world.click(A, 8));
        let change = said
            .into_iter()
            .find(|sent| matches!(sent, (A, B, Message::Change(..))));
        encode(change.unwrap().2).len()
    };
    assert!(sent_for_a_move(32).abs_diff(sent_for_a_move(3)) <= 2);
}

#[test]
fn a_follower_who_misses_a_change_is_sent_everything() {
    let mut world = World::with(3);
    world.partition(A, C);
    world.click(A, 0);
    world.repair();
    world.play(&[4]);
    assert_eq!(world.board(C), "X...O....");
}

#[test]
fn a_move_on_a_taken_cell_is_refused() {
    let mut world = World::with(2);
    world.click(A, 4);
    let packet = packet(world.move_at(B, 4), 0);
    let taken = rule(Refusal::Illegal(IllegalMove::Taken));
    assert_eq!(world.refusal_of(B, A, packet), taken);
}

#[test]
fn a_move_off_the_board_is_refused() {
    let mut world = World::with(2);
    world.click(A, 4);
    let mut packet = packet(world.move_at(B, 8), 0);
    *packet.last_mut().unwrap() = 9;
    let refusal = Refused(authority::Refusal::Rule(Refusal::Illegal(
        IllegalMove::OutOfRange,
    )));
    assert_eq!(world.refusal_of(B, A, packet), refusal);
}

#[test]
fn a_move_after_the_game_is_refused() {
    let mut world = World::with(2);
    world.play(X_WINS);
    let packet = packet(world.move_at(B, 8), 0);
    let over = rule(Refusal::Illegal(IllegalMove::GameOver));
    assert_eq!(world.refusal_of(B, A, packet), over);
}

#[test]
fn a_move_for_another_game_or_turn_is_refused() {
    let mut world = World::with(2);
    world.click(A, 4);
    for (game, ply) in [(GameId(7), 1), (world.view(B).game, 3)] {
        let cell = cell(0);
        let packet = packet(Request::Move(Move { game, ply, cell }), 0);
        assert_eq!(world.refusal_of(B, A, packet), rule(Refusal::Stale));
    }
}

#[test]
fn a_spectator_can_neither_move_nor_reset_nor_change_settings() {
    let mut world = World::with(3);
    let setting = packet(Request::WinnerStays(true), 1);
    for packet in [packet(world.move_at(C, 4), 0), reset(&world), setting] {
        assert_eq!(world.refusal_of(C, A, packet), rule(Refusal::NotAPlayer));
    }
    assert_eq!(world.record(|w| w.tap_cell(C, 4)), []);
}

#[test]
fn moves_and_resets_sent_to_someone_who_is_not_the_owner_are_dropped() {
    let mut world = World::with(3);
    world.click(A, 0);
    for packet in [world.move_packet(B, 4), reset(&world)] {
        assert_eq!(world.refusal_of(B, C, packet), Refused(NotOwner));
    }
}

#[test]
fn state_from_anyone_but_the_owner_is_dropped() {
    let mut world = World::with(3);
    let (mut version, mut forged) = (world.version(C), world.node(C).replica().whole());
    version.seq += 1;
    forged.roster.as_mut().unwrap().settings.winner_stays = true;
    for victim in [A, B] {
        let packet = encode(Message::State(version, forged.clone()));
        assert_eq!(world.refusal_of(C, victim, packet), Refused(NotFromOwner));
    }
}

#[test]
fn a_game_costs_a_watcher_no_more_bytes_in_a_full_room() {
    let bytes_in_room_of = |people| {
        let sent = World::with(people).record(|world| world.play(DRAW));
        let changes = sent
            .into_iter()
            .filter(|(_, to, it)| *to == C && matches!(it, Message::Change(..)));
        changes.map(|(.., it)| encode(it).len()).sum::<usize>()
    };
    let (few, full) = (bytes_in_room_of(3), bytes_in_room_of(MAX_MEMBERS));
    assert!(few > 0 && full <= few + few / 20, "{few}, then {full}");
}

#[test]
fn an_overtaken_state_is_dropped() {
    let mut world = World::with(2);
    let old = encode(Message::State(
        world.version(A),
        world.node(A).replica().whole(),
    ));
    world.click(A, 4);
    assert_eq!(
        world.refusal_of(A, B, old),
        Refused(authority::Refusal::Stale)
    );
}

#[test]
fn a_repeated_request_is_granted_once() {
    let mut world = World::with(3);
    let sent = world.record(|world| world.tap(C, Request::Watch));
    world.settle();
    world.act(C, Request::Queue);
    assert_eq!(
        world.refusal_of(C, A, encode(sent[0].2.clone())),
        rule(Refusal::Stale)
    );
}

#[test]
fn empty_cut_oversized_and_unknown_packets_are_dropped() {
    let mut world = World::with(2);
    world.click(A, 0);
    let whole = world.move_packet(B, 4);
    let mut padded = whole.clone();
    padded.resize(MAX_PACKET_BYTES + 1, 0);
    let mut cases = vec![
        (vec![], DecodeError::Empty),
        (padded, DecodeError::Oversized),
        (vec![VERSION, 99], DecodeError::Malformed),
        (vec![0, 6], DecodeError::Malformed),
    ];
    cases.extend((1..whole.len()).map(|cut| (whole[..cut].to_vec(), DecodeError::Malformed)));
    for (packet, error) in cases {
        assert_eq!(world.refusal_of(B, A, packet), Undecodable(error));
    }
}

#[test]
fn a_later_protocol_asks_for_a_reload_which_keeps_the_seat() {
    let mut world = World::with(3);
    world.click(A, 4);
    let newer = Undecodable(DecodeError::NewerVersion);
    assert_eq!(world.refusal_of(C, B, vec![VERSION + 1, 0]), newer);
    assert!(world.view(B).outdated);

    world.reload(B);
    world.wait(100);
    assert!(!world.view(B).outdated);
    assert_eq!(world.view(B).seat, Some(Mark::O));
}

#[test]
fn a_flood_is_cut_off_while_the_game_goes_on() {
    let mut world = World::with(3);
    let mut counter = 0;
    let states = world.states_sent(|world| {
        for &index in X_WINS {
            for _ in 0..2_000 {
                counter += 1;
                let wish = [Request::Queue, Request::Watch][counter as usize % 2].clone();
                world.inject(C, A, packet(wish, counter));
            }
            world.play(&[index]);
        }
    });
    assert_eq!(world.board(B), "XXXOO....");
    let is_flooding = |dropped: &&Dropped| **dropped == Refused(Flooding);
    assert!(world.tabs[A].dropped.iter().filter(is_flooding).count() > 9_950);
    assert!(states.len() < 100, "{} States were sent", states.len());

    world.wait(6_000);
    assert_eq!(world.view(C).connection, Connection::Live);
}
