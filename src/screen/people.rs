//! Everyone in the room, with their scores.

use noughts_core::results::Score;
use noughts_core::room::{Person, Standing, View};
use noughts_core::table::Named;

use super::actions::Action;
use super::intent::Intent;
use super::model::Model;
use super::notices::{self, Notice};
use super::phrase::{Phrase, fill};
use super::results;
use super::who::Who;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct People {
    pub rows: Vec<Row>,
    /// How many of them are here now.
    pub present: u32,
    pub last_game: String,
    /// Why the scores cannot be relied on, if they cannot.
    pub caveat: String,
    /// This browser's other players, but for one whom the page itself offers.
    pub others: Vec<Notice>,
    /// Whom this player could say they are.
    pub claims: Vec<Action>,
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
    pub(super) fn of(model: &Model, on_show: Option<&Notice>) -> People {
        let view = model.view();
        let mut others = notices::others(model);
        others.retain(|it| Some(it) != on_show);
        let last_game = view
            .last
            .as_ref()
            .map(|result| results::last_game(view, result));
        let claim = |it: &Named| {
            let label = fill(Phrase("I am {0}"), &[&Who::of(view, it.id, &it.name)]);
            Action::plain(Intent::Claim(it.id), label)
        };
        People {
            rows: view.people.iter().map(|person| row(view, person)).collect(),
            present: view.people.iter().filter(|it| !it.is_away).count() as u32,
            last_game: last_game.unwrap_or_default(),
            caveat: notices::about_scores(model),
            others,
            claims: view.claimable.iter().map(claim).collect(),
        }
    }
}

fn row(view: &View, person: &Person) -> Row {
    let side = match person.standing {
        Standing::Playing(mark) => mark.as_str().into(),
        Standing::Queued { place, .. } => place.to_string(),
        Standing::Watching => String::new(),
    };
    let when = |applies, word| if applies { word } else { "" };
    let tags = [
        when(person.is_you, "you "),
        when(person.is_owner, "owner "),
        when(person.is_away, "away"),
    ];
    let score = person.score;
    Row {
        who: Who::of(view, person.id, &person.name),
        tags: tags.concat(),
        standing: fill(standing(person), &[&side.as_str()]),
        side,
        score: figures(score),
        score_in_words: fill(
            Phrase("{0} won, {1} drawn, {2} lost"),
            &[&score.wins, &score.draws, &score.losses],
        ),
    }
}

/// In a right-to-left page it reads from the right, as its heading does.
pub(super) fn figures(score: Score) -> String {
    format!("{}–{}–{}", score.wins, score.draws, score.losses)
}

fn standing(person: &Person) -> Phrase {
    let [yours, away, theirs] = match person.standing {
        Standing::Playing(_) => [
            Phrase("you · playing {0}"),
            Phrase("playing {0} · away"),
            Phrase("playing {0}"),
        ],
        Standing::Queued { next: true, .. } => [
            Phrase("you · next up"),
            Phrase("next up · away"),
            Phrase("next up"),
        ],
        Standing::Queued { .. } => [
            Phrase("you · number {0} in the queue"),
            Phrase("number {0} in the queue · away"),
            Phrase("number {0} in the queue"),
        ],
        Standing::Watching => [
            Phrase("you · watching"),
            Phrase("watching · away"),
            Phrase("watching"),
        ],
    };
    match (person.is_you, person.is_away) {
        (true, _) => yours,
        (_, true) => away,
        _ => theirs,
    }
}
