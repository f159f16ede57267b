//! A puzzle being solved. No solution is stored: the solver answers whatever is played.

use noughts_games::engine::{Ask, Defence, Query};
use noughts_games::puzzles::{Grade, Puzzle};
use noughts_games::rules::{Board, Cell, Mark, Outcome};

use super::parts::Parts;
use super::scene::Scene;
use super::streak::Streak;
use crate::screen::actions::Action;
use crate::screen::drawing::drawing;
use crate::screen::grid::coordinate;
use crate::screen::intent::{Intent, StudyIntent};
use crate::screen::model::Phase;
use crate::screen::phrase::{Phrase, fill};
use crate::screen::sheet::Sheet;

#[derive(Clone)]
pub struct Solving {
    pub puzzle: Puzzle,
    /// If it is the puzzle of the day.
    pub day: Option<u32>,
    /// The last position on the way to the win, and the moves that it still takes from there.
    reached: (Board, u8),
    /// That, or with a move that is being judged or has been refuted.
    board: Board,
}

#[derive(PartialEq)]
enum State {
    Open,
    Judging,
    Wrong,
    Solved,
}

pub fn grade_name(grade: Grade) -> Phrase {
    match grade {
        Grade::Easy => Phrase("Easy"),
        Grade::Medium => Phrase("Medium"),
        Grade::Hard => Phrase("Hard"),
    }
}

impl Solving {
    pub fn new(puzzle: Puzzle, day: Option<u32>) -> Solving {
        Solving {
            reached: (puzzle.board.clone(), puzzle.moves),
            board: puzzle.board.clone(),
            puzzle,
            day,
        }
    }

    pub fn place(&mut self, cell: Cell) {
        if let Ok(board) = self.board.play(cell) {
            self.board = board;
        }
    }

    pub fn defend(&mut self, Defence { cell, loses_in }: Defence) {
        self.place(cell);
        if let Some(moves) = loses_in {
            self.reached = (self.board.clone(), moves);
        }
    }

    /// Takes back a wrong move.
    pub fn try_again(&mut self) {
        self.board = self.reached.0.clone();
    }

    pub fn is_solved(&self) -> bool {
        self.state() == State::Solved
    }

    pub fn is_wrong(&self) -> bool {
        self.state() == State::Wrong
    }

    pub fn query(&self) -> Option<Query> {
        let moves = self.reached.1 - 1;
        (self.state() == State::Judging).then(|| Query::new(&self.board, Ask::Defend { moves }))
    }

    pub fn scene(&self, streak: Streak) -> Scene {
        let mut scene = Scene::new(Phase::Puzzle, &self.board, Some(Mark::X));
        let (game, state) = (drawing(self.board.kind()), self.state());
        let task = Phrase("X to play and win in {0}");
        let (title, mood, note) = match state {
            State::Open if self.board != self.puzzle.board => {
                (task, "turn", Phrase("Right! O answers at {1}."))
            }
            State::Open if self.day.is_some_and(|it| streak.has_solved(it)) => (
                task,
                "turn",
                Phrase("You have solved this one. There's another tomorrow."),
            ),
            State::Open => (
                task,
                "turn",
                game.hint(&self.board)
                    .unwrap_or(Phrase("Count only X's moves.")),
            ),
            State::Judging => (task, "", Phrase("The computer is thinking…")),
            State::Wrong if self.board.turn() == Mark::O => {
                (Phrase("Not that one"), "lost", game.why_drawn())
            }
            State::Wrong => (
                Phrase("Not that one"),
                "lost",
                Phrase("O answers at {1}, and the win in {0} is gone."),
            ),
            State::Solved if self.day.is_some() => (
                Phrase("Solved!"),
                "won",
                Phrase("There's another tomorrow."),
            ),
            State::Solved => (Phrase("Solved!"), "won", Phrase("")),
        };
        let moves = u32::from(self.reached.1);
        let last = self
            .board
            .moves()
            .last()
            .map(|&it| coordinate(&self.board, it));
        (scene.title, scene.mood) = (fill(title, &[&moves]), mood);
        scene.note = fill(note, &[&moves, &last.unwrap_or_default().as_str()]);
        scene.table.can.play = state == State::Open;
        let (next, label) = (
            Intent::Study(StudyIntent::NextPuzzle),
            Phrase("Next puzzle"),
        );
        scene.actions = vec![
            Action {
                is_loud: state == State::Solved,
                ..Action::plain(next, label)
            },
            match state {
                State::Wrong => Action::loud(Intent::PlayAgain, Phrase("Try again")),
                _ => Action::plain(Intent::Open(Sheet::Puzzles), Phrase("Choose a puzzle")),
            },
        ];
        scene
    }

    pub fn parts(&self, streak: Streak) -> Parts {
        let Puzzle { board, .. } = &self.puzzle;
        let days = self.day.map(|it| streak.days(it)).filter(|&days| days > 0);
        let labels = [
            self.day.map(|_| Phrase("Today's puzzle").text()),
            Some(drawing(board.kind()).name().text()),
            Some(grade_name(self.puzzle.grade()).text()),
            days.map(|days| fill(Phrase("Streak: {0}"), &[&days])),
        ];
        let cells: Vec<String> = board
            .moves()
            .iter()
            .map(|cell| cell.0.to_string())
            .collect();
        Parts {
            caption: labels.into_iter().flatten().collect::<Vec<_>>().join(" · "),
            puzzle: cells.join(","),
            ..Parts::default()
        }
    }

    fn state(&self) -> State {
        match (
            self.board.outcome(),
            self.board.ply() - self.reached.0.ply(),
        ) {
            (Some(Outcome::Won { by: Mark::X, .. }), _) => State::Solved,
            (None, 0) => State::Open,
            (None, 1) => State::Judging,
            _ => State::Wrong,
        }
    }
}
