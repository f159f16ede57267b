//! The rooms played in lately, on the first screen.

use super::phrase::{Phrase, fill};
use super::who::{Picture, Who};
use crate::endpoint::Recent;
use crate::identity::Name;

/// More than this many are remembered, but not listed.
pub const LISTED: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct RecentRow {
    pub link: String,
    pub picture: Picture,
    pub people: String,
    pub detail: String,
    pub forget: String,
}

impl RecentRow {
    pub(super) fn of(recent: &Recent) -> RecentRow {
        let who = |(id, name): &(_, Name)| Who::called(&name.shown(), Picture::of(*id));
        let others: Vec<Who> = recent.others.iter().map(who).collect();
        let people = match &others[..] {
            [] => Phrase("A group").text(),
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
            None => Phrase("{0} won, {1} drawn, {2} lost"),
        };
        let score = recent.score;
        RecentRow {
            link: recent.room.fragment(),
            picture: others.first().map_or(Picture::Nobody, |it| it.picture),
            forget: fill(Phrase("Forget the room with {0}"), &[&people.as_str()]),
            people,
            detail: fill(detail, &[&score.wins, &score.draws, &score.losses]),
        }
    }
}
