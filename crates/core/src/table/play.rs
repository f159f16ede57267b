//! The part of the state that is about the game being played.

use noughts_authority::timing::Millis;
use noughts_games::rules::{Board, Kind, Mark};
use serde::{Deserialize, Serialize};

use super::settings::Settings;
use crate::identity::{PlayerId, Signature};
use crate::results::{GameId, GameResult, Proposal, Reason, Record, Signer};

/// How many games the owner answers for, the latest included.
pub const ATTESTATION_KEPT: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    /// `None` until two have sat down together. It stays on show if one of them goes.
    pub game: Option<Record>,
    /// Grows each time that a game is put on the table, and wraps round.
    pub round: u32,
    /// The player to move has had this turn's extra time for coming back.
    pub grace_used: bool,
    pub last: Option<GameResult>,
    pub undo: Option<Undo>,
    /// This game has been put back, and cannot be cleared again.
    pub is_put_back: bool,
    pub attestation: Vec<Attestation>,
    /// X's and O's, for this game and this owner.
    pub warrants: [Option<Warrant>; 2],
    pub pauses: [Pause; 2],
    pub pace: Pace,
    pub talks: Talks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Pace {
    #[default]
    Live,
    /// As by link, until each has moved with the other there. An open tab does not show that anyone
    /// is looking at it.
    AfterLink,
    /// The answer to an invitation. It is as by link, until the inviter comes in person.
    Invited,
    /// A move has gone by link, so neither the clock nor the queue ends the game.
    ByLink,
}

/// The proposals made in this game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Talks {
    /// The one that waits for an answer.
    pub open: Option<Box<Proposal>>,
    /// When X and O last made one, as a number of moves.
    pub made_at: [Option<u8>; 2],
}

/// See [`Ruling::warrant`](crate::results::Ruling::warrant). Only the owner has a use for the
/// signature, so followers are told only that there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warrant(#[serde(skip)] pub Option<Signature>);

/// Once a game, a player's clock and seat wait while they move to another device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pause {
    #[default]
    Unused,
    On,
    Used,
}

/// A game that was cleared after both had moved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Undo {
    pub game: Record,
    pub by: PlayerId,
    /// They could not be changed during the game, so they come back with it.
    pub settings: Settings,
    /// What the player to move and the other had left, if the clock is for the whole game.
    pub left: [Millis; 2],
}

/// What the owner has seen of one game since it was last away itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attestation {
    pub game: GameId,
    /// So its id is this owner's own. Any other could have been copied from another game.
    pub began_here: bool,
    /// Whether X and O were present and in time, so that nobody can truly say that they forfeited.
    pub blameless: [bool; 2],
    /// Who has moved since both were last here. Once both have, any earlier forfeit is void.
    pub moved: [bool; 2],
}

impl Pace {
    /// Neither player is expected to be there.
    pub fn is_by_post(self) -> bool {
        self >= Pace::Invited
    }

    /// Of the next game between the same two.
    #[must_use]
    pub fn next(self) -> Pace {
        match self {
            Pace::ByLink => Pace::AfterLink,
            pace => pace,
        }
    }
}

impl Table {
    pub fn id(&self) -> GameId {
        self.game
            .as_ref()
            .map(|game| game.terms.id)
            .unwrap_or_default()
    }

    pub fn board(&self) -> Option<&Board> {
        self.game.as_ref().map(|it| &it.board)
    }

    pub fn ply(&self) -> u8 {
        self.board().map_or(0, |board| board.ply())
    }

    pub fn turn(&self) -> Mark {
        Mark::of_ply(self.ply().into())
    }

    pub fn kind(&self) -> Option<Kind> {
        self.board().map(Board::kind)
    }

    pub fn ending(&self) -> Option<(Option<Mark>, Reason)> {
        self.game.as_ref()?.ending()
    }

    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    /// Someone has moved, and the game is not over.
    pub fn is_under_way(&self) -> bool {
        self.has_begun() && !self.is_over()
    }

    pub fn has_begun(&self) -> bool {
        self.game.as_ref().is_some_and(Record::has_begun)
    }

    /// Whether both players have agreed to go on from an earlier point in this game, of late.
    pub fn is_taken_back_in(&self, sequel: &Record) -> bool {
        /// Two moves are taken back at most, and a third may have crossed with the answer.
        const FURTHEST: u8 = 3;
        let opening = sequel.terms.opening;
        sequel.is_agreed()
            && self.game.as_ref().is_some_and(|game| {
                opening.follows == Some(game.terms.id)
                    && game.terms.players == sequel.terms.players
                    && game.board.ply() <= opening.moves.saturating_add(FURTHEST)
            })
    }

    /// Each player has one proposal between one move of their opponent's and the next.
    pub fn may_propose(&self, by: Mark) -> bool {
        let game = self.game.as_ref().filter(|it| it.is_signed());
        let is_new_turn = |at| game.is_some_and(|it| it.plies_through(by.other()) > at);
        game.is_some()
            && self.is_under_way()
            && self.talks.made_at[by as usize].is_none_or(is_new_turn)
    }

    pub fn has_moved(&self, mark: Mark) -> bool {
        self.game.as_ref().is_some_and(|game| game.has_moved(mark))
    }

    pub fn is_unsigned(&self) -> bool {
        self.game.as_ref().is_some_and(|game| !game.is_signed())
    }

    /// Only Classic is ever played unsigned. Any other game waits until both keys are known.
    pub fn awaits_key(&self) -> bool {
        self.is_unsigned() && self.kind() != Some(Kind::Classic)
    }

    pub fn is_paused_for(&self, mark: Mark) -> bool {
        self.pauses[mark as usize] == Pause::On && !self.is_over()
    }

    /// The game with a forfeit, if the `owner` is in a position to declare one.
    pub fn forfeited(&self, owner: &Signer, loser: Mark, reason: Reason) -> Option<Record> {
        let warrant = self.warrants[loser.other() as usize].and_then(|it| it.0);
        let game = self.game.as_ref().filter(|it| !it.is_over())?;
        game.declared(owner, loser, reason, warrant)
    }

    /// Whether the owner saw the player whom this record says forfeited, present and in time.
    pub fn contradicts(&self, record: &Record) -> bool {
        let Some(loser) = record.accused() else {
            return false;
        };
        let is_at_table = self
            .game
            .as_ref()
            .is_some_and(|it| it.terms == record.terms);
        let applies =
            |it: &&Attestation| it.game == record.terms.id && (it.began_here || is_at_table);
        self.attestation
            .iter()
            .filter(applies)
            .any(|it| it.blameless[loser as usize])
    }
}
