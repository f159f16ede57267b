//! A table that the page keeps itself.

use noughts::engine::Level;
use noughts::game::Mark;
use noughts::screen::{Effect, Intent, Model, Phase, Screen};

use crate::scene::{cell, room, showing};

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
    assert!(screen.offers.has(&Intent::NextLevel));
    model.apply(Intent::NextLevel);
    let note = Screen::of(&model).headline.note;
    assert_eq!(note, "You are X, and the level is Medium.");
}

#[test]
fn what_is_stored_gives_the_same_screen() {
    let (model, effects) = beat_easy();
    let [Effect::StoreSolos(saved)] = &effects[..] else {
        panic!("the game was not stored");
    };
    let mut reloaded = Model::default();
    reloaded.restore_solos(saved);
    reloaded.turn_to(Some(0));
    assert_eq!(Screen::of(&reloaded), Screen::of(&model));
}

#[test]
fn damaged_storage_gives_a_legal_game() {
    let mut model = Model::default();
    model.restore_solos("\n\n\nL?4499猫");
    model.turn_to(Some(3));
    let screen = Screen::of(&model);
    let marks = screen.grid.squares.iter().filter_map(|square| square.mark);
    assert_eq!((marks.count(), &*screen.tally.score), (1, "1–0"));
    model.turn_to(Some(99));
    assert_ne!(Screen::of(&model).phase, Phase::Solo);
}
