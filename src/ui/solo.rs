//! Games on one screen, against the computer or someone alongside. They need no server.

use noughts::game::{Board, Cell, Level, Mark, Outcome};
use noughts::protocol::Reason;
use noughts::room::Stage;

pub struct Solo {
    /// `None` when two people share the screen.
    pub computer: Option<Level>,
    pub board: Board,
    /// The mark now held by whoever began as X, who is never the computer.
    pub first_player: Mark,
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

    pub fn stage(&self) -> Stage {
        let winner = match self.board.outcome() {
            None => return Stage::Turn(self.board.turn()),
            Some(Outcome::Won { by, .. }) => Some(by),
            Some(Outcome::Draw) => None,
        };
        let reason = Reason::Line;
        Stage::Over { winner, reason }
    }

    pub fn wins(&self, mark: Mark) -> u32 {
        self.wins[usize::from(mark != self.first_player)]
    }

    pub fn is_over(&self) -> bool {
        self.board.outcome().is_some()
    }

    pub fn awaits_computer(&self) -> bool {
        self.computer.is_some() && self.stage() == Stage::Turn(self.first_player.other())
    }

    pub fn awaits_person(&self) -> bool {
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
