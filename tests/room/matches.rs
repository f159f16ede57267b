//! Matches, clocks for the whole game, and fair openings.

use noughts::screen::{Intent, Model, Screen};
use noughts_core::results::Reason;
use noughts_core::table::{MatchRule, Request, TurnLimit};
use noughts_games::rules::{Board, Cell, Kind, Mark};

use crate::keeping::with_a_game_to_resume;
use crate::world::{A, B, C, DRAW, O_WINS, Who, World, X_WINS};

fn first_to(wins: u8, people: usize) -> World {
    let mut world = World::with(people);
    world.act(A, Request::Match(MatchRule::FirstTo(wins)));
    world
}

/// The score between the seats, its caption and the headline.
fn standing(world: &World, who: Who) -> [String; 3] {
    let screen = world.screen(who);
    [
        screen.tally.score,
        screen.tally.caption,
        screen.headline.title.replace(['\u{2068}', '\u{2069}'], ""),
    ]
}

fn play_again(world: &mut World, cells: &[u8]) {
    world.act_on_game(A, Request::PlayAgain);
    world.play(cells);
}

#[test]
fn everyone_sees_the_standing_and_the_end_and_the_next_match_starts_level() {
    let mut world = first_to(2, 3);
    world.play(X_WINS);
    assert_eq!(standing(&world, B), ["0–1", "First to 2", "P0 won"]);
    play_again(&mut world, DRAW);
    play_again(&mut world, O_WINS);
    assert_eq!(standing(&world, A)[0], "1–1");
    play_again(&mut world, O_WINS);
    assert_eq!(
        standing(&world, A),
        ["2–1", "First to 2", "You won the match"]
    );
    assert_eq!(
        standing(&world, B),
        ["1–2", "First to 2", "P0 won the match"]
    );
    assert_eq!(standing(&world, C)[2], "P0 won the match");
    play_again(&mut world, &[]);
    assert_eq!(standing(&world, A)[0], "0–0");
    world.play(X_WINS);
    assert_eq!(
        (standing(&world, A)[0].as_str(), world.score(A)),
        ("1–0", [3, 1, 1])
    );
}

#[test]
fn a_match_survives_whatever_a_game_does() {
    let mut world = first_to(3, 2);
    world.play(X_WINS);
    play_again(&mut world, &[4, 0]);
    world.act_on_game(B, Request::Reset);
    world.play(&[4, 0]);
    world.everyone_goes();
    [B, A].into_iter().for_each(|who| world.open_alone(who));
    assert_eq!(standing(&world, A)[..2], ["1–0", "First to 3"]);
    world.act_on_game(B, Request::Resign);
    world.act(B, Request::Kind(Kind::Ultimate));
    world.play(&[40, 30]);
    world.wait(31_000);
    assert_eq!(standing(&world, B)[..2], ["1–2", "First to 3"]);
}

#[test]
fn earlier_games_do_not_count_and_another_length_keeps_the_lead() {
    let mut world = World::with(2);
    world.play(X_WINS);
    world.act(B, Request::Match(MatchRule::FirstTo(2)));
    assert!(world.note(A).contains("P1 chose a match, first to 2."));
    play_again(&mut world, X_WINS);
    assert_eq!(standing(&world, A)[0], "0–1");
    play_again(&mut world, &[4]);
    world.act(A, Request::Match(MatchRule::FirstTo(5)));
    assert_eq!(world.view(A).settings.first_to, 2, "a game is under way");
    world.act_on_game(A, Request::Reset);
    world.act(A, Request::Match(MatchRule::FirstTo(255)));
    world.act(A, Request::Match(MatchRule::FirstTo(5)));
    assert_eq!(standing(&world, A)[..2], ["0–1", "First to 5"]);
}

#[test]
fn a_length_that_someone_has_reached_starts_another_match_as_does_any_after_the_end() {
    for (before, after, score) in [(5, 3, "2–0"), (5, 2, "0–0"), (2, 3, "0–0")] {
        let mut world = first_to(before, 2);
        world.play(X_WINS);
        play_again(&mut world, O_WINS);
        world.act(B, Request::Match(MatchRule::FirstTo(after)));
        play_again(&mut world, &[]);
        assert_eq!(standing(&world, A)[0], score, "from {before} to {after}");
        world.play(DRAW);
        assert_eq!(standing(&world, A)[0], score, "from {before} to {after}");
    }
}

#[test]
fn each_has_their_minutes_and_two_seconds_a_move_through_a_change_of_owner() {
    let mut world = World::with(3);
    world.act(A, Request::TurnLimit(TurnLimit::Minutes3));
    world.play(&[4, 0]);
    world.wait(100_000);
    world.click(A, 8);
    world.wait(20_000);
    world.reload(A);
    world.wait(3_000);
    let times = |world: &World| world.screen(C).seats.map(|it| it.detail);
    assert_eq!(times(&world)[0], "1:24");
    assert!(
        ("2:39".."2:43").contains(&times(&world)[1].as_str()),
        "{:?}",
        times(&world)
    );
    world.click(B, 2);
    assert_eq!(world.screen(C).clock.left, "1:24");
    world.wait(83_000);
    assert_eq!(world.last_result(), None);
    world.wait(2_000);
    assert_eq!(world.last_result(), Some((Some(Mark::O), Reason::Time)));
    play_again(&mut world, &[]);
    assert_eq!(times(&world), ["3:00", "3:00"]);
}

