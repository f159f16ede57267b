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
        assert!(model.apply(Intent::Play(cell(index))).is_empty());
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
    model.apply(Intent::Solo(Some(Level::Unbeatable)));
    assert!(matches!(
        model.apply(Intent::Play(cell(0)))[..],
        [Effect::Think]
    ));
    assert!(model.apply(Intent::Play(cell(1))).is_empty());
    model.let_computer_play(0);
    let squares = Screen::of(&model).grid.squares;
    assert_eq!((squares[1].mark, squares[4].mark), (None, Some(Mark::O)));
}
