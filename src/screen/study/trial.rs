//! A position from a review, played on against Hard. Nothing of it is scored or stored.

use noughts_core::room::Stage;
use noughts_games::engine::{Ask, Query};
use noughts_games::rules::{Board, Cell, Mark};

use super::parts::Parts;
use super::scene::Scene;
use crate::screen::actions::Action;
use crate::screen::drawing::drawing;
use crate::screen::intent::Intent;
use crate::screen::model::Phase;
use crate::screen::phrase::{Phrase, fill};

pub struct Trial {
    /// The player has the side to move here.
    start: Board,
    board: Board,
}

impl Trial {
    pub fn new(start: Board) -> Trial {
        let board = start.clone();
        Trial { start, board }
    }

    pub fn place(&mut self, cell: Cell) {
        if let Ok(board) = self.board.play(cell) {
            self.board = board;
        }
    }

    /// Takes back the player's last move, and any reply.
    pub fn undo(&mut self) {
        let moves = (self.board.ply() - self.start.ply()).saturating_sub(1);
        self.board = self.board.rewound(self.start.ply() + moves - moves % 2);
    }

    pub fn restart(&mut self) {
        self.board = self.start.clone();
    }

    pub fn query(&self) -> Option<Query> {
        let is_due = self.board.outcome().is_none() && self.board.turn() != self.you();
        is_due.then(|| Query::new(&self.board, Ask::Play))
    }

    pub fn scene(&self) -> Scene {
        let mut scene = Scene::new(Phase::Solo, &self.board, Some(self.you()));
        let (game, you_are) = (drawing(self.board.kind()), Phrase("You are {0}."));
        let (title, mood, note) = match scene.table.stage {
            _ if scene.table.can.play => (
                Phrase("Your turn"),
                "turn",
                game.hint(&self.board).unwrap_or(you_are),
            ),
            Stage::Over { winner: None, .. } => (Phrase("It's a draw"), "", game.why_drawn()),
            Stage::Over { winner, .. } if winner == Some(self.you()) => {
                (Phrase("You won"), "won", Phrase(""))
            }
            Stage::Over { .. } => (Phrase("The computer won"), "lost", Phrase("")),
            _ => (Phrase("Computer's turn"), "", you_are),
        };
        (scene.title, scene.mood) = (title.text(), mood);
        scene.note = fill(note, &[&self.you().as_str()]);
        let again = self
            .board
            .outcome()
            .map(|_| Action::loud(Intent::PlayAgain, Phrase("Try again")));
        let undo =
            (self.board != self.start).then(|| Action::plain(Intent::Undo, Phrase("Undo move")));
        scene.actions = again.into_iter().chain(undo).collect();
        scene
    }

    pub fn parts(&self) -> Parts {
        let phrase = Phrase("From move {0}, against the computer. It isn't scored.");
        Parts {
            caption: fill(phrase, &[&(u32::from(self.start.ply()) + 1)]),
            ..Parts::default()
        }
    }

    fn you(&self) -> Mark {
        self.start.turn()
    }
}
