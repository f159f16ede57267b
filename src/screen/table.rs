//! The game on the board, in one shape whether a room keeps it or this page does.

use noughts_core::results::{Series, Transcript};
use noughts_core::room::{Allowed, Countdown, Stage, View};
use noughts_games::rules::{Board, Cell, Mark};

use super::who::Who;

/// A side of the screen. People keep theirs while marks swap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Left,
    Right,
}

pub struct Table {
    pub board: Board,
    /// How many of its moves are a fair opening's.
    pub dealt: u8,
    pub stage: Stage,
    /// This player's mark. Two people on one screen have none.
    pub seat: Option<Mark>,
    /// X, then O.
    pub players: [Option<Player>; 2],
    /// The mark of whoever is on the left.
    pub left: Mark,
    pub draws: u32,
    /// Who won each of these two's last games, oldest first, by today's marks.
    pub last_games: Vec<Option<Mark>>,
    /// A move that is on its way and not yet on the board.
    pub sent: Option<Cell>,
    /// The first move of someone who has no opponent yet.
    pub hint: Option<Cell>,
    pub series: Series,
    pub clock: Option<Countdown>,
    pub next_game_in: Option<u32>,
    pub can: Allowed,
}

#[derive(Default)]
pub struct Player {
    pub who: Who,
    /// Against the other player.
    pub wins: u32,
    pub is_away: bool,
    /// Playing the computer, and has not joined yet.
    pub is_busy: bool,
    /// For someone who is away, the seconds for which their seat is still safe.
    pub seat_held: Option<u32>,
}

/// For a game that can end only on the board.
pub fn stage_of(board: &Board) -> Stage {
    match Transcript::of_board(board) {
        Some(Transcript { winner, reason, .. }) => Stage::Over { winner, reason },
        None => Stage::Turn(board.turn()),
    }
}

impl Table {
    /// With nobody at it but this player, who may move on their turn.
    pub fn bare(board: &Board, seat: Option<Mark>) -> Table {
        let stage = stage_of(board);
        let play = seat.is_some_and(|mark| stage == Stage::Turn(mark));
        Table {
            board: board.clone(),
            stage,
            seat,
            can: Allowed {
                play,
                ..Allowed::default()
            },
            ..Table::of_room(&View::default(), Mark::X)
        }
    }

    /// It waits for Play again?, which would push it aside under a thumb.
    pub fn can_review(&self) -> bool {
        matches!(self.stage, Stage::Over { .. }) && !self.can.play_again_soon
    }

    pub fn of_room(view: &View, left: Mark) -> Table {
        let pair = view.pair.clone().unwrap_or_default();
        let score = pair.score;
        let player = |mark| {
            let person = view.player(mark)?;
            Some(Player {
                who: Who::of(view, person.id, &person.name),
                wins: [score.wins, score.losses][mark as usize],
                is_busy: person.is_solo,
                is_away: person.is_away,
                seat_held: person.seat_held,
            })
        };
        Table {
            board: view.board.clone(),
            dealt: view.dealt,
            stage: view.stage,
            seat: view.seat,
            players: [player(Mark::X), player(Mark::O)],
            left,
            draws: score.draws,
            last_games: pair.last,
            sent: view.sent,
            hint: None,
            series: view.series,
            clock: view.clock,
            next_game_in: view.next_game_in,
            can: view.can,
        }
    }

    pub fn player(&self, mark: Mark) -> Option<&Player> {
        self.players[mark as usize].as_ref()
    }

    pub fn is_paired(&self) -> bool {
        self.players.iter().all(Option::is_some)
    }

    /// That game has just decided a match.
    pub fn is_match_over(&self) -> bool {
        self.winner().is_some() && self.series.winner() == self.winner()
    }

    /// The winner of the game on the board, once it has one.
    pub fn winner(&self) -> Option<Mark> {
        match self.stage {
            Stage::Over { winner, .. } => winner,
            _ => None,
        }
    }
}
