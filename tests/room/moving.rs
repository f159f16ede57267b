//! Carrying on from another device, and the list of rooms that a browser has played in.

use noughts_core::results::Reason;
use noughts_core::room::Connection;
use noughts_core::session::{Arriving, Command, LinkPayload};
use noughts_core::storage::{players, rooms};
use noughts_core::table::Request;
use noughts_core::table::charter::Decree;
use noughts_games::rules::Mark;

use crate::keeping::{displace, with_a_game_to_resume};
use crate::world::{A, ARCHIVE, B, C, D, DAY, Who, World, X_WINS};

const MINUTE: u64 = 60_000;

/// B has lost a game, and is to move in the next.
fn mid_game() -> World {
    let mut world = World::with(2);
    world.play(X_WINS);
    world.act_on_game(A, Request::PlayAgain);
    world.play(&[4, 0]);
    world.add_device();
    world
}

impl World {
    /// Taps Use another device.
    fn device_link(&mut self, who: Who) -> LinkPayload {
        self.command(who, Command::Depart);
        LinkPayload::Device(self.tabs[who].shown.departing.as_ref().unwrap().link.pack())
    }

    /// Opens a link, and gives it time to hear from the old device.
    fn follow(&mut self, who: Who, link: &LinkPayload) -> Option<Arriving> {
        self.open_with(who, link.clone());
        self.wait(1_000);
        self.tabs[who].shown.arriving
    }

    fn continue_here(&mut self, who: Who) -> Option<Arriving> {
        self.command(who, Command::ContinueHere);
        self.wait(1_000);
        self.tabs[who].shown.arriving
    }

    fn code_on(&self, who: Who) -> Option<u16> {
        self.tabs[who].shown.departing.as_ref()?.code
    }

    fn confirm(&mut self, old: Who, new: Who) {
        assert_eq!(
            self.tabs[new].shown.arriving,
            Some(Arriving::Code(self.code_on(old).unwrap()))
        );
        self.command(old, Command::HandOver(true));
        self.wait(4_000);
    }

    fn move_to(&mut self, old: Who, new: Who) {
        let link = self.device_link(old);
        self.follow(new, &link);
        self.continue_here(new);
        self.confirm(old, new);
    }

    /// Stops the moment that the key has left, before the new device has taken it up.
    fn send_key(&mut self, old: Who, new: Who) {
        let link = self.device_link(old);
        self.follow(new, &link);
        self.continue_here(new);
        self.command(old, Command::HandOver(true));
        while !self.tabs[old].shown.is_elsewhere {
            self.wait(1);
        }
    }

    /// Returns the new device.
    pub fn hand_over(&mut self, who: Who) -> Who {
        let new = self.add_device();
        self.move_to(who, new);
        new
    }

    fn has_key_of(&self, who: Who, other: Who) -> bool {
        let stored = players::in_room(&self.tabs[who].browser.store(), &self.room);
        stored.iter().any(|it| it.player.id == self.tabs[other].id)
    }
}

/// Someone gets hold of a device link and taps all that they can. Then its maker does tap.
pub fn attempt_a_theft(world: &mut World) {
    let victim = world.running().last().unwrap();
    let (link, thief) = (world.device_link(victim), world.add_device());
    world.follow(thief, &link);
    world.continue_here(thief);
    world.wait(4_000);
    assert!(!world.has_key_of(thief, victim), "a key left with no tap");
    world.confirm(victim, thief);
    assert_eq!(world.tabs[thief].id, world.tabs[victim].id);
    world.scorekeeper.reach("handovers");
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
        world.move_to(B, C);
        assert_eq!(world.view(B).connection, Connection::Displaced);
        assert_is_b(&world, C);
        world.close(A);
        world.reload(C);
        world.wait(3_000);
        assert_is_b(&world, C);
    }
}

#[test]
fn opening_the_link_changes_nothing() {
    let mut world = mid_game();
    let (link, before) = (world.device_link(B), world.state(A).roster.clone());
    assert_eq!(world.follow(C, &link), Some(Arriving::Offered));
    world.wait(MINUTE);
    assert_eq!((&world.state(A).roster, world.code_on(B)), (&before, None));
    world.command(B, Command::HandOver(true));
    world.close(C);

    let laptop = world.add_device();
    world.follow(laptop, &link);
    world.continue_here(laptop);
    world.confirm(B, laptop);
    assert_is_b(&world, laptop);
    assert!(!world.has_key_of(C, B));
}

