//! A finished game to step through, with the move that lost it.

use noughts_core::formats::pack_transcript;
use noughts_core::results::{Reason, Transcript};
use noughts_games::engine::{Analysis, Finding, Query};
use noughts_games::rules::{Board, Cell, Kind, Mark};

use super::parts::{MoveChip, Parts};
use super::scene::Scene;
use crate::screen::actions::Action;
use crate::screen::drawing::drawing;
use crate::screen::grid::coordinate;
use crate::screen::intent::{Intent, StudyIntent};
use crate::screen::miniature::miniature;
use crate::screen::model::Phase;
use crate::screen::payload::spell_shared_game;
use crate::screen::phrase::{Phrase, fill};
use crate::screen::picture::Picture;
use crate::screen::sheet::Sheet;
use crate::screen::who::{Who, shown};

pub struct Review {
    game: Transcript,
    you: Option<Mark>,
    /// How many moves are on the board.
    pub ply: u8,
    pub analysis: Analysis,
    pub shares_names: bool,
}

impl Review {
    pub fn new(game: Transcript, you: Option<Mark>) -> Review {
        Review {
            ply: game.board.ply(),
            analysis: Analysis::new(&game.board, game.winner.map(Mark::other)),
            shares_names: false,
            game,
            you,
        }
    }

    pub fn show(&mut self, ply: u8) {
        self.ply = ply.min(self.game.board.ply());
    }

    pub fn step(&mut self, by: i8) {
        self.show(self.ply.saturating_add_signed(by));
    }

    pub fn query(&self) -> Option<Query> {
        let (ply, ask) = self.analysis.question()?;
        Some(Query::new(&self.game.board.rewound(ply), ask))
    }

    /// The one on the board. At the losing move or the end it is the one in which the game was lost.
    pub fn position_to_try(&self) -> Board {
        let board = self.game.board.rewound(self.ply);
        match self.losing_move() {
            Some((ply, _)) if self.ply == ply || board == self.game.board => board.rewound(ply - 1),
            _ if board.outcome().is_some() => board.rewound(self.ply - 1),
            _ => board,
        }
    }

    pub fn has_names(&self) -> bool {
        self.game.names.iter().any(Option::is_some)
    }

    pub fn link(&self, site: &str) -> String {
        let names = (self.game.names.clone()).map(|it| it.filter(|_| self.shares_names));
        let game = Transcript {
            names,
            ..self.game.clone()
        };
        site.to_owned() + &spell_shared_game(&pack_transcript(&game))
    }

    pub fn scene(&self) -> Scene {
        let losing = self.losing_move();
        let show =
            |(ply, _)| Action::loud(Intent::Study(StudyIntent::Show(ply)), Phrase("Show me"));
        let others = [
            Action::plain(
                Intent::Study(StudyIntent::TryFromHere),
                Phrase("Try from here"),
            ),
            Action::plain(Intent::Open(Sheet::Share), Phrase("Share game")),
        ];
        Scene {
            advice: (losing.filter(|it| it.0 == self.ply))
                .map(|(ply, better)| (better, mover(ply))),
            title: self.title(),
            note: self.note(),
            actions: losing.map(show).into_iter().chain(others).collect(),
            ..Scene::new(Phase::Review, &self.game.board.rewound(self.ply), None)
        }
    }

    pub fn parts(&self, site: &str) -> Parts {
        let name = |mark: Mark| match &self.game.names[mark as usize] {
            Some(name) => shown(name),
            None if self.you == Some(mark) => Phrase("You").text(),
            None => String::new(),
        };
        Parts {
            players: Mark::BOTH.map(name),
            moves: (1..=self.game.board.ply())
                .map(|ply| self.chip(ply))
                .collect(),
            ply: self.ply,
            link: self.link(site),
            picture: miniature(&self.game.board),
            ..Parts::default()
        }
    }

