//! Who may do what. The owner runs these checks to rule on a request; everyone else runs them
//! to know which buttons to show and when to stop asking.

use super::refusal::{Refusal, require};
use crate::game::{Board, IllegalMove, Mark};
use crate::identity::PlayerId;
use crate::protocol::{GameId, Move, Place, Request, Reset, State, Wish};

impl State {
    /// The mark and the permission to play it come from `who`, never from the message.
    pub(super) fn check_turn(&self, who: PlayerId) -> Result<(), Refusal> {
        let mark = self.seat_of(who)?;
        let game_over = Refusal::Illegal(IllegalMove::GameOver);
        require(!self.game.is_over(), game_over)?;
        require(self.is_paired(), Refusal::NotNow)?;
        require(self.game.board.turn() == mark, Refusal::NotYourTurn)
    }

    /// The board after the move.
    pub(super) fn check_move(&self, who: PlayerId, step: Move) -> Result<Board, Refusal> {
        self.check_turn(who)?;
        let board = self.game.board;
        require(
            step.game == self.game.id && step.ply == board.ply(),
            Refusal::Stale,
        )?;
        board.play(step.cell).map_err(Refusal::Illegal)
    }

    pub(super) fn check_reset(&self, who: PlayerId, reset: Reset) -> Result<(), Refusal> {
        self.check_player_or_owner(who)?;
        // A Reset confirmed just as the game ended must not wipe its result off the screen.
        require(
            reset.game == self.game.id && reset.finished == self.game.is_over(),
            Refusal::Stale,
        )?;
        require(self.is_paired() && !self.is_rotating(), Refusal::NotNow)
    }

    pub(super) fn check_request(&self, who: PlayerId, request: &Request) -> Result<(), Refusal> {
        let member = self.member(who).ok_or(Refusal::Stranger)?;
        require(request.counter > member.granted, Refusal::Stale)?;
        self.check_wish(who, &request.wish)
    }

    pub(super) fn check_wish(&self, who: PlayerId, wish: &Wish) -> Result<(), Refusal> {
        let place = self.member(who).ok_or(Refusal::Stranger)?.place;
        let between_games = !self.game.is_under_way();
        let is_possible = match *wish {
            Wish::Rename(_) => true,
            Wish::Watch => match place {
                Place::Seated { .. } => between_games,
                Place::Queued { .. } => true,
                Place::Watching | Place::Left => false,
            },
            Wish::Queue => place == Place::Watching,
            Wish::WinnerStays(_) | Wish::TurnLimit(_) => {
                self.check_player_or_owner(who)?;
                between_games
            }
            Wish::Resign(game) => {
                self.seat_in(who, game)?;
                self.is_rotating()
            }
            Wish::ClaimWin(game) => {
                let opponent = self.player(self.seat_in(who, game)?.other());
                opponent.and_then(|member| member.seat_held_ms()) == Some(0)
            }
        };
        require(is_possible, Refusal::NotNow)
    }

    fn seat_of(&self, who: PlayerId) -> Result<Mark, Refusal> {
        let member = self.member(who).ok_or(Refusal::Stranger)?;
        member.mark().ok_or(Refusal::NotAPlayer)
    }

    /// The seat of `who`, if `game` is the one being played.
    fn seat_in(&self, who: PlayerId, game: GameId) -> Result<Mark, Refusal> {
        let mark = self.seat_of(who)?;
        require(game == self.game.id, Refusal::Stale)?;
        require(self.is_paired() && !self.game.is_over(), Refusal::NotNow)?;
        Ok(mark)
    }

    fn check_player_or_owner(&self, who: PlayerId) -> Result<(), Refusal> {
        if who == self.owner {
            return Ok(());
        }
        self.seat_of(who).map(drop)
    }
}