#[test]
fn the_link_goes_to_the_first_who_taps_and_dies_if_the_player_says_no() {
    let mut world = mid_game();
    let link = world.device_link(B);
    world.add_device();
    [C, D]
        .into_iter()
        .for_each(|who| _ = world.follow(who, &link));
    assert!(matches!(world.continue_here(C), Some(Arriving::Code(_))));
    assert_eq!(world.continue_here(D), Some(Arriving::Dead));
    world.command(B, Command::HandOver(false));
    world.wait(1_000);
    assert_eq!(world.tabs[C].shown.arriving, Some(Arriving::Dead));
    assert!(!world.has_key_of(C, B) && !world.has_key_of(D, B));
    assert_is_b(&world, B);
}

#[test]
fn a_link_is_dead_once_it_is_used_replaced_ten_minutes_old_or_damaged() {
    let ends: [fn(&mut World, &mut LinkPayload); 6] = [
        |world, link| {
            world.add_device();
            world.follow(D, link);
            world.continue_here(D);
            world.confirm(B, D);
        },
        |world, _| drop(world.device_link(B)),
        |world, _| world.wait(10 * MINUTE),
        |world, _| world.misdate(B, -1),
        |world, _| {
            world.everyone_goes();
            world.wait(30 * DAY);
        },
        |_, link| *link = LinkPayload::Device(vec![1, 2, 3]),
    ];
    for (case, end) in ends.into_iter().enumerate() {
        let mut world = mid_game();
        let mut link = world.device_link(B);
        end(&mut world, &mut link);
        assert_eq!(world.follow(C, &link), Some(Arriving::Dead), "{case}");
        assert_eq!(world.continue_here(C), Some(Arriving::Dead));
        assert!(world.note(C).contains("tap Use another device") && !world.has_key_of(C, B));
    }
}

#[test]
fn a_dead_link_still_leads_to_the_room() {
    let mut world = mid_game();
    world.follow(C, &LinkPayload::Device(Vec::new()));
    world.command(C, Command::Rejoin);
    world.reload(C);
    world.wait(1_000);
    assert_eq!(
        (world.board(C).as_str(), world.queue()),
        ("O...X....", vec![C])
    );
}

#[test]
fn a_new_device_with_the_wrong_date_takes_a_live_link_and_can_be_taken_back_from() {
    let mut world = mid_game();
    world.misdate(C, 365);
    world.move_to(B, C);
    assert_is_b(&world, C);
    world.reload(B);
    world.wait(1_000);
    world.command(B, Command::Rejoin);
    world.wait(2_000);
    assert_is_b(&world, B);
}

#[test]
fn both_devices_go_on_waiting_through_a_reload() {
    let mut world = mid_game();
    let link = world.device_link(B);
    world.close(B);
    world.follow(C, &link);
    assert_eq!(world.continue_here(C), Some(Arriving::Waiting));
    world.reload(C);
    world.wait(MINUTE);
    assert_eq!(
        (world.tabs[C].shown.arriving, world.view(A).people.len()),
        (Some(Arriving::Waiting), 2)
    );
    for who in [B, C, B] {
        world.reload(who);
        world.wait(2_000);
    }
    world.confirm(B, C);
    assert_is_b(&world, C);
}

#[test]
fn the_clock_and_the_seat_wait_for_a_handover_once_a_game_for_two_minutes() {
    for is_asleep in [false, true] {
        let mut world = mid_game();
        world.join();
        let link = world.device_link(B);
        world.settle();
        assert!(world.note(A).contains("P1 is changing device"));
        if is_asleep {
            world.freeze(B);
        }
        world.wait(MINUTE + 40_000);
        world.thaw(B);
        world.follow(C, &link);
        world.continue_here(C);
        world.confirm(B, C);
        assert!(world.view(C).can.play && world.view(C).clock.unwrap().running);
        world.device_link(C);
        world.wait(31_000);
        assert_eq!(world.last_result(), Some((Some(Mark::O), Reason::Time)));
    }
    let mut world = mid_game();
    world.device_link(B);
    world.wait(2 * MINUTE + 28_000);
    assert!(world.view(B).can.play);
    world.wait(3_000);
    assert_eq!(world.last_result(), Some((Some(Mark::O), Reason::Time)));
}

