//! Ultimate outlines the boards that may be played in, and writes a big mark over each that is won.

use noughts_games::rules::ultimate::{Small, join, sent_to, small, split};
use noughts_games::rules::{Board, Cell, Mark};

use super::look::{Drawing, Note, Square};
use super::pen::{self, UNIT};
use crate::screen::phrase::{Phrase, fill};

/// The side of a small board.
const SMALL: usize = 3 * UNIT;

pub struct Ultimate;

impl Drawing for Ultimate {
    fn key(&self) -> &'static str {
        "ultimate"
    }

    fn name(&self) -> Phrase {
        Phrase("Ultimate")
    }

    fn explanation(&self) -> Phrase {
        Phrase(
            "Win three small boards in a line. The square that you pick sends your opponent to the matching small board.",
        )
    }

    fn details(&self) -> Phrase {
        Phrase(
            "A small board that is won or full is closed. If you are sent to one, play in any open board.",
        )
    }

    fn why_drawn(&self) -> Phrase {
        Phrase("Every small board is closed, and nobody has a line of them.")
    }

    fn picture(&self) -> &'static str {
        concat!(
            r#"<path class="open" d="M35 1h12v12H35z"/>"#,
            r#"<path class="fine broken" d="M5 1v46M9 1v46M22 1v46M26 1v46M39 1v46M43 1v46M1 5h46M1 9h46M1 22h46M1 26h46M1 39h46M1 43h46"/>"#,
            r#"<path d="M16 1 15 47M32 1l1 46M1 15l46 1M1 33l46-1"/>"#,
            r#"<path class="o" d="M7 36a5 5 0 1 0 1 0"/>"#,
            r#"<path class="x" d="M25 19l4 4m0-4-4 4M33 15l9-9m-6 0h6v6"/>"#,
        )
    }

    fn lines(&self) -> String {
        let mut fine = String::new();
        for index in 0..9 {
            fine += &pen::grid(corner(index), 3, UNIT, 26);
        }
        pen::path("fine", &fine) + &pen::path("", &pen::grid([0, 0], 3, SMALL, 8))
    }

    fn underlay(&self, board: &Board) -> String {
        let mut patches = String::new();
        for index in (0..9).filter(|&index| is_playable(board, index)) {
            let [x, y] = corner(index);
            patches += &format!(
                "M{} {}q110-5 224 0 20 1 21 22 4 110 0 224-1 20-22 21-110 4-224 0-20-1-21-22-4-110 0-224 1-20 22-21z",
                x + 39,
                y + 17
            );
        }
        pen::path("open", &patches)
    }

    fn overlay(&self, board: &Board) -> String {
        let last = board.moves().last().map(|&cell| split(cell)[0]);
        let mut markup = String::new();
        for index in 0..9 {
            let (side, strokes) = match small(board, index) {
                Small::Open => continue,
                Small::Won(mark) => (mark.as_str(), pen::MARKS),
                Small::Full => (
                    "",
                    r#"<path class="tie" d="M30 42q20-4 40 0M30 60q20-4 40 0"/>"#,
                ),
            };
            // Only the mark that has just been earned draws itself.
            let class = if last == Some(index) { "fresh" } else { "" };
            let [x, y] = corner(index);
            let place = format!("translate({x} {y})scale(3.6)translate(-8.3 -8.3)");
            markup += &format!(
                r#"<g data-side="{side}" class="glyph {class}" transform="{place}">{strokes}</g>"#
            );
        }
        markup
    }

    fn overshoot(&self) -> usize {
        110
    }

    fn dress(&self, board: &Board, cell: Cell, square: &mut Square) {
        let [index, _] = split(cell);
        let (state, is_last) = (small(board, index), board.moves().last() == Some(&cell));
        let is_free = square.mark.is_none() && is_playable(board, index);
        square.note = match square.mark {
            None if is_free => square.note,
            None => Note::Barred,
            Some(_) if is_last => Note::Last,
            Some(_) if state == Small::Open && board.outcome().is_none() => Note::Plain,
            Some(_) => Note::Idle,
        };
        square.label = match state {
            Small::Won(_) if is_last => {
                Phrase("Row {0}, column {1}: {2}, last move, which won its board")
            }
            _ if is_last => Square::LAST_LABEL,
            Small::Won(Mark::X) => Phrase("Row {0}, column {1}: {2}, in a board won by X"),
            Small::Won(Mark::O) => Phrase("Row {0}, column {1}: {2}, in a board won by O"),
            Small::Full => Phrase("Row {0}, column {1}: {2}, in a drawn board"),
            Small::Open if is_free => Phrase("Row {0}, column {1}: {2}, playable"),
            Small::Open => Square::LABEL,
        };
    }

    fn keypad(&self, board: &Board) -> Option<Cell> {
        Some(join(sent_to(board)?, 0))
    }

    fn hint(&self, board: &Board) -> Option<Phrase> {
        Some(match sent_to(board) {
            Some(_) => Phrase("Play in the highlighted board."),
            None => Phrase("Play in any open board."),
        })
    }

    fn direction(&self, board: &Board) -> String {
        let Some(first) = self.keypad(board) else {
            return Phrase("Play in any open board.").into();
        };
        let [row, column] = board.place(first).map(|n| n as u32 + 1);
        let phrase = Phrase("Play in rows {0} to {1}, columns {2} to {3}.");
        fill(phrase, &[&row, &(row + 2), &column, &(column + 2)])
    }
}

fn corner(index: u8) -> [usize; 2] {
    [
        usize::from(index % 3) * SMALL,
        usize::from(index / 3) * SMALL,
    ]
}

fn is_playable(board: &Board, index: u8) -> bool {
    board.outcome().is_none()
        && small(board, index) == Small::Open
        && sent_to(board).is_none_or(|sent_to| sent_to == index)
}
