//! Carrying on from another device, and the list of rooms that a browser has played in.

use noughts_core::room::Connection;
use noughts_core::session::LinkPayload;
use noughts_core::storage::rooms;
use noughts_core::table::{LinkFault, News, Request};

use crate::world::{A, ARCHIVE, B, C, Who, World, X_WINS};

/// B has lost a game, and is to move in the next.
fn mid_game() -> World {
    let mut world = World::with(2);
    world.play(X_WINS);
    world.act_on_game(A, Request::PlayAgain);
    world.play(&[4, 0]);
    world.add_device();
    world
}

fn pass(world: &World, who: Who) -> LinkPayload {
    LinkPayload::Player(world.tabs[who].shown.pass.as_ref().unwrap().pack())
}

fn assert_is_b(world: &World, who: Who) {
    let view = world.view(who);
    assert_eq!((view.name.as_str(), view.can.play), ("P1", true));
    assert_eq!(
        (world.board(who).as_str(), world.score_on(who, B)),
        ("O...X....", [0, 0, 1])
    );
    assert_eq!(view.people.len(), 2);
}

#[test]
fn a_player_moves_with_their_name_seat_and_score_whoever_else_is_there() {
    for is_alone in [false, true] {
        let mut world = mid_game();
        if is_alone {
            world.close(A);
            world.wait(2_000);
        }
        world.open_with(C, pass(&world, B));
        world.wait(3_000);
        assert_eq!(world.view(B).connection, Connection::Displaced);
        assert_is_b(&world, C);
        world.close(A);
        world.reload(C);
        world.wait(3_000);
        assert_is_b(&world, C);
    }
}

#[test]
fn with_no_page_open_the_new_device_waits_for_one() {
    let mut world = mid_game();
    let pass = pass(&world, B);
    [A, B].into_iter().for_each(|who| world.close(who));
    world.open_with(C, pass);
    world.wait(60_000);
    assert!(world.tabs[C].shown.is_arriving && world.owners().is_empty());
    world.open(B);
    world.wait(4_000);
    assert_is_b(&world, C);
}

#[test]
fn moving_back_brings_what_was_played_meanwhile() {
    let mut world = mid_game();
    world.open_with(C, pass(&world, B));
    world.wait(3_000);
    world.play(&[3, 1, 5]);
    [A, B].into_iter().for_each(|who| world.close(who));
    world.wait(2_000);
    world.open_with(B, pass(&world, C));
    world.wait(3_000);
    assert_eq!(
        (world.view(C).connection, world.score_on(B, B)),
        (Connection::Displaced, [1, 0, 1])
    );
    assert_eq!(world.tabs[B].shown.others, []);
}

#[test]
fn a_pass_opened_where_the_player_already_is_loses_nothing_with_nobody_there() {
    let mut world = mid_game();
    let pass = pass(&world, B);
    [A, B].into_iter().for_each(|who| world.close(who));
    world.open_with(B, pass);
    world.wait(5_000);
    assert_is_b(&world, B);
}

#[test]
fn a_host_who_was_away_moves_past_four_screens_and_can_take_over() {
    let mut world = World::class(1, 1);
    let pass = pass(&world, A);
    world.close(A);
    world.wait(2_000);
    for screens in [0, 4] {
        (0..screens).for_each(|_| _ = world.add_screen());
        let laptop = world.add_device();
        world.open_with(laptop, pass.clone());
        world.wait(if screens == 0 { 45 } else { 1_000 });
        world.close(B);
        world.wait(4_000);
        assert!(world.group(laptop).is_host && world.owner() == laptop);
        world.open(B);
        world.close(laptop);
        world.wait(4_000);
    }
}

#[test]
fn a_host_moves_with_their_powers() {
    let mut world = World::class(1, 2);
    world.start_round();
    let laptop = world.add_device();
    world.open_with(laptop, pass(&world, A));
    world.wait(5_000);
    world.decree(laptop, noughts_core::table::charter::Decree::Lock(true));
    assert!(world.group(B).is_locked && world.is_at_board(B));
}

#[test]
fn a_damaged_pass_says_so_and_still_opens_the_room() {
    let mut world = mid_game();
    world.open_with(C, LinkPayload::Player(vec![1, 2, 3]));
    world.wait(1_000);
    assert_eq!(world.view(C).news, [News::Link(LinkFault::Damaged)]);
    assert_eq!(
        (world.board(C).as_str(), world.view(B).can.play),
        ("O...X....", true)
    );
}

#[test]
fn recent_rooms_have_the_people_the_score_and_whose_move_it_is_and_can_be_forgotten() {
    let mut world = mid_game();
    world.close(B);
    world.room = "nobody-came".into();
    world.open(B);
    world.wait(2_000);
    let browser = &world.tabs[B].browser;
    let [recent] = &rooms::recent(&browser.store(), 10)[..] else {
        panic!("a room in which nobody else has been is listed");
    };
    assert_eq!(
        (recent.room.as_str(), recent.others[0].1.as_str()),
        ("room", "P0")
    );
    assert_eq!((recent.score.losses, recent.is_your_move), (1, Some(true)));
    let in_archive = rooms::forget(&browser.store(), recent.room.as_str());
    assert_eq!(rooms::recent(&browser.store(), 10), []);
    let stored = browser.local.borrow();
    let left: Vec<_> = stored.keys().filter(|key| key.contains(":room ")).collect();
    assert!(
        !left.is_empty()
            && left
                .iter()
                .all(|key| key.starts_with(&format!("{ARCHIVE}{in_archive}")))
    );
}