#[test]
fn they_wait_in_a_tournament_too() {
    let mut world = World::class(1, 2);
    world.start_round();
    world.play(&[4]);
    let mover = world.running().find(|&it| world.view(it).can.play).unwrap();
    let (link, laptop) = (world.device_link(mover), world.add_device());
    world.wait(MINUTE);
    world.follow(laptop, &link);
    world.continue_here(laptop);
    world.confirm(mover, laptop);
    let view = world.view(laptop);
    assert!(view.can.play && view.board.ply() == 1 && view.clock.unwrap().running);
}

#[test]
fn the_old_device_says_that_its_player_has_moved_and_takes_the_seat_back_only_when_asked() {
    let mut world = mid_game();
    world.move_to(B, C);
    world.close_for_good(B);
    world.play(&[3, 1]);
    for (away, playing) in [(B, C), (C, B)] {
        world.reload(away);
        world.wait(5_000);
        assert_eq!(
            world.screen(away).headline.title,
            "Moved to your other device"
        );
        assert!(world.view(playing).can.play && !world.view(away).can.play);
        let recent = rooms::recent(&world.tabs[away].browser.store(), 1);
        assert_eq!(recent[0].is_your_move, None);
        world.command(away, Command::Rejoin);
        world.wait(2_000);
        assert_eq!(
            (world.board(away).as_str(), world.view(away).can.play),
            ("OO.XX....", true)
        );
    }
}

#[test]
fn it_knows_even_if_it_closed_as_soon_as_the_key_had_gone() {
    let mut world = mid_game();
    world.send_key(B, C);
    world.crash(B);
    world.wait(5_000);
    world.open(B);
    world.wait(3_000);
    assert_eq!(world.view(B).connection, Connection::Displaced);
    assert_is_b(&world, C);
}

#[test]
fn moving_back_brings_what_was_played_meanwhile() {
    let mut world = mid_game();
    world.move_to(B, C);
    world.play(&[3, 1, 5]);
    [A, B].into_iter().for_each(|who| world.close(who));
    world.wait(2_000);
    world.move_to(C, B);
    assert_eq!(
        (world.view(C).connection, world.score_on(B, B)),
        (Connection::Displaced, [1, 0, 1])
    );
    assert_eq!(world.tabs[B].shown.others, []);
}

#[test]
fn a_host_moves_with_their_powers_even_past_four_screens() {
    for screens in [0, 4] {
        let mut world = World::class(1, 2);
        world.start_round();
        (0..screens).for_each(|_| _ = world.add_screen());
        let laptop = world.hand_over(A);
        world.decree(laptop, Decree::Lock(true));
        assert!(world.group(B).is_locked && world.is_at_board(B));
    }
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

#[test]
fn a_game_that_gave_up_the_table_can_be_resumed_from_the_new_device() {
    let mut world = with_a_game_to_resume();
    assert!(world.view(A).can.resume);
    let new = world.hand_over(A);
    assert!(world.view(new).can.resume);
}

#[test]
fn a_device_keeps_its_game_to_resume_when_one_that_never_saw_it_hands_over() {
    let mut world = World::with(4);
    let laptop = world.hand_over(A);
    world.command(A, Command::Rejoin);
    world.wait(5_000);
    world.act_on_game(A, Request::Reset);
    displace(&mut world);
    [C, D].into_iter().for_each(|who| world.leave(who));
    world.open(laptop);
    world.command(laptop, Command::Rejoin);
    world.wait(5_000);
    world.close(A);
    world.move_to(laptop, A);
    assert!(world.view(A).can.resume);
}

#[test]
fn the_old_devices_backup_does_not_say_that_the_new_one_was_left() {
    let mut world = mid_game();
    world.move_to(B, C);
    world.close(C);
    let (old, new, third) = (world.back_up(B), world.back_up(C), world.add_device());
    for (who, file) in [(C, &old), (third, &old), (third, &new)] {
        world.restore_backup(who, file.as_bytes()).unwrap();
    }
    for who in [C, third] {
        let room = rooms::recent(&world.tabs[who].browser.store(), 1).remove(0);
        assert_eq!(room.is_your_move, Some(true));
    }
}

#[test]
fn an_older_backup_takes_back_no_move_after_a_handover_that_did_not_finish() {
    let mut world = mid_game();
    let file = world.back_up(B);
    world.play(&[3, 1]);
    world.send_key(B, C);
    [C, B, A].into_iter().for_each(|who| world.crash(who));
    world.restore_backup(B, file.as_bytes()).unwrap();
    world.open(B);
    world.wait(3_000);
    assert_eq!(world.view(B).connection, Connection::Displaced);
    world.command(B, Command::Rejoin);
    world.wait(5_000);
    assert_eq!(world.board(B), "OO.XX....");
}
