//! Who may do what. The owner runs these checks to rule on a request; everyone else runs them
//! to know which buttons to show and when to stop asking.

use super::clock::Countdowns;
use super::record::GameId;
use super::request::{Refusal, Request, require};
use super::state::{Place, State};
use crate::game::{IllegalMove, Mark};
use crate::identity::PlayerId;

impl State {
    /// The mark and the permission to play it come from `who`, never from the message.
    pub fn check_turn(&self, who: PlayerId) -> Result<(), Refusal> {
        let mark = self.seat_of(who)?;
        require(
            !self.table.is_over(),
            Refusal::Illegal(IllegalMove::GameOver),
        )?;
        require(self.is_paired(), Refusal::NotNow)?;
        require(self.table.board().turn() == mark, Refusal::NotYourTurn)
    }

    pub fn permit(
        &self,
        who: PlayerId,
        request: &Request,
        clocks: &Countdowns,
    ) -> Result<(), Refusal> {
        let place = self.member(who).ok_or(Refusal::NotAMember)?.place;
        let table = &self.table;
        let is_possible = match *request {
            Request::Move(step) => {
                self.check_turn(who)?;
                let is_next = step.game == table.id() && step.ply == table.board().ply();
                require(is_next, Refusal::Stale)?;
                table.board().play(step.cell).map_err(Refusal::Illegal)?;
                true
            }
            Request::PlayAgain(game) | Request::Reset(game) => {
                self.check_player_or_owner(who)?;
                // A Reset confirmed just as the game ended must not wipe its result off the screen.
                let saw_it_end = matches!(request, Request::PlayAgain(_));
                require(
                    game == table.id() && saw_it_end == table.is_over(),
                    Refusal::Stale,
                )?;
                self.is_paired() && !self.is_rotating()
            }
            Request::Resign(game) => {
                self.seat_in(who, game)?;
                self.is_rotating()
            }
            Request::ClaimWin(game) => {
                clocks.seat_held(self, self.seat_in(who, game)?.other()) == Some(0)
            }
            Request::Rename(_) => true,
            Request::Watch => match place {
                Place::Seated { .. } => !table.is_under_way(),
                Place::Queued { .. } => true,
                Place::Watching | Place::Left => false,
            },
            Request::Queue => place == Place::Watching,
            Request::WinnerStays(_) | Request::TurnLimit(_) => {
                self.check_player_or_owner(who)?;
                !table.is_under_way()
            }
        };
        require(is_possible, Refusal::NotNow)
    }

    fn seat_of(&self, who: PlayerId) -> Result<Mark, Refusal> {
        let member = self.member(who).ok_or(Refusal::NotAMember)?;
        member.mark().ok_or(Refusal::NotAPlayer)
    }

    /// The seat of `who`, if `game` is the one being played.
    fn seat_in(&self, who: PlayerId, game: GameId) -> Result<Mark, Refusal> {
        let mark = self.seat_of(who)?;
        require(game == self.table.id(), Refusal::Stale)?;
        require(self.is_paired() && !self.table.is_over(), Refusal::NotNow)?;
        Ok(mark)
    }

    fn check_player_or_owner(&self, who: PlayerId) -> Result<(), Refusal> {
        if who == self.roster.owner {
            return Ok(());
        }
        self.seat_of(who).map(drop)
    }
}