#[test]
fn minutes_chosen_while_the_first_turn_is_timed_are_both_players() {
    let mut world = World::with(3);
    world.act(A, Request::WinnerStays(true));
    world.wait(10_000);
    for (limit, left) in [(TurnLimit::Minutes3, 180), (TurnLimit::Minutes10, 600)] {
        world.act(B, Request::TurnLimit(limit));
        let clock = world.view(C).clock.unwrap();
        assert_eq!(clock.other, Some(left));
        assert!(clock.seconds.abs_diff(left - 10) <= 1, "{clock:?}");
    }
}

#[test]
fn dealt_moves_do_not_count_as_having_met_a_game() {
    const PROMPT: &str = "New to Five in a row? Tap How to play.";
    let mut world = first_to(2, 2);
    world.act(B, Request::Kind(Kind::Five));
    for who in [A, B] {
        assert!(world.note(who).ends_with(PROMPT), "{}", world.note(who));
    }
    let first = [A, B]
        .into_iter()
        .find(|&it| world.view(it).can.play)
        .unwrap();
    let cell = world.view(A).board.legal_moves().next().unwrap();
    let mut model = Model::default();
    model.show(world.tabs[first].shown.clone());
    model.apply(Intent::Play(cell));
    assert!(Screen::of(&model).is_new_game);
    world.play(&[cell.0]);
    let is_prompted = |who| world.note(who).ends_with(PROMPT);
    assert_eq!([A, B].map(is_prompted), [A, B].map(|who| who != first));
}

#[test]
fn a_match_turns_fair_openings_on_and_each_is_played_once_as_each_side() {
    for kind in [Kind::Five, Kind::Vanishing] {
        let mut world = first_to(5, 2);
        world.act(B, Request::Kind(kind));
        let mut dealt = Vec::new();
        for _ in 0..4 {
            let opening = world.view(A).board;
            assert!(Board::fair_openings(kind).any(|it| it == opening));
            world.wait(60_000);
            world.play(&[opening.legal_moves().next().unwrap().0]);
            world.act_on_game(A, Request::Reset);
            assert_eq!(world.view(A).board, opening, "a reset is no way to another");
            world.play(&[opening.legal_moves().next().unwrap().0]);
            dealt.push((opening, world.view(A).seat));
            world.act_on_game(A, Request::Resign);
            world.act_on_game(A, Request::PlayAgain);
        }
        assert!(
            dealt
                .chunks(2)
                .all(|it| it[0].0 == it[1].0 && it[0].1 != it[1].1)
        );
        assert_ne!(dealt[1].0, dealt[2].0);
        world.act(A, Request::Match(MatchRule::FairOpenings(false)));
        assert_eq!(world.view(B).board.ply(), 0);
    }
}

#[test]
fn a_fair_opening_goes_by_link_too_in_place_of_a_first_move() {
    let mut world = World::first_page();
    world.act(A, Request::Kind(Kind::Five));
    world.press(A, Intent::Play(Cell(112)));
    world.act(A, Request::Match(MatchRule::FirstTo(2)));
    let invitation = world.post(A, Intent::Invite);
    let reply = world.answer_by_post(B, &invitation, 0);
    world.open_sent(A, &reply);
    let view = world.view(A);
    assert_eq!(
        (view.board.ply(), view.seat, view.can.play),
        (5, Some(Mark::O), true)
    );
}

#[test]
fn someone_who_missed_the_end_of_a_match_is_told_of_it_before_the_rematch() {
    for is_by_link in [true, false] {
        let mut world = first_to(2, 2);
        world.play(O_WINS);
        play_again(&mut world, &X_WINS[..4]);
        world.close(A);
        world.click(B, X_WINS[4]);
        world.wait(2_000);
        world.press(B, Intent::PlayAgain);
        if is_by_link {
            let link = world.post(B, Intent::SendMove);
            world.open_sent(A, &link);
        } else {
            world.open(A);
            world.wait(1_500);
        }
        let note = world.note(A);
        assert!(
            note.starts_with("P1 won your game. P1 won the match."),
            "{note}"
        );
        assert_eq!(
            note.contains("P1 started a new game."),
            !is_by_link,
            "{note}"
        );
    }
}

#[test]
fn a_fair_opening_is_explained_while_the_other_player_is_away() {
    let mut world = first_to(2, 2);
    world.act(A, Request::Kind(Kind::Five));
    world.close(A);
    world.wait(2_000);
    assert!(
        world.note(B).contains("in a fair opening."),
        "{}",
        world.note(B)
    );
}

#[test]
fn a_game_from_before_a_match_cannot_be_resumed_into_it() {
    let mut world = with_a_game_to_resume();
    world.act(A, Request::Match(MatchRule::FirstTo(3)));
    assert!(world.view(A).can.resume);
    world.play(X_WINS);
    play_again(&mut world, &[]);
    assert!(!world.view(A).can.resume && !world.view(B).can.resume);
}
