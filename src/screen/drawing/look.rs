//! All that tells one game from another on the screen.

use noughts_games::rules::{Board, Cell, Mark};

use super::pen;
use crate::screen::phrase::Phrase;

/// Markup is the inside of an SVG, in which a cell is [`pen::UNIT`] wide. The stylesheet inks it.
pub trait Drawing {
    /// The value of `data-game`.
    fn key(&self) -> &'static str;

    fn name(&self) -> Phrase;

    /// At most two sentences, which are enough to start playing.
    fn explanation(&self) -> Phrase;

    /// The rest of the rules.
    fn details(&self) -> Phrase {
        Phrase("If the board fills up first, it's a draw.")
    }

    fn why_drawn(&self) -> Phrase {
        Phrase("The board is full, and nobody has a line.")
    }

    /// Markup 48 units square.
    fn picture(&self) -> &'static str;

    /// Markup for the empty board.
    fn lines(&self) -> String {
        pen::path("", &pen::grid([0, 0], 3, pen::UNIT, 5))
    }

    /// Markup beneath the marks.
    fn underlay(&self, _board: &Board) -> String {
        String::new()
    }

    /// Markup above the marks.
    fn overlay(&self, _board: &Board) -> String {
        String::new()
    }

    /// How far the stroke through a win runs past the centres of its ends.
    fn overshoot(&self) -> usize {
        36
    }

    /// Changes how a cell stands out and is read out.
    fn dress(&self, _board: &Board, _cell: Cell, _square: &mut Square) {}

    /// The top left of the three by three cells that the keys 1 to 9 take.
    fn keypad(&self, _board: &Board) -> Option<Cell> {
        Some(Cell(0))
    }

    /// Where the next move must go, if not anywhere.
    fn hint(&self, _board: &Board) -> Option<Phrase> {
        None
    }

    /// The same, for someone who cannot see the board.
    fn direction(&self, _board: &Board) -> String {
        String::new()
    }
}

/// One cell. There are up to 225 in every screen, so it allocates nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Square {
    pub mark: Option<Mark>,
    pub note: Note,
    pub is_legal: bool,
    /// Has gaps for the row, the column and what is in the cell.
    pub label: Phrase,
}

/// How a cell stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    Plain,
    Last,
    /// In the winning line.
    Won,
    /// A mark that no longer matters.
    Idle,
    /// The mark that vanishes next.
    Fading,
    /// Empty, but the rules send the player elsewhere.
    Barred,
    /// Touched once, of the twice that a small cell needs.
    Aimed,
    /// A first move that nobody has answered.
    Hint,
    /// The move that the computer would make.
    Advised,
    /// A move that is on its way.
    Sent,
    /// Just tapped, to no effect.
    Refused,
}

impl Note {
    /// The value of `data-note`.
    pub fn as_str(self) -> &'static str {
        match self {
            Note::Plain => "",
            Note::Last => "last",
            Note::Won => "won",
            Note::Idle => "idle",
            Note::Fading => "fading",
            Note::Barred => "barred",
            Note::Aimed => "aimed",
            Note::Hint => "hint",
            Note::Advised => "advised",
            Note::Sent => "sent",
            Note::Refused => "refused",
        }
    }
}

impl Square {
    pub const LABEL: Phrase = Phrase("Row {0}, column {1}: {2}");
    pub const LAST_LABEL: Phrase = Phrase("Row {0}, column {1}: {2}, last move");
}
