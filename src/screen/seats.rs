//! The two players, their score and the clock.

use noughts_core::room::Stage;
use noughts_games::rules::Mark;

use super::house_rules::match_name;
use super::phrase::{Gap, Phrase, fill};
use super::picture::Picture;
use super::table::{Player, Side, Table};
use super::who::Who;

/// The clock turns red, and screen readers hear of it, with this many seconds left.
const HURRY_SECONDS: u32 = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seat {
    pub who: Who,
    pub side: Side,
    /// Why they are not attending, or else their time for the whole game.
    pub detail: String,
    /// Their name can be changed on this page.
    pub can_rename: bool,
    /// `free`, `away`, `turn`, `won`, `lost` or nothing.
    pub state: &'static str,
}

impl Seat {
    pub(super) fn of(table: &Table, mark: Mark, is_shared_screen: bool) -> Seat {
        let side = if mark == table.left {
            Side::Left
        } else {
            Side::Right
        };
        let Some(player) = table.player(mark) else {
            return Seat {
                who: Who::called(&Phrase("Empty seat").text(), Picture::Nobody),
                side,
                detail: String::new(),
                can_rename: false,
                state: "free",
            };
        };
        let detail = match player {
            Player { is_away: true, .. } => Phrase("away"),
            Player { is_busy: true, .. } if !player.who.is_you => Phrase("busy"),
            _ => Phrase(""),
        };
        let seconds = table.clock.and_then(|clock| {
            let other = clock.other?;
            Some(if table.stage == Stage::Turn(mark) {
                clock.seconds
            } else {
                other
            })
        });
        Seat {
            who: player.who.clone(),
            side,
            detail: seconds
                .filter(|_| detail == Phrase(""))
                .map_or(detail.text(), minutes),
            can_rename: player.who.is_you || is_shared_screen,
            state: match table.winner() {
                _ if player.is_away => "away",
                Some(winner) if winner == mark => "won",
                Some(_) => "lost",
                None if table.stage == Stage::Turn(mark) => "turn",
                None => "",
            },
        }
    }
}

/// The games that these two have played.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    /// Their wins, from the left.
    pub score: String,
    /// Their draws, or that the score is not yet whole.
    pub caption: String,
    /// `on` or `won` while those are a match's, and otherwise empty.
    pub series: &'static str,
    /// The winner of each of the last games, oldest first. A draw is nobody's.
    pub strip: Vec<Picture>,
    pub strip_in_words: String,
}

impl Tally {
    pub(super) fn of(table: &Table, is_loading: bool) -> Tally {
        let (Some(left), Some(right)) =
            (table.player(table.left), table.player(table.left.other()))
        else {
            return Tally::default();
        };
        let caption = match table.draws {
            _ if is_loading => Phrase("so far"),
            0 => Phrase(""),
            _ => Phrase("{0} draw|{0} draws"),
        };
        let mut tally = Tally {
            score: format!("{}–{}", left.wins, right.wins),
            caption: fill(caption, &[&table.draws]),
            ..Tally::default()
        };
        if table.series.first_to > 0 {
            let [left, right] =
                [table.left, table.left.other()].map(|it| table.series.wins[it as usize]);
            tally.score = format!("{left}–{right}");
            tally.series = if table.is_match_over() { "won" } else { "on" };
            if !is_loading {
                tally.caption = match_name(table.series.first_to);
            }
        }
        let mut winners = String::new();
        for winner in &table.last_games {
            let who = winner
                .and_then(|mark| table.player(mark))
                .map(|player| &player.who);
            tally
                .strip
                .push(who.map_or(Picture::Nobody, |who| who.picture));
            let name: &dyn Gap = match who {
                Some(who) => who,
                None => &Phrase("a draw"),
            };
            match winners.is_empty() {
                true => name.write(&mut winners),
                false => winners = fill(Phrase("{0}, {1}"), &[&winners.as_str(), name]),
            }
        }
        tally.strip_in_words = fill(
            Phrase("Winners of the last games: {0}"),
            &[&winners.as_str()],
        );
        tally
    }
}

/// Such as `2:05`.
pub fn minutes(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clock {
    /// Seconds, or above 60 minutes and seconds. Empty if there is no limit.
    pub left: String,
    pub percent_left: u32,
    /// `off`, `paused`, `running` or `low`.
    pub state: &'static str,
}

impl Clock {
    pub(super) fn of(table: &Table) -> Clock {
        let percent = table
            .clock
            .and_then(|clock| clock.seconds.saturating_mul(100).checked_div(clock.limit));
        Clock {
            left: match table.clock.map(|clock| clock.seconds) {
                Some(seconds @ 61..) => minutes(seconds),
                seconds => seconds.map(|it| it.to_string()).unwrap_or_default(),
            },
            percent_left: percent.unwrap_or(0).min(100),
            state: match table.clock {
                None => "off",
                Some(clock) if !clock.running => "paused",
                Some(_) if is_nearly_up(table) => "low",
                Some(_) => "running",
            },
        }
    }
}

pub fn is_nearly_up(table: &Table) -> bool {
    table
        .clock
        .is_some_and(|clock| clock.running && clock.seconds <= HURRY_SECONDS)
}
