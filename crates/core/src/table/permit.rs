//! Who may do what. The owner runs these checks to rule on a request; everyone else runs them
//! to know which buttons to show and when to stop asking.

use noughts_games::rules::{IllegalMove, Mark};

use super::clock::Countdowns;
use super::play::{Pace, Pause};
use super::request::{Refusal, Request, require};
use super::settings::{MatchRule, Settings};
use super::state::{Member, Place, State};
use crate::identity::PlayerId;
use crate::results::{GameId, Ledger, Motion, Proposal, Record, Results, Weight};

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
                let is_stuck = self
                    .roster
                    .members
                    .iter()
                    .any(|it| it.mark().is_some() && it.away.is_some() && self.waits_for(it));
                self.is_paired()
                    && (is_stuck || (!self.is_rotating() && (saw_it_end || !table.is_put_back)))
            }
            Request::PutBack(game) => {
                self.seat_of(who)?;
                require(game == table.id(), Refusal::Stale)?;
                self.may_put_back(who)
            }
            Request::Resign(game) => {
                self.seat_in(who, game)?;
                self.is_rotating() || table.has_begun()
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
            Request::Propose(game, ref proposal) => {
                self.seat_in(who, game)?;
                self.is_in_order(proposal)
            }
            // By link it is the proposer who brings word of it.
            Request::Decline(game, ply) => {
                let mark = self.seat_in(who, game)?;
                (table.talks.open.as_ref())
                    .is_some_and(|it| it.ply == ply && (it.by != mark || table.pace != Pace::Live))
            }
            // Not while the other is there, or it would be a way to stop one's own clock.
            Request::ByLink(game) => {
                let is_away = self.absent_opponent(self.seat_in(who, game)?).is_some();
                table.pace != Pace::ByLink
                    && (table.pace != Pace::Live || is_away)
                    && !self.roster.is_tournament
            }
            Request::Relabel(id, ref name) => {
                let opponent = self.absent_opponent(self.seat_of(who)?);
                opponent.is_some_and(|it| it.id == id && it.name != *name)
            }
            Request::Adopt(game, settings) => {
                self.absent_opponent(self.seat_of(who)?).is_some()
                    && (game, true) == (table.id(), table.is_over())
                    && Settings::MATCHES.contains(&settings.first_to)
                    && settings != self.roster.settings
            }
            Request::Claim(ref claim) => {
                claim.new.id() == who && !results.persons().are_one(who, claim.old)
            }
            Request::Doubt(claimant) => {
                let claim = self.member(claimant).and_then(|it| it.claim.as_ref());
                claim.is_some_and(|it| {
                    who == claimant || self.vouchers_for(it.old, results).contains(&who)
                })
            }
            Request::Rename(_) | Request::Ready(_) | Request::FirstMove(_) => true,
            Request::Watch => match place {
                Place::Seated { .. } => !table.is_under_way(),
                Place::Queued { .. } => true,
                Place::Watching | Place::Left => false,
            },
            Request::Group(_) => false,
            Request::Queue => place == Place::Watching,
            Request::Match(MatchRule::FirstTo(wins)) if !Settings::MATCHES.contains(&wins) => false,
            Request::WinnerStays(_)
            | Request::TurnLimit(_)
            | Request::Kind(_)
            | Request::Match(_) => {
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

    /// Those who may vouch for a claim to be `old`, by the results and the game at the table.
    pub fn vouchers_for(&self, old: PlayerId, results: &Results) -> Vec<PlayerId> {
        (results.persons()).vouchers_for(old, self.table.game.as_ref())
    }

    /// Whether `by` could make such a proposal now.
    pub fn may_propose(&self, by: Mark, motion: Motion) -> bool {
        let can_take_back = self.table.has_moved(by) && !self.roster.is_tournament;
        self.is_paired() && self.table.may_propose(by) && (motion == Motion::Draw || can_take_back)
    }

    fn is_in_order(&self, proposal: &Proposal) -> bool {
        self.may_propose(proposal.by, proposal.motion)
            && (self.table.game.as_ref()).is_some_and(|game| proposal.is_open_in(game))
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
            |game: &&Record| game.is_signed() && copy.is_signed() && game.is_same_game(copy);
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

    /// A player may speak for them, having their word by link.
    fn absent_opponent(&self, mark: Mark) -> Option<&Member> {
        self.player(mark.other()).filter(|it| it.away.is_some())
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
