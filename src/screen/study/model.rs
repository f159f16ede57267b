//! Everything that the study knows.

use noughts_core::identity::LinkError;
use noughts_games::engine::Query;
use noughts_games::rules::{Board, Cell, Kind};

use super::library::Library;
use super::puzzle::Solving;
use super::review::Review;
use super::scene::Scene;
use super::streak::Streak;
use super::trial::Trial;
use crate::screen::actions::Action;
use crate::screen::intent::{Intent, StudyIntent};
use crate::screen::model::Phase;
use crate::screen::phrase::{Phrase, translated};
use crate::screen::sheet::Sheet;

#[derive(Default)]
pub struct Study {
    /// The last is on the screen. With none, the room is.
    pub(super) pages: Vec<Page>,
    pub(super) sheet: Option<Sheet>,
    pub surroundings: Surroundings,
    /// The code of the language that phrases come out in.
    pub language: String,
    /// What is happening in the room, if it matters.
    pub(super) missed: String,
    /// What the worker was last asked, and whether it has failed to answer.
    pub(super) asked: Option<Query>,
    pub(super) is_computer_stuck: bool,
    /// The last cell tapped and why it was not played, for a moment.
    pub(super) refusal: Option<(Cell, Phrase)>,
    /// The cell that has been touched once.
    pub(super) aim: Option<Cell>,
    /// Whether the link reached the clipboard, for a moment after trying.
    pub(super) copied: Option<bool>,
    /// The puzzle that was left to answer the room.
    pub(super) interrupted: Option<Solving>,
    /// The game that is chosen for the next puzzle.
    pub(super) kind: Kind,
}

/// What the browser says, as of the player's last tap.
#[derive(Clone, Default)]
pub struct Surroundings {
    /// In days since 1970, by the player's calendar.
    pub today: u32,
    /// As it is stored.
    pub streak: String,
    /// The room that the page is in, if any.
    pub room: String,
    /// What a shared game's link begins with.
    pub site: String,
    pub can_share: bool,
    /// Random. It picks a puzzle.
    pub luck: u16,
}

pub enum Page {
    Games(Library),
    Review(Review),
    Trial(Trial),
    Puzzle(Solving),
    /// For a shared game that cannot be read.
    BadLink,
}

impl Study {
    /// How many steps back it would take to leave.
    pub(super) fn depth(&self) -> u8 {
        let is_asking = self.library().is_some_and(|it| it.forgetting.is_some());
        self.pages.len() as u8 + u8::from(self.sheet.is_some() || is_asking)
    }

    /// It may be beneath another page.
    pub(super) fn library(&self) -> Option<&Library> {
        match self.pages.first()? {
            Page::Games(library) => Some(library),
            _ => None,
        }
    }

    pub(super) fn library_mut(&mut self) -> Option<&mut Library> {
        match self.pages.first_mut()? {
            Page::Games(library) => Some(library),
            _ => None,
        }
    }

    /// Of the review that is on the screen.
    pub(super) fn ply(&self) -> Option<u8> {
        match self.pages.last()? {
            Page::Review(review) => Some(review.ply),
            _ => None,
        }
    }

    pub(super) fn streak(&self) -> Streak {
        Streak::read(&self.surroundings.streak).unwrap_or_default()
    }

    pub(super) fn query(&self) -> Option<Query> {
        match self.pages.last()? {
            Page::Review(review) => review.query(),
            Page::Trial(trial) => trial.query(),
            Page::Puzzle(solving) => solving.query(),
            Page::Games(_) | Page::BadLink => None,
        }
    }

    pub(super) fn scene(&self) -> Scene {
        match self.pages.last() {
            Some(Page::Games(library)) => library.scene(),
            Some(Page::Review(review)) => review.scene(),
            Some(Page::Trial(trial)) => trial.scene(),
            Some(Page::Puzzle(solving)) => solving.scene(self.streak()),
            Some(Page::BadLink) | None => Scene {
                title: Phrase("This link won't work").text(),
                note: translated(LinkError::Mistyped.reason(), 0),
                actions: vec![Action::plain(
                    Intent::Study(StudyIntent::Back),
                    Phrase("New room"),
                )],
                ..Scene::new(Phase::Outside, &Board::default(), None)
            },
        }
    }
}
