//! A table that this page keeps, against the computer or someone alongside. It needs no server.

use super::table::{Player, Table};
use crate::engine::Level;
use crate::game::{Board, Cell, Mark, Outcome};
use crate::room::Reason;
use crate::room::{Allowed, Stage};

pub struct Solo {
    /// `None` when two people share the screen.
    pub computer: Option<Level>,
    board: Board,
    /// The mark now held by whoever began as X, who is never the computer.
    first_player: Mark,
    /// The first player's, then their opponent's.
    wins: [u32; 2],
}

impl Solo {
    pub fn new(computer: Option<Level>) -> Solo {
        Solo {
            computer,
            board: Board::default(),
            first_player: Mark::X,
            wins: [0; 2],
        }
    }

    pub fn table(&self) -> Table {
        Table {
            board: self.board,
            stage: self.stage(),
            seat: self.computer.map(|_| self.first_player),
            x: Some(self.player(Mark::X)),
            o: Some(self.player(Mark::O)),
            can: Allowed {
                play: self.awaits_person(),
                play_again: self.is_over(),
                reset: !self.is_over() && self.board.ply() > 0,
                ..Allowed::default()
            },
            ..Table::default()
        }
    }

    fn player(&self, mark: Mark) -> Player {
        let is_first = mark == self.first_player;
        let name = match (self.computer, is_first) {
            (Some(_), true) => "You",
            (Some(_), false) => "Computer",
            (None, true) => "Player 1",
            (None, false) => "Player 2",
        };
        Player {
            name: name.into(),
            wins: self.wins[usize::from(!is_first)],
            is_you: false,
            is_away: false,
            seat_held: None,
        }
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

    fn is_over(&self) -> bool {
        self.board.outcome().is_some()
    }

    pub fn awaits_computer(&self) -> bool {
        self.computer.is_some() && self.stage() == Stage::Turn(self.first_player.other())
    }

    fn awaits_person(&self) -> bool {
        !self.is_over() && !self.awaits_computer()
    }

    pub fn play(&mut self, cell: Cell) {
        if self.awaits_person() {
            self.place(cell);
        }
    }

    pub fn let_computer_play(&mut self, luck: u8) {
        let level = self.computer.filter(|_| self.awaits_computer());
        if let Some(cell) = level.and_then(|level| level.choose(self.board, luck)) {
            self.place(cell);
        }
    }

    /// Clears the board. As in a room, marks swap after a finished game.
    pub fn restart(&mut self) {
        if self.is_over() {
            self.first_player = self.first_player.other();
        }
        self.board = Board::default();
    }

    fn place(&mut self, cell: Cell) {
        let Ok(board) = self.board.play(cell) else {
            return;
        };
        self.board = board;
        if let Some(Outcome::Won { by, .. }) = board.outcome() {
            self.wins[usize::from(by != self.first_player)] += 1;
        }
    }
}
