//! A game in a room.

use noughts::screen::{Effect, Intent, Screen};

use crate::scene::{cell, plain, room, showing, snapshot};

#[test]
fn each_person_reads_their_own_part_in_the_game() {
    for (who, status, note) in [
        ("Ann", "O's turn", "You are X."),
        ("Bob", "O's turn: your move", "You are O."),
        ("Cat", "O's turn", "You're watching, and next to play."),
        ("Dan", "O's turn", "You're watching, number 2 in the queue."),
    ] {
        let headline = Screen::of(&showing(room(who, &[4]))).headline;
        assert_eq!((&*headline.status, &*plain(&headline.note)), (status, note));
    }
}

#[test]
fn a_tap_is_sent_and_does_not_mark_the_board() {
    let mut model = showing(room("Ann", &[]));
    let effects = model.apply(Intent::Play(cell(4)));
    assert!(matches!(effects[..], [Effect::Send(_)]));
    assert_eq!(Screen::of(&model).grid.squares[4].mark, None);
}

#[test]
fn reset_asks_first() {
    let mut model = showing(room("Ann", &[4, 0]));
    assert!(model.apply(Intent::Reset).is_empty());
    assert!(Screen::of(&model).question.contains("Clear the board"));
    assert!(matches!(
        model.apply(Intent::Confirm)[..],
        [Effect::Send(_)]
    ));
    assert_eq!(Screen::of(&model).question, "");
}

#[test]
fn a_question_about_a_game_that_has_ended_is_withdrawn() {
    let mut model = showing(room("Ann", &[4, 0]));
    model.apply(Intent::Reset);
    let mut next = room("Ann", &[]);
    next.game.0 += 1;
    model.show(snapshot(next));
    assert_eq!(Screen::of(&model).question, "");
    assert!(model.apply(Intent::Confirm).is_empty());
}
