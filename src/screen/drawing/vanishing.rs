//! Vanishing is Classic's board, on which the mark that goes next is faint and dotted.

use noughts_games::rules::{Board, Cell};

use super::look::{Drawing, Note, Square};
use crate::screen::phrase::Phrase;

pub struct Vanishing;

impl Drawing for Vanishing {
    fn key(&self) -> &'static str {
        "vanishing"
    }

    fn name(&self) -> Phrase {
        Phrase("Vanishing")
    }

    fn explanation(&self) -> Phrase {
        Phrase(
            "Three in a line wins, but you only keep three marks. Play a fourth and your oldest, the dotted one, vanishes.",
        )
    }

    fn details(&self) -> Phrase {
        Phrase("The oldest mark goes before lines are counted. After 60 marks, it's a draw.")
    }

    fn why_drawn(&self) -> Phrase {
        Phrase("That was the 60th mark, and nobody has a line.")
    }

    fn picture(&self) -> &'static str {
        concat!(
            r#"<path class="fine" d="M17 2 16 46M32 2l1 44M2 16l44 1M2 33l44-1"/>"#,
            r#"<path class="x" d="M37 4l8 8m0-8-8 8M4 37l8 8m0-8-8 8"/>"#,
            r#"<path class="o" d="M8 4a4 4 0 1 0 1 0M41 37a4 4 0 1 0 1 0"/>"#,
            r#"<path class="x dotted" d="M14 14l21 21m0-21-21 21"/>"#,
        )
    }

    fn dress(&self, board: &Board, cell: Cell, square: &mut Square) {
        if board.moves().last() == Some(&cell) {
            square.label = Square::LAST_LABEL;
        } else if board.outcome().is_none() && board.kind().rules().vanishing(board) == Some(cell) {
            square.note = Note::Fading;
            square.label = Phrase("Row {0}, column {1}: {2}, vanishes next");
        }
    }
}
