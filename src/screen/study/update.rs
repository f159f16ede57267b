//! How the study changes, and what the browser must do about it.

use std::cmp::Reverse;

use noughts_core::formats::{SoloGame, unpack_transcript};
use noughts_core::identity::RoomName;
use noughts_core::results::Score;
use noughts_core::storage::finished::Finished;
use noughts_core::storage::rooms::Recent;
use noughts_games::engine::{Query, Reply};
use noughts_games::puzzles::Puzzle;
use noughts_games::rules::Cell;

use super::effect::StudyEffect as Effect;
use super::library::Library;
use super::model::{Page, Study};
use super::puzzle::Solving;
use super::review::Review;
use super::rows::name_the_computer;
use super::trial::Trial;
use crate::screen::grid;
use crate::screen::intent::{Intent, StudyIntent};
use crate::screen::message::{Order, Place, Report};
use crate::screen::phrase::Phrase;

impl Study {
    pub fn obey(&mut self, order: Order) -> Vec<Effect> {
        self.change(|this| {
            match order {
                Order::Open(place) => return this.open(place),
                Order::Back => this.go_back(),
                Order::Close => this.close(),
                Order::Show(ply) => return this.carry_out_own(StudyIntent::Show(ply)),
                Order::Tell(missed) => {
                    this.missed = missed;
                    return this.library().map(|_| Effect::ListRooms);
                }
            }
            None
        })
    }

    pub fn apply(&mut self, intent: Intent) -> Vec<Effect> {
        self.change(|this| this.carry_out(intent))
    }

    /// The worker's reply to `query`, or `None` if it failed. The player may have moved on.
    pub fn hear_computer(&mut self, query: &Query, reply: Option<Reply>) -> Vec<Effect> {
        self.change(|this| {
            this.asked.as_ref().filter(|&asked| asked == query)?;
            match (this.pages.last_mut()?, reply) {
                (Page::Review(review), Some(Reply::Finding(it))) => review.analysis.hear(it),
                (Page::Trial(trial), Some(Reply::Move(cell))) => trial.place(cell),
                (Page::Puzzle(solving), Some(Reply::Defence(it))) => solving.defend(it),
                _ => this.is_computer_stuck = true,
            }
            None
        })
    }

    pub fn hear_clipboard(&mut self, has_copied: bool) {
        self.copied = Some(has_copied);
    }

    /// With the game on each solo table.
    pub fn list_rooms(&mut self, rooms: Vec<Recent>, mut solos: Vec<SoloGame>) {
        // A group's page has no board for them, and its clock would run meanwhile.
        let can_resume = !RoomName::is_group(&self.surroundings.room);
        solos.retain(|it| can_resume && !it.is_blank() && it.result().is_none());
        solos.sort_by_key(|it| Reverse(it.played_at));
        if let Some(library) = self.library_mut() {
            (library.rooms, library.solos) = (rooms, solos);
        }
    }

    /// Adds these to those that are listed.
    pub fn list_games(&mut self, games: Vec<Finished>, has_more: bool, has_gaps: bool) {
        if let Some(library) = self.library_mut() {
            library.games.get_or_insert_default().extend(games);
            (library.has_more_games, library.has_gaps) = (has_more, has_gaps);
        }
    }

    /// A room's score at each game, or `None` if its games could not be read.
    pub fn split(&mut self, room: String, scores: Option<Vec<Score>>) {
        if let Some(library) = self.library_mut() {
            library.has_gaps |= scores.is_none();
            library.splits.extend(scores.map(|it| (room, it)));
        }
    }

