//! The study's screen, as a function of its model.

use noughts_games::puzzles::{Grade, Puzzle};

use super::model::{Page, Study};
use super::parts::Parts;
use super::scene::Scene;
use crate::screen::actions::Action;
use crate::screen::download;
use crate::screen::grid::{self, Grid};
use crate::screen::headline::{Headline, status_of_game};
use crate::screen::intent::{Intent, StudyIntent};
use crate::screen::invitation::{Invitation, Invite};
use crate::screen::model::Phase;
use crate::screen::offers::Offers;
use crate::screen::phrase::Phrase;
use crate::screen::question::Dialog;
use crate::screen::recent::forgetting;
use crate::screen::whole::Screen;

impl Study {
    pub fn screen(&self) -> Screen {
        let mut scene = self.scene();
        if self.is_computer_stuck {
            scene.note = download::FAILED.text();
            scene.actions.retain(|it| !it.is_loud);
            (scene.actions).insert(0, Action::loud(Intent::ThinkAgain, Phrase("Try again")));
        }
        for action in &mut scene.actions {
            // The way back to the room is then the loud one.
            action.is_loud &= self.missed.is_empty();
        }
        let refused = self.refusal.map(|it| it.0);
        let copied = (self.copied == Some(true)).then_some(Phrase("Copied! Paste it into a chat."));
        Screen {
            language: self.language.clone(),
            phase: scene.phase,
            seat: scene.table.seat,
            headline: self.headline(&scene),
            grid: Grid::of(&scene.table, self.aim, refused).advising(scene.advice),
            toast: self
                .refusal
                .map(|it| it.1)
                .or(copied)
                .unwrap_or_default()
                .text(),
            actions: scene.actions,
            offers: self.offers(),
            sheet: self.sheet,
            missed: self.missed.clone(),
            dialog: self.dialog().unwrap_or_default(),
            invite: Invite::of(&Invitation::default(), String::new(), self.copied),
            can_choose_game: true,
            ..Screen::default()
        }
    }

    pub fn parts(&self) -> Parts {
        let parts = match self.pages.last() {
            Some(Page::Games(library)) => library.parts(&self.surroundings.room),
            Some(Page::Review(review)) => review.parts(&self.surroundings.site),
            Some(Page::Trial(trial)) => trial.parts(),
            Some(Page::Puzzle(solving)) => solving.parts(self.streak()),
            Some(Page::BadLink) | None => Parts::default(),
        };
        let is_open = !self.pages.is_empty();
        Parts { is_open, ..parts }
    }

    fn headline(&self, scene: &Scene) -> Headline {
        let aiming = self.aim.map(|cell| grid::aiming(&scene.table.board, cell));
        Headline {
            title: scene.title.clone(),
            mood: scene.mood,
            status: match scene.phase {
                Phase::Solo | Phase::Review => status_of_game(&scene.table, true),
                _ => scene.title.clone(),
            },
            is_news: aiming.is_some() || self.is_computer_stuck,
            note: aiming.unwrap_or_else(|| scene.note.clone()),
            announcement: grid::spoken(&scene.table),
            ..Headline::default()
        }
    }

    fn offers(&self) -> Offers {
        let (study, library) = (Intent::Study, self.library());
        let review = match self.pages.last() {
            Some(Page::Review(review)) => Some(review),
            _ => None,
        };
        let mut offered = vec![
            (Intent::Share, self.surroundings.can_share),
            (
                study(StudyIntent::ToggleNames),
                review.is_some_and(|it| it.has_names()),
            ),
            (
                study(StudyIntent::MoreGames),
                library.is_some_and(|it| it.has_more_games),
            ),
            (
                study(StudyIntent::MoreRooms),
                library.is_some_and(|it| it.has_more_rooms()),
            ),
        ];
        let exists = |grade| Puzzle::after(0, self.kind, grade).is_some();
        offered.extend(Grade::ALL.map(|it| (study(StudyIntent::Pick(it)), exists(it))));
        let chosen = [
            (Intent::Choose(self.kind), true),
            (
                study(StudyIntent::ToggleNames),
                review.is_some_and(|it| it.shares_names),
            ),
        ];
        let mut offers = Offers::default();
        offers.amend(&offered, &chosen);
        offers
    }

    fn dialog(&self) -> Option<Dialog> {
        Some(Dialog {
            question: forgetting(self.library()?.forgetting.as_ref()?),
            confirm: Phrase("Confirm: forget it").into(),
            cancel: Phrase("Keep it").into(),
        })
    }
}
