//! What stands out on each board, and what is said about it.

use noughts::screen::{Effect, Grid, Intent, Note, Screen};
use noughts_games::rules::Kind;
use noughts_games::rules::ultimate::join;

use crate::scene::{cell, room_for, screen, showing, snapshot};

fn noted(grid: &Grid, note: Note) -> Vec<usize> {
    (0..grid.squares.len())
        .filter(|&index| grid.squares[index].note == note)
        .collect()
}

#[test]
fn ultimate_says_where_to_play_and_which_boards_are_won() {
    let moves = [(0, 3), (3, 0), (0, 4), (4, 0), (0, 5)].map(|(board, place)| join(board, place).0);
    let mut model = showing(room_for(Kind::Ultimate, "Bob", &moves));
    let Screen { grid, headline, .. } = Screen::of(&model);
    let legal: Vec<_> = (0..81)
        .filter(|&index| grid.squares[index].is_legal)
        .collect();
    assert_eq!(legal, [33, 34, 35, 42, 43, 44, 51, 52, 53]);
    assert_eq!(
        noted(&grid, Note::Plain),
        [27, 30, 33, 34, 35, 42, 43, 44, 51, 52, 53]
    );
    assert_eq!(grid.label(33), "Row 4, column 7: empty, playable");
    assert_eq!(grid.label(9), "Row 2, column 1: X, in a board won by X");
    assert_eq!(grid.overlay.matches(r#"data-side="X""#).count(), 1);
    let direction = "Play in rows 4 to 6, columns 7 to 9.";
    assert!(
        headline
            .announcement
            .ends_with(&format!("won its board. {direction}"))
    );

    assert!(model.apply(Intent::Play(cell(80))).is_empty());
    assert_eq!(Screen::of(&model).toast, "Play in the highlighted board.");
}

#[test]
fn vanishing_shows_the_mark_that_goes_next_until_the_game_ends() {
    let grid = |moves| screen(room_for(Kind::Vanishing, "Ann", moves)).grid;
    let moves = [0, 3, 1, 4, 8, 6, 2, 7, 5];
    assert_eq!(noted(&grid(&moves[..5]), Note::Fading), [0; 0]);
    assert_eq!(noted(&grid(&moves[..6]), Note::Fading), [0]);
    assert_eq!(
        grid(&moves[..7]).label(3),
        "Row 2, column 1: O, vanishes next"
    );
    assert_eq!(noted(&grid(&moves), Note::Fading), [0; 0]);
}

#[test]
fn every_cell_of_a_winning_line_stands_out() {
    for step in [1, 14, 15, 16] {
        let line = [0, 1, 2, 3, 4].map(|n| 20 + n * step);
        let moves = [
            line[0], 200, line[4], 202, line[1], 204, line[3], 206, line[2],
        ];
        let grid = screen(room_for(Kind::Five, "Ann", &moves)).grid;
        assert_eq!(noted(&grid, Note::Won), line.map(usize::from));
    }
}

#[test]
fn a_move_at_five_redraws_two_cells() {
    let grid = |moves| screen(room_for(Kind::Five, "Ann", moves)).grid.squares;
    let (before, after) = (grid(&[112]), grid(&[112, 113]));
    let changed = before
        .iter()
        .zip(&after)
        .filter(|(a, b)| (a.mark, a.note, a.label) != (b.mark, b.note, b.label));
    assert_eq!(changed.count(), 2);
}

#[test]
fn only_a_second_touch_on_the_same_cell_plays() {
    let mut model = showing(room_for(Kind::Five, "Ann", &[]));
    for index in [0, 17] {
        assert!(model.apply(Intent::Aim(cell(index))).is_empty());
    }
    model.show(snapshot(room_for(Kind::Five, "Ann", &[])));
    let Screen { grid, headline, .. } = Screen::of(&model);
    assert_eq!(noted(&grid, Note::Aimed), [17]);
    assert_eq!(headline.note, "Tap c2 again to play.");
    assert!(matches!(
        model.apply(Intent::Aim(cell(17)))[..],
        [Effect::Send(_)]
    ));

    model.apply(Intent::Aim(cell(5)));
    model.show(snapshot(room_for(Kind::Five, "Ann", &[17])));
    model.apply(Intent::Aim(cell(6)));
    assert_eq!(noted(&Screen::of(&model).grid, Note::Aimed), [0; 0]);
}
