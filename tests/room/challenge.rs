//! Inviting someone who reads it later.

use noughts::screen::{Intent, Payload};
use noughts_core::formats::{pack_invitation, unpack_invitation};
use noughts_core::identity::Name;
use noughts_core::room::{Stage, Standing};
use noughts_core::session::LinkPayload;
use noughts_core::table::{MatchRule, Request};
use noughts_games::rules::{Cell, Kind, Mark};

use crate::world::{A, B, C, Who, World, X_WINS};

const HOURS: u64 = 7_200_000;

impl World {
    /// A has the first page open, and B and C have browsers.
    pub fn first_page() -> World {
        let mut world = World::new(1);
        (A..=C).for_each(|_| _ = world.add_device());
        world.enter(A, true);
        world.wait(1_000);
        world
    }

    /// Taps the button that makes a link, and puts the phone away.
    pub fn post(&mut self, who: Who, intent: Intent) -> String {
        let link = self.press(who, intent).expect("there is nothing to send");
        self.close_for_good(who);
        self.wait(HOURS);
        link
    }

    pub fn answer_by_post(&mut self, who: Who, link: &str, cell: u8) -> String {
        self.open_sent(who, link);
        assert!(self.view(who).can.play, "{}", self.note(who));
        self.click(who, cell);
        self.post(who, Intent::SendMove)
    }

    pub fn challenge(cell: u8) -> (World, String) {
        let mut world = World::first_page();
        world.press(A, Intent::Play(Cell(cell)));
        let link = world.post(A, Intent::Invite);
        (world, link)
    }
}

#[test]
fn a_friend_who_comes_later_reads_who_invites_them_to_what_and_answers() {
    let mut world = World::first_page();
    world.act(A, Request::Kind(Kind::Ultimate));
    world.act(A, Request::Match(MatchRule::FirstTo(3)));
    world.press(A, Intent::Play(Cell(0)));
    world.press(A, Intent::Play(Cell(40)));
    assert_eq!(world.view(A).board.ply(), 0);
    let invitation = world.post(A, Intent::Invite);
    world.open_sent(B, &invitation);
    assert!(
        world
            .note(B)
            .starts_with("P0 invites you to Ultimate, first to 3."),
        "{}",
        world.note(B)
    );
    assert!(world.actions(B).is_empty());
    world.click(B, 30);
    assert_eq!(world.actions(B), ["Send my move"]);
    let reply = world.post(B, Intent::SendMove);
    world.open_sent(A, &reply);
    let view = world.view(A);
    assert_eq!(view.board.moves(), [Cell(40), Cell(30)]);
    assert_eq!(
        (view.seat, view.can.play, view.series.first_to),
        (Some(Mark::X), true, 3)
    );
    assert_eq!(world.note(A), "Make your move, and send it to P1.");
}

#[test]
fn with_no_first_move_the_friend_goes_first() {
    let mut world = World::first_page();
    let invitation = world.post(A, Intent::Invite);
    let reply = world.answer_by_post(B, &invitation, 4);
    world.open_sent(A, &reply);
    assert_eq!(
        (world.board(A).as_str(), world.view(A).seat),
        ("....X....", Some(Mark::O))
    );
    assert!(world.view(A).can.play);
}

