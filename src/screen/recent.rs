//! The rooms played in lately.

use noughts_core::identity::{Name, RoomName};
use noughts_core::storage::rooms::Recent;

use super::phrase::{Phrase, fill};
use super::picture::Picture;
use super::who::{Who, shown};

#[derive(Clone, Debug, PartialEq)]
pub struct RecentRow {
    pub link: String,
    pub picture: Picture,
    pub people: String,
    pub detail: String,
    pub forget: String,
    pub is_your_move: bool,
}

impl RecentRow {
    pub(super) fn of(recent: &Recent) -> RecentRow {
        let who = |(id, name): &(_, Name)| Who::called(&shown(name), Picture::of(*id, &[]));
        let others: Vec<Who> = recent.others.iter().map(who).collect();
        let people = match &others[..] {
            _ if let Some(name) = &recent.name => {
                Who::called(&name.shown(), Picture::Nobody).isolated()
            }
            [] if RoomName::is_group(recent.room.as_str()) => Phrase("A group").text(),
            [] => format!("\u{2068}#{}\u{2069}", recent.room.as_str()),
            [only] => only.isolated(),
            [first, second] => fill(Phrase("{0} and {1}"), &[first, second]),
            [first, second, rest @ ..] => fill(
                Phrase("{1}, {2} and {0} more"),
                &[&(rest.len() as u32), first, second],
            ),
        };
        let detail = match recent.is_your_move {
            Some(true) => Phrase("Your move · {0}–{1}–{2}"),
            Some(false) => Phrase("Their move · {0}–{1}–{2}"),
            // As its host, most likely.
            None if recent.score.is_blank() && RoomName::is_group(recent.room.as_str()) => {
                Phrase("")
            }
            None => Phrase("{0} won, {1} drawn, {2} lost"),
        };
        let score = recent.score;
        RecentRow {
            link: recent.room.fragment(),
            picture: others.first().map_or(Picture::Nobody, |it| it.picture),
            forget: fill(Phrase("Forget the room with {0}"), &[&people.as_str()]),
            people,
            is_your_move: recent.is_your_move == Some(true),
            detail: fill(detail, &[&score.wins, &score.draws, &score.losses]),
        }
    }
}

/// What Forget asks, which says what will go.
pub(super) fn forgetting(recent: &Recent) -> String {
    let phrase = match RoomName::is_group(recent.room.as_str()) {
        true if recent.is_host => Phrase(
            "Forget this group? This browser deletes all its results, and you can never host it again.",
        ),
        true => Phrase(
            "Forget this group? This browser deletes all its results, and your score of {1}–{2}–{3}.",
        ),
        false if recent.is_your_move.is_some() => Phrase(
            "Forget the room with {0}? This browser deletes your unfinished game, the earlier ones and your score of {1}–{2}–{3}.",
        ),
        false => Phrase(
            "Forget the room with {0}? This browser deletes your seat, every game there and your score of {1}–{2}–{3}.",
        ),
    };
    let (people, score) = (RecentRow::of(recent).people, recent.score);
    fill(
        phrase,
        &[&people.as_str(), &score.wins, &score.draws, &score.losses],
    )
}
