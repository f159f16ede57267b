//! A board as one picture.

use noughts_games::rules::Board;

use super::drawing::pen::UNIT;
use super::drawing::{drawing, pen};
use super::grid::overlay;

/// An SVG made of numbers and constants, so it is safe as markup.
pub fn miniature(board: &Board) -> String {
    let drawing = drawing(board.kind());
    let mut markup = drawing.underlay(board) + &drawing.lines();
    for cell in board.cells() {
        if let Some(mark) = board.mark(cell) {
            let [y, x] = board.place(cell).map(|n| n * UNIT);
            let is_last = board.moves().last() == Some(&cell);
            markup += &format!(r#"<g class="glyph" transform="translate({x} {y})" data-side=""#);
            let glow = if is_last {
                r#"<circle cx="50" cy="50" r="44"/>"#
            } else {
                ""
            };
            markup += &format!(r#"{}">{glow}{}</g>"#, mark.as_str(), pen::MARKS);
        }
    }
    pen::svg("lines", board.side() * UNIT, &(markup + &overlay(board)))
}
