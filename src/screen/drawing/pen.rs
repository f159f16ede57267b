//! Strokes that look drawn by hand. All are made of numbers and constants, so are safe as markup.

/// The side of a cell.
pub const UNIT: usize = 100;

/// The strokes of both marks, in one cell. The stylesheet shows those that are called for.
pub const MARKS: &str = concat!(
    r#"<path class="x" pathLength="1" d="M26 24Q47 47 76 76"/>"#,
    r#"<path class="x second" pathLength="1" d="M75 23Q47 48 25 77"/>"#,
    r#"<path class="o" pathLength="1" d="M56 23C34 19 21 36 22 53S38 79 53 78 79 63 78 47 62 22 43 27"/>"#,
);

pub fn svg(class: &str, size: usize, markup: &str) -> String {
    format!(r#"<svg class="{class}" viewBox="0 0 {size} {size}" aria-hidden="true">{markup}</svg>"#)
}

pub fn path(class: &str, strokes: &str) -> String {
    format!(r#"<path class="{class}" d="{strokes}"/>"#)
}

/// The lines between `count` by `count` squares, which stop `inset` short of the edge. Each bows a
/// little.
pub fn grid([x, y]: [usize; 2], count: usize, step: usize, inset: usize) -> String {
    let (middle, end) = (count * step / 2, count * step - inset);
    let mut strokes = String::new();
    for n in 1..count {
        let at = n * step;
        let (from, bow) = match n % 2 {
            0 => (at - 1, at + 3 * step / UNIT),
            _ => (at + 2, at - 3 * step / UNIT),
        };
        let down = [x + from, y + inset, x + bow, y + middle, x + at, y + end];
        let across = [x + inset, y + at, x + middle, y + bow, x + end, y + from];
        for [x1, y1, x2, y2, x3, y3] in [down, across] {
            strokes += &format!("M{x1} {y1}Q{x2} {y2} {x3} {y3}");
        }
    }
    strokes
}

/// Columns are lettered from the left, and rows numbered from the top, as in `h8`.
pub fn coordinate([row, column]: [usize; 2]) -> String {
    format!("{}{}", letter(column), row + 1)
}

/// Just outside the board, in its margins, so that they take nothing from its size.
pub fn coordinates(side: usize) -> String {
    let pair = |n: usize| {
        let (middle, bottom) = (n * UNIT + UNIT / 2, side * UNIT);
        let (letter, number) = (letter(n), n + 1);
        format!(
            r#"<text x="{middle}" y="{bottom}" dy="1em">{letter}</text><text x="-7" y="{middle}" dy=".35em" class="number">{number}</text>"#
        )
    };
    (0..side).map(pair).collect()
}

fn letter(column: usize) -> char {
    char::from(b'a' + column as u8)
}
