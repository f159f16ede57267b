//! What a page shows of a room, and what its player can do there.

use noughts_games::rules::{Board, Cell, Mark};

use super::letter::{Invitation, Letter};
use crate::identity::{Name, PlayerId};
use crate::results::{GameId, GameResult, Pair, Proposal, Reason, Score, Series};
use crate::table::{FirstMove, Named, News, Reaction, Settings};

pub use noughts_authority::Connection;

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
    /// Seated and away, but nothing can be claimed: nobody here saw them go, or the game waits.
    pub is_awaited: bool,
    /// Playing the computer, and has not joined yet.
    pub is_solo: bool,
    /// The game is waiting for them to move to another device.
    pub is_moving: bool,
    /// In this room, ever.
    pub has_moved: bool,
    pub reaction: Option<Reaction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Countdown {
    /// Seconds left, rounded up.
    pub seconds: u32,
    /// Seconds in a whole turn.
    pub limit: u32,
    pub running: bool,
    /// On a clock for the whole game, the seconds that the other player has left.
    pub other: Option<u32>,
}

/// Someone who says that they have played here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claimant {
    pub id: PlayerId,
    pub was: Named,
}

/// The actions open to the local player now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allowed {
    /// In any cell that the rules allow.
    pub play: bool,
    pub play_again: bool,
    /// Once the result has been on show for a moment.
    pub play_again_soon: bool,
    pub reset: bool,
    pub put_back: bool,
    /// A game of theirs that had to give up the table.
    pub resume: bool,
    pub resign: bool,
    pub offer_draw: bool,
    pub take_back: bool,
    /// Accept or decline the [`View::proposal`].
    pub answer: bool,
    pub claim_win: bool,
    /// In place of that, where the absent player would lose only their seat.
    pub free_seat: bool,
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
    /// What changed for a reason other than a move, oldest first, for long enough to read.
    pub news: Vec<News>,
    /// Some of it is about this player's own game or seat, and stays until they move or have read it.
    pub has_unread_news: bool,
    /// The game on the board ended in a forfeit that its loser did not ask for.
    pub is_declared: bool,
    /// The two whose game is on the board.
    pub pair: Option<Pair>,
    /// The game on the board began before games were signed.
    pub is_unsigned: bool,
    /// X, O, the queue in order, then those who only watch.
    pub people: Vec<Person>,
    /// Everyone, in the order in which they first came. In a group that is not only these people.
    pub arrivals: Vec<PlayerId>,
    /// Includes changes that the owner has yet to confirm.
    pub settings: Settings,
    pub last: Option<GameResult>,
    /// X and O in that game and in those of the news, where it was signed. Names can be alike.
    pub played_by: Vec<(GameId, [PlayerId; 2])>,
    pub can: Allowed,
    /// What could be sent to an opponent who is away.
    pub letter: Option<Letter>,
    /// This player has moved since that opponent went.
    pub is_move_unseen: bool,
    /// The game on the board is played by link, or the one before it was.
    pub is_by_link: bool,
    /// How many of its moves are a fair opening's.
    pub dealt: u8,
    /// Someone has moved in it.
    pub has_begun: bool,
    /// Its opening is not one that this player has agreed to, so they cannot move.
    pub is_opening_refused: bool,
    /// The match that it is part of, with its own result once it has one.
    pub series: Series,
    pub proposal: Option<Proposal>,
    /// This player's, until someone answers it.
    pub first_move: Option<FirstMove>,
    /// What a link to a friend could carry.
    pub invitation: Option<Invitation>,
    /// Whom this player could say they are.
    pub claimable: Vec<Named>,
    /// Whom they have said they are, until someone answers.
    pub claiming: Option<Named>,
    /// Whom they are asked to vouch for.
    pub claimant: Option<Claimant>,
}

impl View {
    pub fn players_of(&self, game: GameId) -> Option<[PlayerId; 2]> {
        self.played_by.iter().find(|it| it.0 == game).map(|it| it.1)
    }

    pub fn player(&self, mark: Mark) -> Option<&Person> {
        let mut people = self.people.iter();
        people.find(|person| person.standing == Standing::Playing(mark))
    }
}
