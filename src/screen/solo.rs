//! A table that this page keeps, against the computer or someone alongside. It needs no server.

use std::collections::BTreeMap;

use noughts_core::formats::{SoloGame, SoloResult};
use noughts_core::room::{Allowed, Stage};
use noughts_games::engine::{Level, Luck, classic};
use noughts_games::rules::{Board, Cell, Kind, Mark};

use super::phrase::Phrase;
use super::table::{Player, Table, stage_of};
use super::who::Who;

/// How many results the strip under the seats shows.
const STRIP: usize = 8;
/// Tables are given ids in a row, so each counts on from its own in steps that miss the others.
const IDS_APART: u64 = 1 << 32;

/// Only at Classic can the computer promise never to lose.
pub fn level_name(kind: Kind, level: Level) -> Phrase {
    match level {
        Level::Easy => Phrase("Easy"),
        Level::Medium => Phrase("Medium"),
        Level::Hard if kind == Kind::Classic => Phrase("Unbeatable"),
        Level::Hard => Phrase("Hard"),
    }
}

pub struct Solo {
    game: SoloGame,
    /// The finished games that have left this table, by number and id, then by their last position,
    /// since two browsers can each finish a game that began in one.
    earlier: BTreeMap<(u32, u64, Board), SoloResult>,
    last_id: u64,
    is_unsaved: bool,
}

impl Solo {
    /// `id` must be random.
    pub fn new(kind: Kind, computer: Option<Level>, id: u64) -> Solo {
        let game = SoloGame {
            id,
            number: 0,
            revision: 0,
            computer,
            left: Mark::X,
            board: Board::new(kind),
            bare_result: None,
            is_helped: false,
            played_at: 0,
        };
        Solo {
            game,
            earlier: BTreeMap::new(),
            last_id: id,
            is_unsaved: false,
        }
    }

    /// Takes the game that storage has on this table, in place of its own.
    pub fn restore(&mut self, game: SoloGame) {
        self.game = game;
    }

    pub fn recall(&mut self, game: &SoloGame) {
        self.earlier
            .extend(game.result().map(|result| (name_of(game), result)));
    }

    /// The game, if it has changed since this was last called.
    pub fn take_unsaved(&mut self) -> Option<SoloGame> {
        std::mem::take(&mut self.is_unsaved).then(|| self.game.clone())
    }

    /// The computer is on the right.
    pub fn table(&self, [left, right]: [Who; 2]) -> Table {
        let (mark, results) = (self.game.left, self.results());
        let count = |wanted| results.iter().filter(|&&result| result == wanted).count() as u32;
        let player = |who, result| {
            Some(Player {
                who,
                wins: count(result),
                ..Player::default()
            })
        };
        let mut players = [
            player(left, SoloResult::LeftWon),
            player(right, SoloResult::RightWon),
        ];
        players.swap(0, mark as usize);
        let winner = |result: &SoloResult| match result {
            SoloResult::LeftWon => Some(mark),
            SoloResult::RightWon => Some(mark.other()),
            SoloResult::Draw => None,
        };
        let recent = &results[results.len().saturating_sub(STRIP)..];
        let is_over = self.is_over();
        Table {
            players,
            left: mark,
            draws: count(SoloResult::Draw),
            last_games: recent.iter().map(winner).collect(),
            can: Allowed {
                play: !is_over && !self.awaits_computer(),
                play_again: is_over,
                reset: !is_over && self.game.board.ply() > 0,
                ..Allowed::default()
            },
            ..Table::bare(&self.game.board, self.game.computer.map(|_| mark))
        }
    }

    /// The level to suggest, once this one has been beaten.
    pub fn next_level(&self) -> Option<Level> {
        match self
            .game
            .computer
            .filter(|_| self.game.result() == Some(SoloResult::LeftWon))?
        {
            Level::Easy => Some(Level::Medium),
            Level::Medium => Some(Level::Hard),
            Level::Hard => None,
        }
    }

    /// `None` when two people share the screen.
    pub fn computer(&self) -> Option<Level> {
        self.game.computer
    }

    pub fn kind(&self) -> Kind {
        self.game.board.kind()
    }