    /// Adds what any change may call for: word to the room, and a question for the computer.
    fn change(&mut self, change: impl FnOnce(&mut Study) -> Option<Effect>) -> Vec<Effect> {
        let (depth, ply) = (self.depth(), self.ply());
        let effect = change(self);
        let report = (self.depth() != depth).then(|| Effect::Report(Report::Depth(self.depth())));
        let mut effects: Vec<Effect> = report.into_iter().chain(effect).collect();
        let stepped = self
            .ply()
            .filter(|&now| ply.is_some_and(|before| before != now));
        effects.extend(stepped.map(|it| Effect::Report(Report::Ply(it))));
        let query = self.query();
        if query != self.asked {
            let is_for_a_move = !matches!(self.pages.last(), Some(Page::Review(_)));
            (self.asked, self.is_computer_stuck) = (query.clone(), false);
            effects.extend(query.map(|query| Effect::Ask {
                query,
                is_for_a_move,
            }));
        }
        effects
    }

    fn open(&mut self, place: Place) -> Option<Effect> {
        self.close();
        self.turn_to(match place {
            Place::Games => Page::Games(Library::default()),
            Place::Puzzles => self.puzzle_in_hand(),
            Place::Review { game, you } => unpack_transcript(&game)
                .map_or(Page::BadLink, |it| Page::Review(Review::new(it, you))),
        });
        self.library().map(|_| Effect::List)
    }

    fn close(&mut self) {
        self.clear();
        self.pages.clear();
        self.missed.clear();
    }

    /// One puzzle takes the place of another.
    fn turn_to(&mut self, page: Page) {
        self.clear();
        self.pages.pop_if(|it| matches!(it, Page::Puzzle(_)));
        if let Page::Puzzle(solving) = &page {
            (self.kind, self.interrupted) = (solving.puzzle.board.kind(), None);
        }
        self.pages.push(page);
    }

    fn go_back(&mut self) {
        if self.depth() == self.pages.len() as u8 {
            self.pages.pop();
        }
        self.clear();
    }

    /// Takes away all that lies over the page.
    fn clear(&mut self) {
        (self.sheet, self.refusal, self.aim, self.copied) = (None, None, None, None);
        if let Some(library) = self.library_mut() {
            library.forgetting = None;
        }
    }

    fn daily_puzzle(&self) -> Page {
        let today = self.surroundings.today;
        Page::Puzzle(Solving::new(Puzzle::of_day(today), Some(today)))
    }

    fn puzzle_in_hand(&self) -> Page {
        (self.interrupted.clone()).map_or_else(|| self.daily_puzzle(), Page::Puzzle)
    }

    fn carry_out(&mut self, intent: Intent) -> Option<Effect> {
        match (intent, self.pages.last_mut()?) {
            (Intent::Play(cell), _) => return self.play(cell),
            (Intent::Aim(cell), _) => {
                match self.aim == Some(cell) || self.why_not(cell).is_some() {
                    true => return self.play(cell),
                    false => self.aim = Some(cell),
                }
            }
            (Intent::Open(sheet), _) => self.sheet = Some(sheet),
            (Intent::Close | Intent::Cancel, _) => self.clear(),
            (Intent::Fade, _) => {
                self.refusal = None;
                self.copied.take_if(|has_copied| *has_copied);
            }
            (Intent::ThinkAgain, _) => self.asked = None,
            (Intent::JoinFriend, page) => {
                if let Page::Puzzle(solving) = page {
                    self.interrupted = Some(solving.clone()).filter(|it| !it.is_solved());
                }
                self.close();
            }
            (Intent::Puzzles, Page::Puzzle(_)) => self.turn_to(self.daily_puzzle()),
            (Intent::Puzzles, _) => self.turn_to(self.puzzle_in_hand()),
            (Intent::Choose(kind), _) => self.kind = kind,
            (Intent::Visit(room), _) => return self.leave_for(Report::Visit(room)),
            (Intent::ResumeSolo(kind, level), _) => {
                return self.leave_for(Report::Solo(kind, level));
            }
            (Intent::Undo, Page::Trial(trial)) => trial.undo(),
            (Intent::PlayAgain, Page::Trial(trial)) => trial.restart(),
            (Intent::PlayAgain, Page::Puzzle(solving)) => solving.try_again(),
            (Intent::Copy, Page::Review(review)) => {
                return Some(Effect::Copy(review.link(&self.surroundings.site)));
            }
            (Intent::Share, Page::Review(review)) => {
                let message = Phrase("Have a look at this game").text();
                let link = review.link(&self.surroundings.site);
                return Some(Effect::Share { message, link });
            }
            (Intent::Confirm, Page::Games(library)) => {
                let room = library.forgetting.take()?.room;
                library.rooms.retain(|it| it.room != room);
                library.games = None;
                return Some(Effect::Forget(room.as_str().into()));
            }
            (Intent::Study(intent), _) => return self.carry_out_own(intent),
            _ => {}
        }
        None
    }