#[test]
fn two_who_are_never_online_together_finish_a_match_whatever_links_they_open_again() {
    let mut world = World::first_page();
    world.act(A, Request::Match(MatchRule::FirstTo(2)));
    world.press(A, Intent::Play(Cell(X_WINS[0])));
    let mut links = vec![(B, world.post(A, Intent::Invite))];
    // A wins as X, then B does, then A again. Whoever loses a game starts the next.
    for (game, cells) in [&X_WINS[1..], X_WINS, X_WINS].into_iter().enumerate() {
        for (ply, &cell) in cells.iter().enumerate() {
            let (who, link) = links.last().unwrap().clone();
            world.open_sent(who, &link);
            let seen = |world: &World| {
                (
                    world.view(who).game,
                    world.board(who),
                    world.view(who).series,
                    world.score_on(who, who),
                )
            };
            let before = seen(&world);
            for (_, old) in links.iter().rev().step_by(3) {
                world.close_for_good(who);
                world.open_sent(who, old);
                assert_eq!(seen(&world), before);
            }
            if ply == 0 && game > 0 {
                world.press(who, Intent::PlayAgain);
            }
            world.click(who, cell);
            links.push((1 - who, world.post(who, Intent::SendMove)));
        }
    }
    for (who, title) in [
        (A, "You won the match"),
        (B, "\u{2068}P0\u{2069} won the match"),
    ] {
        world.open_sent(who, &links.last().unwrap().1);
        assert_eq!(world.screen(who).headline.title, title);
        assert_eq!(
            (world.view(who).series.wins, world.score_on(who, A)),
            ([2, 1], [2, 0, 1])
        );
        world.close_for_good(who);
    }
}

#[test]
fn a_friend_who_comes_in_time_finds_the_first_move_made_and_the_clock_on() {
    let mut world = World::first_page();
    world.press(A, Intent::Play(Cell(4)));
    let invitation = world.press(A, Intent::Invite).unwrap();
    world.press(A, Intent::Play(Cell(8)));
    world.open_sent(B, &invitation);
    assert_eq!(world.board(B), "........X");
    world.play(&[0, 4, 1]);
    assert!(world.view(A).clock.unwrap().running && world.actions(B).is_empty());
    // It was for one game only.
    world.act_on_game(A, Request::Reset);
    assert_eq!(world.board(B), ".........");
}

#[test]
fn a_link_preview_does_not_use_the_first_move_up() {
    for is_inviter_there in [true, false] {
        let mut world = World::first_page();
        world.press(A, Intent::Play(Cell(4)));
        let invitation = world.press(A, Intent::Invite).unwrap();
        world.open_sent(C, &invitation);
        world.close(C);
        if is_inviter_there {
            world.open_sent(B, &invitation);
            world.wait(3_000);
            world.click(B, 0);
        } else {
            world.close(A);
            let reply = world.answer_by_post(B, &invitation, 0);
            world.open_sent(A, &reply);
        }
        assert_eq!(
            (world.board(A).as_str(), world.view(A).can.play),
            ("O...X....", true)
        );
    }
}

#[test]
fn an_answer_is_kept_when_the_inviter_comes_back_before_it_is_sent() {
    for was_asleep in [false, true] {
        let mut world = World::first_page();
        world.press(A, Intent::Play(Cell(4)));
        let invitation = world.press(A, Intent::Invite).unwrap();
        [World::close, World::freeze][usize::from(was_asleep)](&mut world, A);
        world.open_sent(B, &invitation);
        world.wait(6_000);
        world.click(B, 0);
        [World::open, World::thaw][usize::from(was_asleep)](&mut world, A);
        world.wait(6_000);
        world.assert_everyone_agrees();
        assert_eq!(
            (world.board(A).as_str(), world.view(A).can.play),
            ("O...X....", true)
        );
    }
}

#[test]
fn the_first_answer_that_the_inviter_sees_is_the_game_and_the_other_is_told() {
    type Meeting = fn(&mut World);
    let meetings: [Meeting; 3] = [
        |world| world.open(C),
        |world| {
            world.close(A);
            world.open(C);
            world.wait(2_000);
            world.open(A);
        },
        |world| {
            world.click(A, 8);
            let link = world.post(A, Intent::SendMove);
            world.open_sent(C, &link);
        },
    ];
    for (n, meet) in meetings.into_iter().enumerate() {
        let (mut world, invitation) = World::challenge(4);
        let late = world.answer_by_post(C, &invitation, 2);
        let first = world.answer_by_post(B, &invitation, 0);
        world.open_sent(A, &first);
        world.close(A);
        world.open_sent(A, &late);
        assert_eq!(world.board(A), "O...X....");
        assert!(
            world.note(A).contains("P2 answered your invitation too"),
            "{}",
            world.note(A)
        );
        meet(&mut world);
        world.wait(60_000);
        assert!(
            world.board(C).starts_with("O...X"),
            "{n}: {}",
            world.board(C)
        );
        assert!(
            world.note(C).contains("Someone else answered P0 first"),
            "{n}: {}",
            world.note(C)
        );
        assert_eq!(world.person(B).standing, Standing::Playing(Mark::O));
    }
}

