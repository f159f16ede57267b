//! Your games: what is waiting, the rooms, and the finished games that have been read so far.

use std::collections::BTreeMap;

use noughts_core::formats::SoloGame;
use noughts_core::results::Score;
use noughts_core::storage::finished::Finished;
use noughts_core::storage::rooms::Recent;
use noughts_games::rules::{Board, Kind};

use super::parts::{Parts, RoomRow};
use super::rows;
use super::scene::Scene;
use crate::screen::drawing::drawing;
use crate::screen::model::Phase;
use crate::screen::phrase::{Phrase, fill};
use crate::screen::recent::RecentRow;

/// Besides those that are waiting, until the player asks for all.
pub const ROOMS_LISTED: usize = 5;

#[derive(Default)]
pub struct Library {
    pub rooms: Vec<Recent>,
    pub lists_all_rooms: bool,
    pub solos: Vec<SoloGame>,
    /// `None` until the first have been read.
    pub games: Option<Vec<Finished>>,
    pub has_more_games: bool,
    /// Some could not be read.
    pub has_gaps: bool,
    /// By room, in the order of [`Kind::ALL`].
    pub splits: BTreeMap<String, Vec<Score>>,
    /// The room that the player is being asked about.
    pub forgetting: Option<Recent>,
}

impl Library {
    pub fn has_more_rooms(&self) -> bool {
        !self.lists_all_rooms
            && self.rooms.iter().filter(|it| !is_waiting(it)).count() > ROOMS_LISTED
    }

    pub fn scene(&self) -> Scene {
        let has_no_games = self.games.as_ref().is_some_and(Vec::is_empty);
        let note = match has_no_games && self.rooms.is_empty() && self.solos.is_empty() {
            _ if self.has_gaps => Phrase("Some games couldn't be read just now."),
            true => Phrase("The games that you play are kept here, in this browser."),
            false => Phrase(""),
        };
        Scene {
            title: Phrase("Your games").text(),
            note: note.text(),
            ..Scene::new(Phase::Games, &Board::default(), None)
        }
    }

    /// `here` is the room that the page is in.
    pub fn parts(&self, here: &str) -> Parts {
        let row = |recent: &Recent| RoomRow {
            room: recent.room.as_str().into(),
            recent: RecentRow::of(recent),
            at: recent.saved_at,
            split: self
                .splits
                .get(recent.room.as_str())
                .map(|it| split(it, recent.score)),
            can_forget: recent.room.as_str() != here,
        };
        let most = if self.lists_all_rooms {
            usize::MAX
        } else {
            ROOMS_LISTED
        };
        Parts {
            waiting: self
                .rooms
                .iter()
                .filter(|it| is_waiting(it))
                .map(row)
                .collect(),
            solos: self.solos.iter().map(rows::unfinished).collect(),
            rooms: (self
                .rooms
                .iter()
                .filter(|it| !is_waiting(it))
                .take(most)
                .map(row))
            .collect(),
            games: self.games.iter().flatten().map(rows::finished).collect(),
            ..Parts::default()
        }
    }
}

fn is_waiting(room: &Recent) -> bool {
    room.is_your_move == Some(true)
}

/// `total` can have games of which this browser has only been told the score.
fn split(scores: &[Score], total: Score) -> Vec<[String; 2]> {
    let row = |(title, score): (Phrase, Score)| {
        let phrase = Phrase("{0} won, {1} drawn, {2} lost");
        [
            title.text(),
            fill(phrase, &[&score.wins, &score.draws, &score.losses]),
        ]
    };
    let rest = scores.iter().copied().fold(total, Score::minus);
    let rest = (!rest.is_blank()).then_some((Phrase("Earlier games"), rest));
    let titles = Kind::ALL.map(|kind| drawing(kind).name());
    let kinds = titles.into_iter().zip(scores.iter().copied());
    kinds.chain(rest).map(row).collect()
}