    fn carry_out_own(&mut self, intent: StudyIntent) -> Option<Effect> {
        match (intent, self.pages.last_mut()?) {
            (StudyIntent::Back, _) => self.go_back(),
            (StudyIntent::Review(index), Page::Games(library)) => {
                let mut finished = library.games.as_ref()?.get(index)?.clone();
                name_the_computer(&mut finished);
                self.turn_to(Page::Review(Review::new(finished.game, finished.you)));
            }
            (StudyIntent::MoreGames, Page::Games(_)) => return Some(Effect::ListMore),
            (StudyIntent::MoreRooms, Page::Games(library)) => library.lists_all_rooms = true,
            (StudyIntent::Split(room), Page::Games(library)) => {
                return library
                    .splits
                    .remove(&room)
                    .is_none()
                    .then_some(Effect::Split(room));
            }
            (StudyIntent::Forget(room), Page::Games(library)) => {
                library.forgetting = library
                    .rooms
                    .iter()
                    .find(|it| it.room.as_str() == room)
                    .cloned();
            }
            (StudyIntent::Show(ply), Page::Review(review)) => review.show(ply),
            (StudyIntent::Previous, Page::Review(review)) => review.step(-1),
            (StudyIntent::Next, Page::Review(review)) => review.step(1),
            (StudyIntent::ToggleNames, Page::Review(review)) => review.shares_names ^= true,
            (StudyIntent::SavePicture, Page::Review(_)) => return Some(Effect::SavePicture),
            (StudyIntent::TryFromHere, Page::Review(review)) => {
                let trial = Trial::new(review.position_to_try());
                self.turn_to(Page::Trial(trial));
            }
            (StudyIntent::Pick(grade), Page::Puzzle(_)) => {
                let puzzle = Puzzle::after(self.surroundings.luck.into(), self.kind, grade)?;
                self.turn_to(Page::Puzzle(Solving::new(puzzle, None)));
            }
            (StudyIntent::NextPuzzle, Page::Puzzle(Solving { puzzle, .. })) => {
                let puzzle = Puzzle::after(puzzle.index, puzzle.board.kind(), puzzle.grade())?;
                self.turn_to(Page::Puzzle(Solving::new(puzzle, None)));
            }
            _ => {}
        }
        None
    }

    fn leave_for(&mut self, report: Report) -> Option<Effect> {
        self.close();
        Some(Effect::Report(report))
    }

    fn why_not(&self, cell: Cell) -> Option<Phrase> {
        let table = self.scene().table;
        match self.pages.last()? {
            Page::Review(_) => Some(Phrase("Tap Try from here to play on.")),
            Page::Puzzle(solving) if solving.is_wrong() => Some(Phrase("Tap Try again first.")),
            _ => grid::refusal(&table, cell),
        }
    }

    fn play(&mut self, cell: Cell) -> Option<Effect> {
        (self.refusal, self.aim) = (self.why_not(cell).map(|why| (cell, why)), None);
        let streak = self.streak();
        match self.pages.last_mut().filter(|_| self.refusal.is_none())? {
            Page::Trial(trial) => trial.place(cell),
            Page::Puzzle(solving) => {
                solving.place(cell);
                let day = solving.day.filter(|_| solving.is_solved())?;
                self.surroundings.streak = streak.after_solving(day).written();
                return Some(Effect::StoreStreak(self.surroundings.streak.clone()));
            }
            _ => {}
        }
        None
    }
}