#[test]
fn nobody_can_choose_the_inviters_first_move_for_them() {
    let (mut world, link) = World::challenge(4);
    world.scorekeeper.is_asleep = true;
    let mut forged = unpack_invitation(&Payload::split(&link).1.unwrap().1).unwrap();
    forged.first_move = Some(Cell(1));
    let reply = world.answer_by_post(B, &Payload::Invitation.spell(&pack_invitation(&forged)), 4);
    world.open_sent(A, &reply);
    assert!(!world.view(A).can.play && !world.game(A).has_sat_down(Mark::X));
    assert!(world.note(A).contains("moves that you can't vouch for"));
}

#[test]
fn an_invitation_that_was_cut_says_so_and_still_opens_the_room() {
    let (mut world, link) = World::challenge(4);
    let bytes = Payload::split(&link[..link.len() - 9]).1.unwrap().1;
    world.open_with(B, LinkPayload::Invitation(bytes));
    world.wait(1_500);
    assert!(world.note(B).contains("cut short"));
    world.open(A);
    world.wait(1_500);
    assert!(matches!(world.view(B).stage, Stage::Turn(_)));
}

#[test]
fn a_friend_who_changes_the_rules_can_still_answer_and_names_typed_later_arrive() {
    for (request, board) in [
        (Request::Match(MatchRule::FirstTo(2)), "....X...."),
        (Request::Kind(Kind::Vanishing), "........."),
    ] {
        let (mut world, invitation) = World::challenge(4);
        world.open_sent(B, &invitation);
        world.act(B, request);
        assert_eq!(world.board(B), board);
        if world.view(B).can.play {
            world.click(B, 0);
        }
        let reply = world.post(B, Intent::SendMove);
        world.open_sent(A, &reply);
        world.act(A, Request::Rename(Name::tidy("Ann").unwrap()));
        world.click(A, 8);
        let next = world.post(A, Intent::SendMove);
        world.open_sent(B, &next);
        assert_eq!(world.note(B), "Make your move, and send it to Ann.");
    }
}

#[test]
fn an_inviter_who_was_only_away_for_a_moment_plays_on_the_clock_that_they_chose() {
    let (mut world, invitation) = World::challenge(4);
    world.open_sent(B, &invitation);
    world.open(A);
    world.wait(2_000);
    world.play(&[0, 8, 1]);
    assert!(world.view(A).clock.unwrap().running);
}

#[test]
fn a_friend_whom_an_open_tab_kept_waiting_does_not_lose_by_going() {
    let mut world = World::first_page();
    world.press(A, Intent::Play(Cell(4)));
    world.open_alone(B);
    world.click(B, 0);
    world.close(B);
    world.open_alone(C);
    world.wait(60_000);
    assert_eq!(world.score(B), [0; 3]);
}

#[test]
fn a_second_answer_does_not_come_between_two_games_of_a_match() {
    let (mut world, invitation) = World::challenge(X_WINS[0]);
    let late = world.answer_by_post(C, &invitation, 8);
    let mut link = invitation;
    for (who, &cell) in [B, A, B, A].into_iter().zip(&X_WINS[1..]) {
        link = world.answer_by_post(who, &link, cell);
    }
    world.open_alone(A);
    world.press(A, Intent::PlayAgain);
    world.close(A);
    world.open_sent(A, &late);
    assert_eq!(world.seats(), [Some(B), Some(A)]);
    assert!(world.note(A).contains("P2 answered your invitation too"));
}
