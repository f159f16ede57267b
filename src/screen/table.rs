//! The game on the board, in one shape whether a room keeps it or this page does.

use crate::game::{Board, Cell, Mark};
use crate::room::{Allowed, Countdown, Person, Stage, View};

#[derive(Default)]
pub struct Table {
    pub board: Board,
    pub stage: Stage,
    /// This player's mark. Two people on one screen have none.
    pub seat: Option<Mark>,
    pub x: Option<Player>,
    pub o: Option<Player>,
    /// A move that is on its way and not yet on the board.
    pub sent: Option<Cell>,
    pub clock: Option<Countdown>,
    pub next_game_in: Option<u32>,
    pub can: Allowed,
}

pub struct Player {
    pub name: String,
    pub wins: u32,
    pub is_you: bool,
    pub is_away: bool,
    /// For someone who is away, the seconds for which their seat is still safe.
    pub seat_held: Option<u32>,
}

impl Table {
    pub fn of_room(view: &View) -> Table {
        let player = |person: &Person| Player {
            name: person.name.as_str().into(),
            wins: person.score.wins,
            is_you: person.is_you,
            is_away: person.is_away,
            seat_held: person.seat_held,
        };
        Table {
            board: view.board,
            stage: view.stage,
            seat: view.seat,
            x: view.player(Mark::X).map(player),
            o: view.player(Mark::O).map(player),
            sent: view.sent,
            clock: view.clock,
            next_game_in: view.next_game_in,
            can: view.can,
        }
    }

    pub fn player(&self, mark: Mark) -> Option<&Player> {
        match mark {
            Mark::X => self.x.as_ref(),
            Mark::O => self.o.as_ref(),
        }
    }

    pub fn is_paired(&self) -> bool {
        self.x.is_some() && self.o.is_some()
    }
}
