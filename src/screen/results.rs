//! How a game ended, in words.

use noughts_core::identity::Name;
use noughts_core::results::{GameResult, Reason};
use noughts_core::room::View;
use noughts_games::rules::Mark;

use super::drawing::drawing;
use super::phrase::{Phrase, fill};
use super::picture::Picture;
use super::who::{Who, shown};

/// The players of an unsigned game are looked for by name, those in their seats first.
pub fn winner_first(view: &View, result: &GameResult) -> (Who, Who) {
    let who = |mark, name: &Name| {
        let mut people = view.player(mark).into_iter().chain(&view.people);
        let signed = view.players_of(result.game).map(|ids| ids[mark as usize]);
        match signed.or(people.find(|it| it.name == *name).map(|it| it.id)) {
            Some(id) => Who::of(view, id, name),
            None => Who::called(&shown(name), Picture::Nobody),
        }
    };
    let (x, o) = (who(Mark::X, &result.x), who(Mark::O, &result.o));
    if result.winner == Some(Mark::O) {
        (o, x)
    } else {
        (x, o)
    }
}

/// For under a headline that says who won.
pub fn outcome(view: &View, result: &GameResult) -> String {
    let (winner, loser) = winner_first(view, result);
    // Someone who taps Leave may have no signature to give, but is then no longer listed.
    let is_listed = result
        .winner
        .is_some_and(|mark| view.player(mark.other()).is_some());
    let was_claimed = view.is_declared && is_listed;
    let phrase = match (result.reason, winner.is_you, loser.is_you) {
        (Reason::Called, ..) => Phrase("The tournament ended first, so it counts as a draw."),
        (Reason::Agreed, ..) => Phrase("The draw was agreed."),
        _ if result.winner.is_none() => drawing(view.board.kind()).why_drawn(),
        (Reason::Line, true, _) => Phrase("You completed a line."),
        (Reason::Line, ..) => Phrase("{0} completed a line."),
        (Reason::Time, _, true) => Phrase("You ran out of time."),
        (Reason::Time, ..) => Phrase("{1} ran out of time."),
        (Reason::Resigned, _, true) => Phrase("You resigned."),
        (Reason::Resigned, ..) => Phrase("{1} resigned."),
        (Reason::Left, _, true) if was_claimed => Phrase("You were away too long."),
        (Reason::Left, ..) if was_claimed => Phrase("{1} was away too long."),
        (Reason::Left, _, true) => Phrase("You left the game."),
        (Reason::Left, ..) => Phrase("{1} left the game."),
    };
    fill(phrase, &[&winner, &loser])
}

/// For a game that is no longer on the board.
pub fn last_game(view: &View, result: &GameResult) -> String {
    let phrase = match result.reason {
        _ if result.winner.is_none() => Phrase("Last game: {0} drew with {1}."),
        Reason::Line | Reason::Called | Reason::Agreed => {
            Phrase("Last game: {0} beat {1} with a line.")
        }
        Reason::Time => Phrase("Last game: {0} beat {1} on time."),
        Reason::Resigned => Phrase("Last game: {0} beat {1}, who resigned."),
        Reason::Left => Phrase("Last game: {0} beat {1}, who was gone."),
    };
    let (winner, loser) = winner_first(view, result);
    fill(phrase, &[&winner, &loser])
}

/// For a game that ended while the reader was not looking.
pub fn unseen(view: &View, result: &GameResult) -> String {
    let (winner, loser) = winner_first(view, result);
    let phrase = match (result.reason, winner.is_you, loser.is_you) {
        (Reason::Called, ..) => return outcome(view, result),
        (_, true, _) if result.winner.is_none() => Phrase("You drew with {1}."),
        (_, _, true) if result.winner.is_none() => Phrase("You drew with {0}."),
        (Reason::Left, _, true) => Phrase("You were gone, so {0} won your game."),
        (Reason::Time, _, true) => Phrase("You ran out of time, so {0} won your game."),
        (_, _, true) => Phrase("{0} won your game."),
        (_, true, _) => Phrase("You won your game with {1}."),
        _ => return last_game(view, result),
    };
    fill(phrase, &[&winner, &loser])
}

pub fn corrected(view: &View, result: &GameResult) -> String {
    let (winner, loser) = winner_first(view, result);
    let phrase = match result.winner {
        None => Phrase("A result was corrected: {0} drew with {1}."),
        Some(_) if winner.is_you => Phrase("A result was corrected: you beat {1}."),
        Some(_) if loser.is_you => Phrase("A result was corrected: {0} beat you."),
        Some(_) => Phrase("A result was corrected: {0} beat {1}."),
    };
    fill(phrase, &[&winner, &loser])
}
