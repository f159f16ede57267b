//! What a page shows of a room, and what its player can do there.

use crate::game::{Board, Cell, Mark};
use crate::identity::{Name, PlayerId};
use crate::protocol::{GameId, GameResult, Reason, Score, Settings, TurnLimit};

/// Something the local player does. One that [`View::can`] does not allow is ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Play(Cell),
    /// Starts the game after this finished one.
    PlayAgain(GameId),
    /// Clears this unfinished game. The id keeps a slow confirmation from clearing the next.
    Reset(GameId),
    Resign(GameId),
    ClaimWin(GameId),
    Rename(Name),
    Watch,
    Queue,
    WinnerStays(bool),
    TurnLimit(TurnLimit),
    Leave,
}

/// How this page stands with the room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Connection {
    /// Just opened, and finding out who is here. The board is the stored one, if any.
    #[default]
    Joining,
    Live,
    /// The owner does not answer, or this page has just woken and is checking.
    Reconnecting,
    /// Neither the server nor any peer can be reached.
    Offline,
    /// The owner has no place for this player yet, and will admit them when one comes free.
    Full,
    /// A newer page has taken over this player. Final.
    Displaced,
    /// The player tapped Leave. Final.
    Left,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    /// A seat is empty.
    #[default]
    Waiting,
    Turn(Mark),
    /// A seat may be empty by now. `winner` is `None` for a draw.
    Over {
        winner: Option<Mark>,
        reason: Reason,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Playing(Mark),
    /// The place in the queue, from 1. `next` marks the first who is present.
    Queued {
        place: u32,
        next: bool,
    },
    Watching,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    pub id: PlayerId,
    pub name: Name,
    pub standing: Standing,
    pub score: Score,
    pub is_you: bool,
    pub is_owner: bool,
    pub is_away: bool,
    /// For a player who is away, the seconds for which their seat is still safe.
    pub seat_held: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Countdown {
    /// Seconds left, rounded up.
    pub seconds: u32,
    /// Seconds in a whole turn.
    pub limit: u32,
    pub running: bool,
}

/// The actions open to the local player now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allowed {
    /// In any empty cell.
    pub play: bool,
    pub play_again: bool,
    pub reset: bool,
    pub resign: bool,
    pub claim_win: bool,
    pub watch: bool,
    pub queue: bool,
    pub change_settings: bool,
}

/// Countdowns are in whole seconds and the room wakes when one changes, so a page needs no
/// timers of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    pub connection: Connection,
    /// Someone here runs a later release. Reloading fetches it and keeps the seat.
    pub outdated: bool,
    pub is_owner: bool,
    pub seat: Option<Mark>,
    /// The local player's name, including a change that the owner has yet to confirm.
    pub name: String,
    pub game: GameId,
    pub board: Board,
    pub stage: Stage,
    /// A move sent to the owner and not yet on the board.
    pub sent: Option<Cell>,
    /// Present while it is someone's turn and the room has a turn limit.
    pub clock: Option<Countdown>,
    /// Seconds until the head of the queue is promoted, during the pause after a game.
    pub next_game_in: Option<u32>,
    /// Who cleared the board, until the next move.
    pub reset_by: Option<Name>,
    /// X, O, the queue in order, then those who only watch.
    pub people: Vec<Person>,
    /// Includes changes that the owner has yet to confirm.
    pub settings: Settings,
    pub last: Option<GameResult>,
    pub can: Allowed,
}

impl View {
    pub fn player(&self, mark: Mark) -> Option<&Person> {
        let mut people = self.people.iter();
        people.find(|person| person.standing == Standing::Playing(mark))
    }
}
