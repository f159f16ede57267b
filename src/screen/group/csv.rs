//! The standings as a file for a spreadsheet.

use noughts_core::room::group_view::Entry;

use crate::screen::phrase::Phrase;
use crate::screen::who::shown;

/// The name is the first column, so that its quotes count even where `;` is the separator.
const COLUMNS: [Phrase; 7] = [
    Phrase("Name"),
    Phrase("Rank"),
    Phrase("Points"),
    Phrase("Won"),
    Phrase("Drawn"),
    Phrase("Lost"),
    Phrase("Opponents' points"),
];

/// It begins with a byte order mark, without which Excel does not read it as UTF-8.
pub fn csv(entries: &[Entry]) -> String {
    let mut file = String::from('\u{feff}') + &COLUMNS.map(|it| text(&it.text())).join(",");
    for Entry { standing, name, .. } in entries {
        let score = standing.score;
        file += &format!("\r\n{}", text(&shown(name)));
        for number in [
            standing.rank,
            standing.points,
            score.wins,
            score.draws,
            score.losses,
            standing.opponents_points,
        ] {
            file += &format!(",{number}");
        }
    }
    file + "\r\n"
}

/// A spreadsheet takes a cell for a formula, a number or a date by its first character, quotes or
/// not. An apostrophe goes before any that could be.
fn text(cell: &str) -> String {
    let is_risky = |c: char| c.is_numeric() || "=+-@.$£€¥#(＝＋－＠".contains(c);
    let guard = if cell.starts_with(is_risky) { "'" } else { "" };
    format!("\"{guard}{}\"", cell.replace('"', "\"\""))
}
