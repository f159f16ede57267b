//! The two players, and the clock between them.

use super::phrase::fill;
use super::table::{Player, Table};
use crate::game::Mark;
use crate::room::Stage;

/// The clock turns red, and screen readers hear of it, with this many seconds left.
const HURRY_SECONDS: u32 = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Seat {
    pub mark: Mark,
    pub name: String,
    pub detail: String,
    /// `free`, `away`, `turn`, `won` or nothing.
    pub state: &'static str,
}

impl Seat {
    pub(super) fn of(table: &Table, mark: Mark) -> Seat {
        let player = table.player(mark);
        Seat {
            mark,
            name: player.map_or("Free seat", |player| &player.name).into(),
            detail: player.map_or_else(|| "nobody yet".into(), detail),
            state: match (player, table.stage) {
                (None, _) => "free",
                (Some(player), _) if player.is_away => "away",
                (_, Stage::Turn(turn)) if turn == mark => "turn",
                (_, Stage::Over { winner, .. }) if winner == Some(mark) => "won",
                _ => "",
            },
        }
    }
}

fn detail(player: &Player) -> String {
    let phrase = match (player.seat_held, player.is_you, player.wins) {
        (Some(seconds @ 1..), ..) => return fill("held {0} s", &[&seconds]),
        _ if player.is_away => "away",
        (_, true, 1) => "you · 1 win",
        (_, true, _) => "you · {0} wins",
        (_, false, 1) => "1 win",
        (_, false, _) => "{0} wins",
    };
    fill(phrase, &[&player.wins])
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    pub seconds: Option<u32>,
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
            seconds: table.clock.map(|clock| clock.seconds),
            percent_left: percent.unwrap_or(0),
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