    pub fn is_over(&self) -> bool {
        self.game.result().is_some()
    }

    pub fn awaits_computer(&self) -> bool {
        self.game.computer.is_some()
            && stage_of(&self.game.board) == Stage::Turn(self.game.left.other())
    }

    pub fn place(&mut self, cell: Cell) {
        if let Ok(board) = self.game.board.play(cell) {
            self.set_board(board);
        }
    }

    pub fn is_used(&self) -> bool {
        self.game.number > 0 || !self.game.is_blank()
    }

    /// No game is under way.
    pub fn is_free(&self) -> bool {
        self.is_over() || self.game.is_blank()
    }

    /// Starts a game with this move by the player on the left, whoever's turn it was to start.
    pub fn open_with(&mut self, cell: Cell) {
        if self.is_over() {
            self.restart();
        }
        self.game.left = Mark::X;
        self.place(cell);
    }

    /// What to ask the worker, when it is its move.
    pub fn question(&self) -> Option<Vec<u8>> {
        let level = (self.game.computer)
            .filter(|_| self.awaits_computer() && self.kind() != Kind::Classic)?;
        Some(self.question_for(level))
    }

    /// The kind of game, the level and the moves.
    pub fn question_for(&self, level: Level) -> Vec<u8> {
        let moves = self.game.board.moves().iter().map(|cell| cell.0);
        [self.kind() as u8, level as u8]
            .into_iter()
            .chain(moves)
            .collect()
    }

    pub fn note_help(&mut self) {
        self.set_board(self.game.board.clone());
        self.game.is_helped = true;
    }

    pub fn is_helped(&self) -> bool {
        self.game.is_helped
    }

    /// Classic's computer is in the page, so that it needs no server.
    pub fn let_computer_play(&mut self, luck: u8) {
        let level = self.game.computer.filter(|_| self.awaits_computer());
        if let Some(cell) = level
            .and_then(|level| Luck(luck.into()).pick(&classic::best_moves(&self.game.board, level)))
        {
            self.place(cell);
        }
    }

    pub fn can_undo(&self) -> bool {
        self.last_own_move().is_some()
    }

    /// Takes back the last move that a person made, and the computer's reply.
    pub fn undo(&mut self) {
        let kept = self
            .last_own_move()
            .map(|ply| &self.game.board.moves()[..ply]);
        if let Some(Ok(board)) = kept.map(|moves| Board::replay(self.kind(), moves)) {
            self.set_board(board);
        }
    }

    fn last_own_move(&self) -> Option<usize> {
        let is_own =
            |&ply: &usize| self.game.computer.is_none() || Mark::of_ply(ply) == self.game.left;
        (0..self.game.board.moves().len()).rfind(is_own)
    }

    /// As in a room, marks swap after each finished game.
    pub fn restart(&mut self) {
        let last = self.game.clone();
        self.recall(&last);
        self.game = SoloGame {
            number: last.number.saturating_add(self.is_over().into()),
            left: if self.is_over() {
                last.left.other()
            } else {
                last.left
            },
            ..Solo::new(self.kind(), last.computer, self.new_id()).game
        };
        self.is_unsaved = true;
    }

    fn new_id(&mut self) -> u64 {
        self.last_id = self.last_id.wrapping_add(IDS_APART);
        self.last_id
    }

    fn set_board(&mut self, board: Board) {
        if self.game.revision == 0 && self.game.is_blank() {
            // A backup may have taken the empty board to another browser, where it becomes another game.
            self.game.id = self.new_id();
        }
        (self.game.board, self.is_unsaved) = (board, true);
        self.game.revision = self.game.revision.saturating_add(1);
    }

    /// Oldest first, with that of the game on the board.
    fn results(&self) -> Vec<SoloResult> {
        let current = name_of(&self.game);
        let earlier = self.earlier.iter().filter(|(name, _)| **name != current);
        earlier
            .map(|(_, &result)| result)
            .chain(self.game.result())
            .collect()
    }
}

fn name_of(game: &SoloGame) -> (u32, u64, Board) {
    (game.number, game.id, game.board.clone())
}
