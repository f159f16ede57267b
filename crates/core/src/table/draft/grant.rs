//! Carrying out a request that has been permitted.

use noughts_authority::counter::latest;
use noughts_games::rules::{Kind, Mark};

use super::copy::Draft;
use crate::identity::PlayerId;
use crate::results::{Ledger, Reason, Record};
use crate::table::news::News;
use crate::table::play::{Pace, Pause, Undo, Warrant};
use crate::table::request::{Numbered, Offer, Request};
use crate::table::settings::{MatchRule, TurnLimit};
use crate::table::state::Place;

impl Draft<'_> {
    pub fn grant(&mut self, who: PlayerId, Numbered { counter, request }: &Numbered) {
        let Some(member) = self.member(who) else {
            return;
        };
        if request.needs_counter() {
            member.granted = *counter;
        }
        match (request, member.mark()) {
            (Request::Game(copy), _) => self.take_copy(who, copy),
            (Request::Rename(name), _) => member.name = name.clone(),
            (Request::Ready(readiness), _) => member.readiness = *readiness,
            (Request::FirstMove(first_move), _) => member.first_move = *first_move,
            (Request::Claim(claim), _) => member.claim = Some(claim.clone()),
            (Request::Doubt(claimant), _) => {
                if let Some(member) = self.member(*claimant) {
                    member.claim = None;
                }
                if *claimant != who {
                    self.tell_of(*claimant, News::Doubted);
                }
            }
            (Request::Relabel(id, name), _) => {
                if let Some(member) = self.member(*id) {
                    member.name = name.clone();
                }
            }
            (Request::Adopt(_, settings), seat) => {
                let before = std::mem::replace(&mut self.state.roster.settings, *settings);
                let chooser = seat
                    .and_then(|it| self.state.player(it.other()))
                    .map(|it| it.id);
                if let Some(id) = chooser.filter(|_| settings.first_to != before.first_to) {
                    self.tell(News::ChoseMatch(self.state.named(id), settings.first_to));
                }
            }
            (Request::ByLink(_), _) => self.state.table.pace = Pace::ByLink,
            (Request::Propose(_, proposal), _) => {
                let (ply, talks) = (self.state.table.ply(), &mut self.state.table.talks);
                talks.made_at[proposal.by as usize] = Some(ply);
                talks.open = Some(proposal.clone());
            }
            (Request::Decline(..), _) => {
                if let Some(proposal) = self.state.table.talks.open.take() {
                    let decliner = self
                        .state
                        .player(proposal.by.other())
                        .map_or(who, |it| it.id);
                    self.tell(News::Declined(self.state.named(decliner), proposal.motion));
                }
            }
            (Request::Match(rule), _) => self.set_match_rule(who, *rule),
            (Request::Move(step), _) => {
                if let Some(game) = self.state.table.game.clone() {
                    let board = game.board.play(step.cell).unwrap_or(game.board);
                    self.advance(Record { board, ..game });
                }
            }
            (Request::PlayAgain(_), _) => {
                self.swap_marks();
                self.start_game();
                self.tell_of(who, News::Rematch);
            }
            (Request::Reset(_), _) => self.reset(who),
            (Request::PutBack(_), _) => self.put_back(who),
            (Request::Resume(offer), _) => self.resume(who, offer),
            (Request::Ledger(ledger), _) => self.take_ledger(who, ledger),
            (Request::Watch, seat) => {
                self.put(who, Place::Watching);
                if seat.is_some() {
                    self.tell_of(who, News::StoodUp);
                }
            }
            (Request::Queue, _) => self.enqueue(who),
            (Request::WinnerStays(on), _) => self.set_winner_stays(*on),
            (Request::TurnLimit(limit), _) => self.set_turn_limit(*limit),
            (Request::Kind(kind), _) => self.choose_game(who, *kind),
            (Request::Resign(_), Some(mark)) if self.state.table.is_under_way() => {
                self.forfeit(mark, Reason::Resigned);
            }
            (Request::Resign(_), Some(mark)) => self.unseat(mark, News::StoodUp),
            (Request::ClaimWin(_), Some(mark)) => {
                self.rule_on_absence(mark.other());
                // With no result to look at, it is the seat that has been claimed.
                if !self.state.table.is_over() {
                    self.unseat(mark.other(), News::StayedAway);
                }
            }
            (Request::Warrant(_, signature), Some(mark)) => {
                self.state.table.warrants[mark as usize] = Some(Warrant(Some(*signature)));
            }
            (Request::Pause(_, begins), Some(mark)) => {
                self.state.table.pauses[mark as usize] =
                    if *begins { Pause::On } else { Pause::Used };
            }
            (
                Request::Resign(_)
                | Request::ClaimWin(_)
                | Request::Warrant(..)
                | Request::Pause(..),
                None,
            )
            | (Request::Group(_), _) => {}
        }
    }

    /// As a rule this is the sender's next move.
    fn take_copy(&mut self, who: PlayerId, copy: &Record) {
        let Some(before) = self.state.table.game.clone() else {
            return;
        };
        let (game, mover) = (before.merged(copy), before.board.turn());
        let is_own_move =
            game.board.ply() == before.board.ply() + 1 && game.terms.player(mover) == who;
        if is_own_move && self.state.is_present(game.terms.player(mover.other())) {
            let attestation = self.attestation();
            attestation.moved[mover as usize] = true;
            if attestation.moved == [true; 2] {
                attestation.blameless = [true; 2];
                if self.state.table.pace == Pace::AfterLink {
                    self.state.table.pace = Pace::Live;
                }
            }
        }
        if let Some(result) = self
            .state
            .result_of(&game)
            .filter(|_| game.accused().is_some())
        {
            self.tell(News::Result(result));
        }
        self.advance(game);
    }

    fn keep_for_undo(&mut self, by: PlayerId) {
        let table = &mut self.state.table;
        let is_worth_keeping = |it: &Record| {
            it.is_signed() && Mark::BOTH.iter().all(|&mark| it.has_moved(mark)) && !it.is_over()
        };
        let cleared = table.game.clone().filter(is_worth_keeping);
        if let Some(game) = cleared {
            table.undo = Some(Undo {
                game,
                by,
                settings: self.state.roster.settings,
                left: [self.clocks.turn_left, self.clocks.other_left],
            });
        }
    }

    fn reset(&mut self, by: PlayerId) {
        self.keep_for_undo(by);
        self.start_game();
        self.tell_of(by, News::Reset);
    }

    fn put_back(&mut self, by: PlayerId) {
        if let Some(undo) = self.state.table.undo.take() {
            let names = self.state.players_of(&undo.game).map(|it| it.name);
            // The game that it replaces needs no explanation of its own.
            self.state.table.game = None;
            self.state.roster.settings = undo.settings;
            self.seat_game(undo.game, names, self.state.table.pace);
            self.state.table.is_put_back = true;
            if undo.settings.turn_limit.is_for_whole_game() {
                [self.clocks.turn_left, self.clocks.other_left] = undo.left;
            }
            self.tell_of(by, News::PutBack);
        }
    }

    /// Whose Reset it amounts to, if `offer` clears a game between the same two on one player's
    /// word. By link, that is the writer's.
    fn clearer(&self, who: PlayerId, offer: &Offer) -> Option<PlayerId> {
        let (table, persons) = (&self.state.table, self.results.persons());
        let clears_theirs = table.is_under_way()
            && offer.game.terms.opening.follows != Some(table.id())
            && (table.game.iter()).all(|it| persons.play_both(it, &offer.game));
        let writer = offer.game.terms.ids().into_iter().find(|&id| id != who);
        let offerer = || Some(who).filter(|_| !self.state.has_been_followed_by(&offer.game));
        let by = writer.filter(|_| offer.pace.is_by_post()).or_else(offerer);
        by.filter(|_| clears_theirs)
    }

    fn resume(&mut self, who: PlayerId, offer: &Offer) {
        let cleared_by = self.clearer(who, offer);
        if let Some(by) = cleared_by {
            self.keep_for_undo(by);
        }
        let (terms, settings) = (offer.game.terms, &mut self.state.roster.settings);
        let is_new_match = terms.first_to != settings.first_to && self.state.table.game.is_some();
        if !self.state.table.has_begun() || offer.pace.is_by_post() {
            *settings = offer.settings;
        }
        (settings.kind, settings.first_to) = (terms.kind, terms.first_to);
        let is_taken_back = self.state.table.is_taken_back_in(&offer.game);
        let is_sequel = terms.opening.follows == Some(self.state.table.id());
        self.seat_game(offer.game.clone(), offer.names.clone(), offer.pace);
        let table = &mut self.state.table;
        table.round = latest(terms.number, table.round);
        let [x, o] = self.state.players_of(&offer.game);
        match self.state.result_of(&offer.game) {
            Some(result) => self.state.table.last = Some(result),
            None if is_taken_back => {
                let asker = Mark::of_ply(terms.opening.moves.into());
                self.tell_of(terms.player(asker), News::TookBack);
            }
            // To its reader, a game that a link has brought was never away.
            None if let Some(by) = cleared_by.filter(|&by| by != who) => {
                self.tell_of(by, News::Reset)
            }
            None if offer.pace.is_by_post() && is_new_match => {
                let chooser = if x.id == who { o } else { x };
                self.tell(News::ChoseMatch(chooser, terms.first_to));
            }
            None if is_sequel || offer.pace.is_by_post() => {}
            None => self.tell(News::Resumed { x, o }),
        }
    }

    fn take_ledger(&mut self, who: PlayerId, offered: &Ledger) {
        self.state.roster.ledger.catch_up(offered, who);
        if self.state.is_counted_in(offered, who) {
            // It has been counted, and must not be finished again.
            self.swap_marks();
            self.start_game();
        }
    }

    /// The new board is laid out at once, unless the queue is about to move up.
    fn choose_game(&mut self, who: PlayerId, kind: Kind) {
        if std::mem::replace(&mut self.state.roster.settings.kind, kind) == kind {
            return;
        }
        if !self.state.table.is_over() {
            self.deal_again();
        } else if self.state.is_paired() && !self.state.is_rotating() {
            self.swap_marks();
            self.start_game();
        }
        if self.state.table.game.is_some() {
            self.tell(News::Chose(self.state.named(who), kind));
        }
    }

    fn set_match_rule(&mut self, who: PlayerId, rule: MatchRule) {
        let before = self.state.roster.settings;
        self.state.roster.settings.adopt(rule);
        let after = self.state.roster.settings;
        if after != before && !self.state.table.is_over() {
            self.deal_again();
        }
        if after.first_to != before.first_to && self.state.table.game.is_some() {
            self.tell(News::ChoseMatch(self.state.named(who), after.first_to));
        }
    }

    /// Replaces a game in which nobody has moved, under new rules.
    fn deal_again(&mut self) {
        let turn_left = self.clocks.turn_left;
        self.start_game();
        // As with the turn limit, choosing again and again must not keep the queue waiting.
        if self.state.is_rotating() {
            self.clocks.turn_left = turn_left;
        }
    }

    fn set_winner_stays(&mut self, is_on: bool) {
        let was_on = std::mem::replace(&mut self.state.roster.settings.winner_stays, is_on);
        // However long ago the game ended, whoever is next gets a warning before their clock runs.
        if is_on && !was_on {
            self.clocks.over_for = 0;
        }
    }

    fn set_turn_limit(&mut self, limit: TurnLimit) {
        let (is_running, left) = (self.state.is_clock_running(), self.clocks.turn_left);
        let before = std::mem::replace(&mut self.state.roster.settings.turn_limit, limit);
        // A turn that is being timed does not begin again, since the queue is waiting.
        self.clocks.turn_left = match limit.is_for_whole_game() {
            _ if !is_running => limit.millis(),
            true if limit.millis() > before.millis() => left + (limit.millis() - before.millis()),
            _ => left.min(limit.millis()),
        };
        self.clocks.other_left = limit.millis();
    }
}
