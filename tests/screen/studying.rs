//! The room's page while the study has the screen, and hints.

use noughts::screen::{Effect, Intent, Model, Note, Order, Phase, Place, Report, Screen};
use noughts_core::formats::unpack_transcript;
use noughts_core::results::Reason;
use noughts_core::session::Command;
use noughts_games::engine::Level;
use noughts_games::rules::{Kind, Mark};

use crate::scene::{cell, ended, has_action, name, room, showing, snapshot};

fn after_a_game() -> Model {
    showing(ended("Bob", &[0, 3, 1, 4, 2], Some(Mark::X), Reason::Line))
}

#[test]
fn a_review_keeps_the_seat_holds_the_clock_and_tells_of_the_next_game() {
    let mut model = after_a_game();
    assert!(has_action(&Screen::of(&model), Intent::Review));
    let [Effect::Study(Order::Open(Place::Review { game, you }))] =
        &model.apply(Intent::Review)[..]
    else {
        panic!()
    };
    let game = unpack_transcript(game).unwrap();
    assert_eq!(
        (game.board.ply(), game.names, *you),
        (5, ["Ann", "Bob"].map(|it| Some(name(it))), Some(Mark::O))
    );
    assert_eq!(Screen::of(&model).toast, "Getting ready…");

    assert!(matches!(
        model.hear_study(Report::Depth(1))[..],
        [Effect::Send(Command::Solo(true))]
    ));
    assert!(Screen::of(&model).is_studying && Screen::of(&model).missed.is_empty());
    model.show(snapshot(room("Bob", &[4])));
    assert_eq!(Screen::of(&model).missed, "Your turn");
    assert!(matches!(
        model.hear_study(Report::Depth(0))[..],
        [Effect::Send(Command::Solo(false))]
    ));
    assert!(!Screen::of(&model).is_studying);
}

#[test]
fn a_study_that_fails_to_load_says_so_and_one_that_comes_too_late_is_closed() {
    let mut model = after_a_game();
    model.apply(Intent::Review);
    model.fail_to_study();
    assert!(Screen::of(&model).toast.starts_with("That didn't load."));
    model.apply(Intent::Review);
    model.apply(Intent::PlayAgain);
    assert!(matches!(
        model.hear_study(Report::Depth(1))[..],
        [Effect::Study(Order::Close)]
    ));
    assert!(model.hear_study(Report::Depth(0)).is_empty() && !Screen::of(&model).is_studying);
}

#[test]
fn going_to_another_room_or_table_from_a_game_under_way_asks_first() {
    for report in [
        Report::Visit("lunch".into()),
        Report::Solo(Kind::Five, None),
    ] {
        let mut model = showing(room("Ann", &[4, 0]));
        assert!(model.hear_study(report).is_empty());
        assert!(Screen::of(&model).dialog.confirm.starts_with("Confirm"));
    }
}

#[test]
fn a_shared_game_enters_no_room_and_leads_to_the_first_page() {
    let mut model = Model::default();
    assert!(matches!(
        model.open_shared(vec![1])[..],
        [Effect::Send(Command::Exit), Effect::Study(_)]
    ));
    model.fail_to_study();
    let screen = Screen::of(&model);
    assert!(screen.phase == Phase::Outside && has_action(&screen, Intent::Reload));

    model.open_shared(vec![2]);
    model.hear_study(Report::Depth(1));
    assert!(model.open_shared(vec![2]).is_empty() && model.bookmark().covers == 0);
    assert!(matches!(
        model.hear_study(Report::Depth(0))[..],
        [Effect::NewRoom]
    ));
}

fn advised(model: &Model) -> Option<usize> {
    Screen::of(model)
        .grid
        .squares
        .iter()
        .position(|it| it.note == Note::Advised)
}

#[test]
fn a_hint_is_for_the_computers_games_and_marks_only_that_game() {
    let mut model = Model::default();
    model.apply(Intent::Solo(None));
    for screen in [
        Screen::of(&model),
        Screen::of(&showing(room("Ann", &[4, 0]))),
    ] {
        assert!(!has_action(&screen, Intent::Hint));
    }
    model.apply(Intent::Solo(Some(Level::Easy)));
    model.apply(Intent::Play(cell(0)));
    assert!(model.apply(Intent::Hint).is_empty() && advised(&model).is_none());
    model.let_computer_play(0);
    assert!(matches!(&model.apply(Intent::Hint)[..], [Effect::StoreSolo(game)] if game.is_helped));
    model.apply(Intent::Play(cell(advised(&model).unwrap() as u8)));
    assert_eq!(advised(&model), None);
    model.apply(Intent::Reset);
    assert!(
        matches!(&model.apply(Intent::Confirm)[..], [Effect::StoreSolo(game)] if !game.is_helped)
    );
}

#[test]
fn a_hint_that_fails_or_comes_after_the_move_is_no_help() {
    let mut model = Model::default();
    model.apply(Intent::ResumeSolo(Kind::Five, Some(Level::Easy)));
    let [Effect::Consult(question)] = &model.apply(Intent::Hint)[..] else {
        panic!()
    };
    assert!(model.apply(Intent::Hint).is_empty());
    assert!(model.hear_computer(question, None).is_empty());
    assert!(Screen::of(&model).toast.starts_with("That didn't load."));
    model.apply(Intent::Hint);
    assert_eq!(
        (
            model.hear_computer(question, Some(cell(112))).len(),
            advised(&model)
        ),
        (1, Some(112))
    );

    model.apply(Intent::Play(cell(112)));
    assert!(model.hear_computer(question, Some(cell(113))).is_empty() && advised(&model).is_none());
}
