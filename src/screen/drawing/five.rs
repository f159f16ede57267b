//! Five in a row is played on squared paper.

use noughts_games::rules::{Board, Cell};

use super::look::{Drawing, Square};
use super::pen;
use crate::screen::phrase::Phrase;

pub struct Five;

impl Drawing for Five {
    fn key(&self) -> &'static str {
        "five"
    }

    fn name(&self) -> Phrase {
        Phrase("Five in a row")
    }

    fn explanation(&self) -> Phrase {
        Phrase(
            "Take turns to mark any empty square. The first to get five in a line, across, down or diagonally, wins.",
        )
    }

    fn picture(&self) -> &'static str {
        concat!(
            r#"<path class="fine" d="M10 1v46M19 1v46M29 1v46M38 1v46M1 10h46M1 19h46M1 29h46M1 38h46"/>"#,
            r#"<path class="x" d="M3 40l5 5m0-5-5 5M12 31l5 5m0-5-5 5M21 21l6 6m0-6-6 6M31 12l5 5m0-5-5 5M40 3l5 5m0-5-5 5"/>"#,
            r#"<path class="o" d="M14 11a3 3 0 1 0 1 0M33 30a3 3 0 1 0 1 0M33 21a3 3 0 1 0 1 0"/>"#,
        )
    }

    fn lines(&self) -> String {
        let frame = "M4 0Q750 8 1500 2Q1494 750 1498 1500Q750 1493 0 1498Q7 750 2 0";
        pen::path("fine", &pen::grid([0, 0], 15, pen::UNIT, 5)) + &pen::path("", frame)
    }

    fn dress(&self, board: &Board, cell: Cell, square: &mut Square) {
        if board.moves().last() == Some(&cell) {
            square.label = Square::LAST_LABEL;
        }
    }

    fn keypad(&self, _board: &Board) -> Option<Cell> {
        None
    }
}
