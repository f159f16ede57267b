//! Who may do what. The owner runs these checks to rule on a request; everyone else runs them
//! to know which buttons to show and when to stop asking.

use noughts_games::rules::{IllegalMove, Mark};

use super::clock::Countdowns;
use super::request::{Refusal, Request, require};
use super::state::{Pause, Place, State};
use crate::identity::PlayerId;
use crate::results::{GameId, Ledger, Record, Results, Weight};

impl State {
    /// The mark and the permission to play it come from `who`, never from the message.
    pub fn check_turn(&self, who: PlayerId) -> Result<(), Refusal> {
        let mark = self.seat_of(who)?;
        require(
            !self.table.is_over(),
            Refusal::Illegal(IllegalMove::GameOver),
        )?;
        require(
            self.is_paired() && !self.table.awaits_key(),
            Refusal::NotNow,
        )?;
        require(self.table.turn() == mark, Refusal::NotYourTurn)
    }

    pub fn permit(
        &self,
        who: PlayerId,
        request: &Request,
        clocks: &Countdowns,
        results: &Results,
    ) -> Result<(), Refusal> {
        let place = self.member(who).ok_or(Refusal::NotAMember)?.place;
        let table = &self.table;
        let is_possible = match *request {
            Request::Move(step) => {
                self.check_turn(who)?;
                let is_next = step.game == table.id() && step.ply == table.ply();
                require(is_next, Refusal::Stale)?;
                let board = table.board().ok_or(Refusal::NotNow)?;
                board.check(step.cell).map_err(Refusal::Illegal)?;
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
                self.is_paired() && !self.is_rotating() && (saw_it_end || !table.is_put_back)
            }
            Request::PutBack(game) => {
                self.seat_of(who)?;
                require(game == table.id(), Refusal::Stale)?;
                self.may_put_back(who)
            }
            Request::Resign(game) => {
                self.seat_in(who, game)?;
                self.is_rotating() || table.is_put_back
            }
            Request::ClaimWin(game) => self.may_claim(self.seat_in(who, game)?, clocks),
            Request::Game(ref game) => {
                self.check_copy(game)?;
                true
            }
            Request::Resume(ref offer) => self.gives_way_to(who, offer, results),
            Request::Ledger(ref ledger) => self.lacks(who, ledger),
            Request::Warrant(game, _) => {
                table.warrants[self.seat_in(who, game)? as usize].is_none()
            }
            Request::Pause(game, begins) => {
                let before = if begins { Pause::Unused } else { Pause::On };
                table.pauses[self.seat_in(who, game)? as usize] == before
            }
            Request::Rename(_) | Request::Ready(_) => true,
            Request::Watch => match place {
                Place::Seated { .. } => !table.is_under_way(),
                Place::Queued { .. } => true,
                Place::Watching | Place::Left => false,
            },
            Request::Group(_) => false,
            Request::Queue => place == Place::Watching,
            Request::WinnerStays(_) | Request::TurnLimit(_) | Request::Kind(_) => {
                self.check_player_or_owner(who)?;
                !table.is_under_way()
            }
        };
        require(is_possible, Refusal::NotNow)
    }

    pub fn may_put_back(&self, who: PlayerId) -> bool {
        let has_moved_on = self
            .seat_of(who)
            .ok()
            .is_none_or(|mark| self.table.has_moved(mark));
        self.table.undo.as_ref().is_some_and(|undo| {
            undo.by != who
                && undo.game.terms.mark_of(who).is_some()
                && self.has_places_for(&undo.game)
        }) && !has_moved_on
            && !self.table.is_over()
    }

    fn may_claim(&self, claimant: Mark, clocks: &Countdowns) -> bool {
        let absent = claimant.other();
        let away = self.player(absent).and_then(|player| player.away);
        clocks.seat_held(self, absent) == Some(0)
            && away.is_some_and(|it| it.is_witnessed && it.has_lapsed)
    }

    /// Whose moves a signed copy holds is for its signatures to show, so anyone may bring one.
    fn check_copy(&self, copy: &Record) -> Result<(), Refusal> {
        let is_same =
            |game: &&Record| game.is_signed() && copy.is_signed() && game.terms == copy.terms;
        let game = self
            .table
            .game
            .as_ref()
            .filter(is_same)
            .ok_or(Refusal::Stale)?;
        require(!game.is_over(), Refusal::Illegal(IllegalMove::GameOver))?;
        require(self.is_paired(), Refusal::NotNow)?;
        require(!self.table.contradicts(copy), Refusal::Contradicted)?;
        require(copy.weight() != Weight::Called, Refusal::NotNow)?;
        require(game.merged(copy) != *game, Refusal::Stale)
    }

    /// Whether `ledger` has more games of `who`'s than the room's, or has counted the one at the table.
    pub fn lacks(&self, who: PlayerId, ledger: &Ledger) -> bool {
        self.roster.ledger.is_behind(ledger, who) || self.is_counted_in(ledger, who)
    }

    /// Whether the unsigned game that `who` is playing here has ended elsewhere.
    pub fn is_counted_in(&self, ledger: &Ledger, who: PlayerId) -> bool {
        let is_theirs = ledger.last.is_some_and(|it| self.seat_in(who, it).is_ok());
        is_theirs && self.table.is_unsigned() && self.table.is_under_way()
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
