//! The results as files for a spreadsheet: CSV, and the tables of a workbook.

use noughts_core::results::Reason;
use noughts_core::room::group_view::{Entry, PastGame, RoundView};
use noughts_games::rules::Board;
use serde::{Deserialize, Serialize};

use super::shown::Sight;
use super::words::INCOMPLETE;
use crate::screen::drawing::drawing;
use crate::screen::grid::coordinate;
use crate::screen::intent::Shown;
use crate::screen::phrase::Phrase;
use crate::screen::who::Who;

/// The name is the first column, so that its quotes count even where `;` is the separator.
const STANDINGS: [Phrase; 7] = [
    Phrase("Name"),
    Phrase("Rank"),
    Phrase("Points"),
    Phrase("Won"),
    Phrase("Drawn"),
    Phrase("Lost"),
    Phrase("Opponents' points"),
];

/// The results that are on show.
#[derive(Debug, Serialize, Deserialize)]
pub struct Report {
    /// The group's name, fit for a file's.
    pub name: String,
    /// The round's date in milliseconds since 1970, unless it has none or they are many.
    pub at: Option<u64>,
    /// The standings come first.
    pub tables: Vec<Table>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Table {
    pub title: String,
    /// The first has the headings.
    pub rows: Vec<Vec<Field>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Field {
    Text(String),
    Number(u32),
    /// In milliseconds since 1970.
    Date(u64),
    Blank,
}

impl Report {
    pub(super) fn of(sight: Sight) -> Report {
        let (rounds, is_of_all) = (sight.rounds(), sight.shown == Shown::All);
        let entries = match rounds[..] {
            [round] if !is_of_all => &round.entries,
            _ => sight.entries(),
        };
        let mut standings = Table::new(Phrase("Standings"), &[&STANDINGS]);
        standings
            .rows
            .extend(entries.iter().map(|it| standing(sight, it)));
        let is_under_way = sight.is_on() && sight.shown == Shown::Latest;
        let caveat = match rounds.iter().all(|it| it.is_whole) {
            true => is_under_way.then_some(Phrase("This round is still being played.")),
            false => Some(INCOMPLETE),
        };
        standings
            .rows
            .extend(caveat.map(|it| vec![Field::Text(it.text())]));

        let of_round = [Phrase("Round"), Phrase("Date"), Phrase("Game")];
        let mut each = Table::new(Phrase("Rounds"), &[&of_round, &STANDINGS]);
        let of_game = [
            Phrase("Played X"),
            Phrase("Played O"),
            Phrase("Winner"),
            Phrase("Ending"),
            Phrase("Play-off"),
            Phrase("Moves"),
        ];
        let mut games = Table::new(Phrase("Games"), &[&of_round, &of_game]);
        for round in &rounds {
            let front = front(sight, round);
            each.rows.extend(
                round
                    .entries
                    .iter()
                    .map(|it| [front.clone(), standing(sight, it)].concat()),
            );
            games.rows.extend(
                round
                    .games
                    .iter()
                    .rev()
                    .map(|it| [front.clone(), game(sight, round, it)].concat()),
            );
        }
        let name = sight
            .group
            .name
            .as_ref()
            .map(|it| it.shown())
            .unwrap_or_default();
        let words =
            name.split(|c: char| c.is_whitespace() || (c.is_ascii() && !c.is_ascii_alphanumeric()));
        let name = words
            .filter(|it| !it.is_empty())
            .collect::<Vec<_>>()
            .join("-");
        Report {
            name: if name.is_empty() {
                "noughts".into()
            } else {
                name
            },
            at: rounds
                .first()
                .map(|it| it.began_at)
                .filter(|&at| at > 0 && !is_of_all),
            tables: [Some(standings), is_of_all.then_some(each), Some(games)]
                .into_iter()
                .flatten()
                .collect(),
        }
    }

    /// The standings. It begins with a byte order mark, without which Excel does not read it as UTF-8.
    pub fn csv(&self) -> String {
        let field = |field: &Field| match field {
            Field::Text(text) => quoted(text),
            Field::Number(number) => number.to_string(),
            Field::Date(_) | Field::Blank => String::new(),
        };
        let line = |row: &Vec<Field>| row.iter().map(field).collect::<Vec<_>>().join(",") + "\r\n";
        String::from('\u{feff}') + &self.tables[0].rows.iter().map(line).collect::<String>()
    }
}

impl Table {
    fn new(title: Phrase, headings: &[&[Phrase]]) -> Table {
        let headings = headings
            .concat()
            .into_iter()
            .map(|it| Field::Text(it.text()));
        Table {
            title: title.text(),
            rows: vec![headings.collect()],
        }
    }
}

fn front(sight: Sight, round: &RoundView) -> Vec<Field> {
    let date = if round.began_at > 0 {
        Field::Date(round.began_at)
    } else {
        Field::Blank
    };
    vec![
        Field::Number(sight.place_of(round)),
        date,
        Field::Text(drawing(round.format.kind).name().text()),
    ]
}

fn name(who: Who) -> Field {
    Field::Text(who.name + &who.suffix)
}

fn standing(sight: Sight, entry: &Entry) -> Vec<Field> {
    let (it, score) = (entry.standing, entry.standing.score);
    let numbers = [
        it.rank,
        it.points,
        score.wins,
        score.draws,
        score.losses,
        it.opponents_points,
    ];
    [name(sight.who_is(entry))]
        .into_iter()
        .chain(numbers.map(Field::Number))
        .collect()
}

fn game(sight: Sight, round: &RoundView, game: &PastGame) -> Vec<Field> {
    let players = game.players.map(|id| name(sight.find(&round.entries, id)));
    let ending = match game.reason {
        Reason::Line if game.winner.is_some() => Phrase("A line"),
        Reason::Line | Reason::Agreed => Phrase("It's a draw"),
        Reason::Called => Phrase("Stopped when the round ended"),
        Reason::Time => Phrase("Out of time"),
        Reason::Resigned => Phrase("Resigned"),
        Reason::Left => Phrase("Dropped out"),
    };
    let board = Board::new(round.format.kind);
    let moves: Vec<String> = game
        .moves
        .iter()
        .map(|&it| coordinate(&board, it))
        .collect();
    let rest = [
        game.winner
            .map_or(Field::Blank, |it| players[it as usize].clone()),
        Field::Text(ending.text()),
        if game.is_playoff {
            Field::Text(Phrase("Play-off").text())
        } else {
            Field::Blank
        },
        Field::Text(moves.join(" ")),
    ];
    [&players[..], &rest].concat()
}

/// A spreadsheet takes a cell for a formula, a number or a date by its first character, quotes or
/// not. An apostrophe goes before any that could be.
fn quoted(cell: &str) -> String {
    let is_risky = |c: char| c.is_numeric() || "=+-@.$£€¥#(＝＋－＠".contains(c);
    let guard = if cell.starts_with(is_risky) { "'" } else { "" };
    format!("\"{guard}{}\"", cell.replace('"', "\"\""))
}
