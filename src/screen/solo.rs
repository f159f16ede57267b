//! A table that this page keeps, against the computer or someone alongside. It needs no server.

use super::phrase::Phrase;
use super::table::{Player, Table};
use super::who::Who;
use crate::engine::{Level, Luck, classic};
use crate::game::{Board, Cell, Kind, Mark, Outcome};
use crate::room::{Allowed, Reason, Stage};

/// How many results the strip under the seats shows.
const STRIP: usize = 8;
/// In [`Solo::results`]: a win for the left, a win for the right, a draw.
const LEFT: char = 'L';
const RIGHT: char = 'R';
const DRAW: char = 'D';
/// A saved move is the character this far past its cell's number, clear of those letters.
const FIRST_CELL: u32 = 0x100;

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
    /// `None` when two people share the screen.
    pub computer: Option<Level>,
    board: Board,
    /// A letter for each game before the one on the board.
    results: String,
}

impl Solo {
    /// Carries on from what [`Solo::saved`] gave, skipping anything that it could not have.
    pub fn restored(kind: Kind, computer: Option<Level>, saved: &str) -> Solo {
        let mut solo = Solo {
            computer,
            board: Board::new(kind),
            results: String::new(),
        };
        for c in saved.chars() {
            if let LEFT | RIGHT | DRAW = c {
                solo.results.push(c);
            } else if let Ok(index) = u8::try_from(u32::from(c).wrapping_sub(FIRST_CELL)) {
                solo.place(Cell(index));
            }
        }
        solo
    }

    pub fn saved(&self) -> String {
        let mut saved = self.results.clone();
        for cell in self.board.moves() {
            saved.extend(char::from_u32(FIRST_CELL + u32::from(cell.0)));
        }
        saved
    }

    /// The computer is on the right.
    pub fn table(&self, [left, right]: [Who; 2]) -> Table {
        let mark = self.left();
        let mut results: Vec<char> = self.results.chars().collect();
        results.extend(self.result());
        let count = |letter| results.iter().filter(|&&result| result == letter).count() as u32;
        let player = |who, letter| {
            Some(Player {
                who,
                wins: count(letter),
                ..Player::default()
            })
        };
        let mut players = [player(left, LEFT), player(right, RIGHT)];
        players.swap(0, mark as usize);
        let winner = |result: &char| match *result {
            LEFT => Some(mark),
            RIGHT => Some(mark.other()),
            _ => None,
        };
        let recent = &results[results.len().saturating_sub(STRIP)..];
        let is_over = self.is_over();
        Table {
            board: self.board.clone(),
            stage: self.stage(),
            seat: self.computer.map(|_| mark),
            players,
            left: mark,
            draws: count(DRAW),
            last_games: recent.iter().map(winner).collect(),
            sent: None,
            clock: None,
            next_game_in: None,
            can: Allowed {
                play: !is_over && !self.awaits_computer(),
                play_again: is_over,
                reset: !is_over && self.board.ply() > 0,
                ..Allowed::default()
            },
        }
    }

    /// The level to suggest, once this one has been beaten.
    pub fn next_level(&self) -> Option<Level> {
        match self.computer.filter(|_| self.result() == Some(LEFT))? {
            Level::Easy => Some(Level::Medium),
            Level::Medium => Some(Level::Hard),
            Level::Hard => None,
        }
    }

    pub fn kind(&self) -> Kind {
        self.board.kind()
    }

    pub fn is_over(&self) -> bool {
        self.result().is_some()
    }

    pub fn awaits_computer(&self) -> bool {
        self.computer.is_some() && self.stage() == Stage::Turn(self.left().other())
    }

    pub fn place(&mut self, cell: Cell) {
        if let Ok(board) = self.board.play(cell) {
            self.board = board;
        }
    }

    /// What to ask the worker, when it is its move: the kind of game, the level and the moves.
    pub fn question(&self) -> Option<Vec<u8>> {
        let level =
            (self.computer).filter(|_| self.awaits_computer() && self.kind() != Kind::Classic)?;
        let mut question = vec![self.kind() as u8, level as u8];
        question.extend(self.board.moves().iter().map(|cell| cell.0));
        Some(question)
    }

    /// Classic's computer is in the page, so that it needs no server.
    pub fn let_computer_play(&mut self, luck: u8) {
        let level = self.computer.filter(|_| self.awaits_computer());
        if let Some(cell) =
            level.and_then(|level| Luck(luck.into()).pick(&classic::best_moves(&self.board, level)))
        {
            self.place(cell);
        }
    }

    pub fn can_undo(&self) -> bool {
        self.last_own_move().is_some()
    }

    /// Takes back the last move that a person made, and the computer's reply.
    pub fn undo(&mut self) {
        let kept = self.last_own_move().map(|ply| &self.board.moves()[..ply]);
        if let Some(Ok(board)) = kept.map(|moves| Board::replay(self.kind(), moves)) {
            self.board = board;
        }
    }

    fn last_own_move(&self) -> Option<usize> {
        let is_own = |&ply: &usize| self.computer.is_none() || Mark::of_ply(ply) == self.left();
        (0..self.board.moves().len()).rfind(is_own)
    }

    pub fn restart(&mut self) {
        self.results.extend(self.result());
        self.board = Board::new(self.kind());
    }

    /// As in a room, marks swap after each finished game.
    fn left(&self) -> Mark {
        Mark::BOTH[self.results.len() % 2]
    }

    fn result(&self) -> Option<char> {
        Some(match self.board.outcome()? {
            Outcome::Won { by, .. } if by == self.left() => LEFT,
            Outcome::Won { .. } => RIGHT,
            Outcome::Draw => DRAW,
        })
    }

    fn stage(&self) -> Stage {
        let winner = match self.board.outcome() {
            None => return Stage::Turn(self.board.turn()),
            Some(Outcome::Won { by, .. }) => Some(by),
            Some(Outcome::Draw) => None,
        };
        let reason = Reason::Line;
        Stage::Over { winner, reason }
    }
}
