//! Everyone in the room, with their scores.

use super::phrase::fill;
use crate::game::Mark;
use crate::identity::Name;
use crate::room::{GameResult, Reason};
use crate::room::{Person, Standing, View};

#[derive(Clone, Debug, PartialEq)]
pub struct People {
    pub your_name: String,
    pub rows: Vec<Row>,
    pub last_game: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub name: String,
    /// Any of `you`, `owner` and `away`.
    pub tags: String,
    /// Their mark, or their place in the queue.
    pub side: String,
    pub standing: String,
    pub score: String,
    pub score_in_words: String,
}

impl People {
    pub(super) fn of(view: &View) -> People {
        People {
            your_name: view.name.clone(),
            rows: view.people.iter().map(row).collect(),
            last_game: view.last.as_ref().map(last_game).unwrap_or_default(),
        }
    }
}

fn row(person: &Person) -> Row {
    let (side, phrase) = match person.standing {
        Standing::Playing(mark) => (mark.as_str().into(), "playing {0}"),
        Standing::Queued { place, next: true } => (place.to_string(), "next up"),
        Standing::Queued { place, .. } => (place.to_string(), "number {0} in the queue"),
        Standing::Watching => (String::new(), "watching"),
    };
    let when = |applies, word| if applies { word } else { "" };
    let tags = [
        when(person.is_you, "you "),
        when(person.is_owner, "owner "),
        when(person.is_away, "away"),
    ];
    let standing = [
        when(person.is_you, "you · "),
        &fill(phrase, &[&side.as_str()]),
        when(person.is_owner, " · owner"),
        when(person.is_away, " · away"),
    ];
    let score = person.score;
    let scored = |phrase| fill(phrase, &[&score.wins, &score.draws, &score.losses]);
    Row {
        name: person.name.as_str().into(),
        tags: tags.concat(),
        standing: standing.concat(),
        side,
        score: scored("{0}–{1}–{2}"),
        score_in_words: scored("{0} won, {1} drawn, {2} lost"),
    }
}

fn winner_first(result: &GameResult) -> (&Name, &Name) {
    match result.winner {
        Some(Mark::O) => (&result.o, &result.x),
        _ => (&result.x, &result.o),
    }
}

pub fn outcome(result: &GameResult) -> String {
    let phrase = match result.reason {
        _ if result.winner.is_none() => "{0} drew with {1}.",
        Reason::Line => "{0} completed a line.",
        Reason::Time => "{1} ran out of time.",
        Reason::Resigned => "{1} resigned.",
        Reason::Left => "{1} left the game.",
    };
    let (winner, loser) = winner_first(result);
    fill(phrase, &[winner, loser])
}

fn last_game(result: &GameResult) -> String {
    let phrase = match result.reason {
        _ if result.winner.is_none() => "Last game: {0} drew with {1}.",
        Reason::Line => "Last game: {0} beat {1} with a line.",
        Reason::Time => "Last game: {0} beat {1} on time.",
        Reason::Resigned => "Last game: {0} beat {1}, who resigned.",
        Reason::Left => "Last game: {0} beat {1}, who left.",
    };
    let (winner, loser) = winner_first(result);
    fill(phrase, &[winner, loser])
}
