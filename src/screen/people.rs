//! Everyone in the room, with their scores.

use super::phrase::fill;
use super::results;
use super::who::Who;
use crate::room::{Person, Standing, View};

#[derive(Clone, Debug, PartialEq)]
pub struct People {
    pub rows: Vec<Row>,
    pub last_game: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub who: Who,
    /// For scripts: any of `you`, `owner` and `away`.
    pub tags: String,
    /// Their mark, or their place in the queue.
    pub side: String,
    pub standing: String,
    pub score: String,
    pub score_in_words: String,
}

impl People {
    pub(super) fn of(view: &View) -> People {
        let last_game = view
            .last
            .as_ref()
            .map(|result| results::last_game(view, result));
        People {
            rows: view.people.iter().map(|person| row(view, person)).collect(),
            last_game: last_game.unwrap_or_default(),
        }
    }
}

fn row(view: &View, person: &Person) -> Row {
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
        when(person.is_away, " · away"),
    ];
    let score = person.score;
    let scored = |phrase| fill(phrase, &[&score.wins, &score.draws, &score.losses]);
    Row {
        who: Who::of(view, person.id, &person.name),
        tags: tags.concat(),
        standing: standing.concat(),
        side,
        score: scored("{0}–{1}–{2}"),
        score_in_words: scored("{0} won, {1} drawn, {2} lost"),
    }
}