    /// Its number, and a better one.
    fn losing_move(&self) -> Option<(u8, Cell)> {
        match self.analysis.earliest()? {
            (ply, Finding::Lost { better, .. } | Finding::ProbablyLost { better }) => {
                Some((ply, better))
            }
            _ => None,
        }
    }

    fn chip(&self, ply: u8) -> MoveChip {
        let (verdict, label) = match self.analysis.finding(ply) {
            Some(Finding::Lost { .. }) => ("lost", Some(self.note())),
            Some(Finding::ProbablyLost { .. }) => ("probably", Some(self.note())),
            Some(Finding::TooLate) => ("late", None),
            _ => ("", None),
        };
        MoveChip {
            ply,
            mark: mover(ply),
            cell: self.name_of_move(ply),
            verdict,
            label: label.unwrap_or_else(|| mover(ply).as_str().into()),
        }
    }

    fn name_of_move(&self, ply: u8) -> String {
        coordinate(
            &self.game.board,
            self.game.board.moves()[usize::from(ply) - 1],
        )
    }

    fn title(&self) -> String {
        let (ply, all) = (u32::from(self.ply), u32::from(self.game.board.ply()));
        match (self.analysis.finding(self.ply), self.game.winner) {
            (Some(Finding::Lost { moves, .. }), Some(winner)) if ply < all => fill(
                Phrase("Now {1} wins in {0}"),
                &[&u32::from(moves), &winner.as_str()],
            ),
            _ if ply < all => fill(Phrase("Move {0} of {1}"), &[&ply, &all]),
            (_, None) => Phrase("It's a draw").text(),
            (_, winner) if winner == self.you => Phrase("You won").text(),
            (_, Some(winner)) => fill(Phrase("{0} won"), &[&self.who(winner)]),
        }
    }

    fn note(&self) -> String {
        if let Some((ply, _)) = self.analysis.question() {
            return fill(
                Phrase("The computer is looking at move {0}…"),
                &[&u32::from(ply)],
            );
        }
        let (phrase, ply, better) = match self.analysis.earliest() {
            Some((ply, Finding::Lost { better, .. })) => (
                Phrase("Move {0}, at {1}, lost the game. {2} was better."),
                ply,
                better,
            ),
            Some((ply, Finding::ProbablyLost { better })) => (
                Phrase("Move {0}, at {1}, probably lost the game. {2} looks better."),
                ply,
                better,
            ),
            Some((_, Finding::TooLate)) if self.game.board.kind() == Kind::Vanishing => {
                return Phrase("No move lost it: X's first wins by force, and X never slipped.")
                    .text();
            }
            _ => return self.ending(),
        };
        let (played, better) = (self.name_of_move(ply), coordinate(&self.game.board, better));
        fill(
            phrase,
            &[&u32::from(ply), &played.as_str(), &better.as_str()],
        )
    }

    /// For a game that no move is known to have lost.
    fn ending(&self) -> String {
        let phrase = match self.game.reason {
            Reason::Line if self.game.winner.is_none() => {
                drawing(self.game.board.kind()).why_drawn()
            }
            Reason::Line => Phrase("{0} completed a line."),
            Reason::Time => Phrase("{1} ran out of time."),
            Reason::Resigned => Phrase("{1} resigned."),
            Reason::Left => Phrase("{1} left the game."),
            Reason::Called => Phrase("The tournament ended first, so it counts as a draw."),
            Reason::Agreed => Phrase("The draw was agreed."),
        };
        let Some(winner) = self.game.winner else {
            return phrase.text();
        };
        let why = fill(phrase, &[&self.who(winner), &self.who(winner.other())]);
        [
            why,
            Phrase("The computer found no move that lost it.").text(),
        ]
        .join(" ")
    }

    fn who(&self, mark: Mark) -> Who {
        let name = self.game.names[mark as usize].as_ref().map(shown);
        let name = name.filter(|it| !it.is_empty());
        Who::called(name.as_deref().unwrap_or(mark.as_str()), Picture::Nobody)
    }
}

fn mover(ply: u8) -> Mark {
    Mark::of_ply(usize::from(ply) - 1)
}
