//! The house rules in a few words.

use noughts_core::room::View;
use noughts_core::table::Settings;

use super::drawing::drawing;
use super::phrase::{Phrase, fill};

pub fn match_name(first_to: u8) -> String {
    match first_to {
        0 => Phrase("Open").text(),
        wins => fill(Phrase("First to {0}"), &[&u32::from(wins)]),
    }
}

/// The match if there is one, since it is the bigger news, and otherwise the clock.
pub fn summary(settings: Settings) -> String {
    match settings.turn_limit.seconds() {
        _ if settings.first_to > 0 => match_name(settings.first_to),
        Some(seconds) if settings.turn_limit.is_for_whole_game() => {
            fill(Phrase("{0} min each"), &[&(seconds / 60)])
        }
        Some(seconds) => fill(Phrase("{0} s a turn"), &[&seconds]),
        None => Phrase("No clock").text(),
    }
}

pub fn game_and_match(view: &View) -> String {
    let game = drawing(view.board.kind()).name();
    match u32::from(view.series.first_to) {
        0 => game.text(),
        wins => fill(Phrase("{1}, first to {0}"), &[&wins, &game]),
    }
}
