//! A table that the page keeps itself.

use noughts::screen::{Effect, Intent, Model, Phase, Screen};
use noughts_core::formats::{Item, Upgrade};
use noughts_games::engine::Level;
use noughts_games::rules::{Kind, Mark};

use crate::scene::{cell, has_action, room, showing};

#[test]
fn a_solo_game_is_drawn_as_the_same_game_in_a_room_would_be() {
    let mut model = Model::default();
    model.apply(Intent::Solo(None));
    for index in [4, 0] {
        model.apply(Intent::Play(cell(index)));
    }
    let (solo, shared) = (
        Screen::of(&model),
        Screen::of(&showing(room("Ann", &[4, 0]))),
    );
    assert_eq!(solo.phase, Phase::Solo);
    assert_eq!(solo.grid, shared.grid);
}

#[test]
fn the_computer_answers_once_and_the_board_waits_for_it() {
    let mut model = Model::default();
    model.apply(Intent::Solo(Some(Level::Hard)));
    assert!(matches!(
        model.apply(Intent::Play(cell(0)))[..],
        [Effect::Think, ..]
    ));
    assert!(model.apply(Intent::Play(cell(1))).is_empty());
    model.let_computer_play(0);
    let squares = Screen::of(&model).grid.squares;
    assert_eq!((squares[1].mark, squares[4].mark), (None, Some(Mark::O)));
}

/// Tries every way of playing until one beats Easy with this luck, and returns its last effects.
fn beat_easy() -> (Model, Vec<Effect>) {
    for cells in (0..9_u32.pow(3)).map(|n| [n % 9, n / 9 % 9, n / 81]) {
        let mut model = Model::default();
        let mut effects = model.apply(Intent::Solo(Some(Level::Easy)));
        for index in cells {
            model.let_computer_play(0);
            effects = model.apply(Intent::Play(cell(index as u8)));
        }
        if Screen::of(&model).headline.mood == "won" {
            return (model, effects);
        }
    }
    panic!("Easy was never beaten");
}

#[test]
fn beating_the_computer_is_celebrated_and_suggests_the_next_level() {
    let (mut model, _) = beat_easy();
    let screen = Screen::of(&model);
    assert_eq!(screen.headline.title, "You won");
    assert_eq!(screen.headline.note, "You beat Easy! Ready for Medium?");
    assert!(has_action(&screen, Intent::NextLevel));
    model.apply(Intent::NextLevel);
    let note = Screen::of(&model).headline.note;
    assert_eq!(note, "You are X, and the level is Medium.");
}

#[test]
fn what_is_stored_gives_the_same_screen() {
    let (model, effects) = beat_easy();
    let [Effect::StoreSolo(saved)] = &effects[..] else {
        panic!("the game was not stored");
    };
    let mut reloaded = Model::default();
    reloaded.restore_solos(vec![saved.clone()]);
    reloaded.turn_to(Some(0));
    assert_eq!(Screen::of(&reloaded), Screen::of(&model));
}

#[test]
fn damaged_storage_gives_a_legal_game() {
    let mut model = Model::default();
    for item in Upgrade::solos("\n\n\nL?4\u{104}\u{104}\u{109}\u{1ff}猫") {
        match item {
            Item::SoloTable(game) => drop(model.restore_solos(vec![game])),
            Item::SoloGame(game) => model.recall_solos(&[game]),
            _ => panic!("it holds nothing else"),
        }
    }
    model.turn_to(Some(3));
    let screen = Screen::of(&model);
    let marks = screen.grid.squares.iter().filter_map(|square| square.mark);
    assert_eq!((marks.count(), &*screen.tally.score), (1, "1–0"));
    model.turn_to(Some(99));
    assert_ne!(Screen::of(&model).phase, Phase::Solo);
}

fn against(kind: Kind, level: Level) -> Model {
    let mut model = Model::default();
    model.apply(Intent::Choose(kind));
    model.apply(Intent::Solo(Some(level)));
    model
}

fn question(effects: &[Effect]) -> Vec<u8> {
    let Some(Effect::Consult(question)) = effects.first() else {
        panic!("the worker was not asked");
    };
    question.clone()
}

fn marked(model: &Model) -> Vec<usize> {
    let squares = Screen::of(model).grid.squares;
    (0..squares.len())
        .filter(|&index| squares[index].mark.is_some())
        .collect()
}

#[test]
fn the_worker_is_asked_at_other_games_and_a_stale_answer_is_ignored() {
    let mut model = against(Kind::Five, Level::Hard);
    assert_eq!(Screen::of(&model).hardest_level, "Hard");
    let first = question(&model.apply(Intent::Play(cell(112))));
    assert_eq!(first, [2, 2, 112]);
    model.apply(Intent::Undo);
    let second = question(&model.apply(Intent::Play(cell(224))));
    model.hear_computer(&first, Some(cell(0)));
    model.let_computer_play(0);
    assert_eq!(marked(&model), [224]);
    for answer in [1, 2] {
        model.hear_computer(&second, Some(cell(answer)));
    }
    assert_eq!(marked(&model), [1, 224]);
}

#[test]
fn a_worker_that_fails_or_cheats_keeps_the_game_and_can_be_asked_again() {
    for answer in [None, Some(cell(40)), Some(cell(0)), Some(cell(255))] {
        let mut model = against(Kind::Ultimate, Level::Easy);
        let asked = question(&model.apply(Intent::Play(cell(40))));
        model.hear_computer(&asked, answer);
        assert!(
            Screen::of(&model)
                .headline
                .note
                .contains("Your game is kept")
        );
        assert!(has_action(&Screen::of(&model), Intent::ThinkAgain));
        assert_eq!(question(&model.apply(Intent::ThinkAgain)), asked);
        assert!(!has_action(&Screen::of(&model), Intent::ThinkAgain));
        assert_eq!(marked(&model), [40]);
    }
}

#[test]
fn undo_takes_back_a_move_and_the_reply_to_it() {
    let mut model = against(Kind::Classic, Level::Hard);
    assert!(!has_action(&Screen::of(&model), Intent::Undo));
    for index in [0, 1] {
        model.apply(Intent::Play(cell(index)));
        model.let_computer_play(0);
    }
    model.apply(Intent::Undo);
    assert_eq!(marked(&model), [0, 4]);

    model.apply(Intent::Solo(None));
    for index in [4, 0] {
        model.apply(Intent::Play(cell(index)));
    }
    model.apply(Intent::Undo);
    assert_eq!(marked(&model), [4]);
}

#[test]
fn each_game_has_its_own_table_through_a_reload() {
    let mut model = Model::default();
    model.apply(Intent::Solo(None));
    let mut saved = Vec::new();
    let moves = [10, 76, 82, 68, 224].map(|index| Intent::Play(cell(index)));
    for intent in [Intent::Play(cell(4)), Intent::Choose(Kind::Five)]
        .into_iter()
        .chain(moves)
    {
        for effect in model.apply(intent) {
            if let Effect::StoreSolo(game) = effect {
                saved.push(game);
            }
        }
    }
    let mut reloaded = Model::default();
    reloaded.restore_solos(saved);
    reloaded.turn_to(model.bookmark().solo);
    assert_eq!(marked(&reloaded), [10, 68, 76, 82, 224]);
    reloaded.apply(Intent::Choose(Kind::Classic));
    assert_eq!(marked(&reloaded), [4]);
}
