//! Carrying out a request that has been permitted.

use noughts_authority::counter::latest;
use noughts_games::rules::{Kind, Mark};

use super::copy::Draft;
use crate::identity::PlayerId;
use crate::results::{Ledger, Reason, Record};
use crate::table::news::News;
use crate::table::request::{Numbered, Offer, Request};
use crate::table::state::{Pause, Place, TurnLimit, Undo, Warrant};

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
        let is_worth_keeping =
            |it: &Record| it.is_signed() && it.has_moved(Mark::O) && !it.is_over();
        let cleared = table.game.clone().filter(is_worth_keeping);
        table.undo = cleared.map(|game| Undo { game, by }).or(table.undo.take());
    }

    fn reset(&mut self, by: PlayerId) {
        self.keep_for_undo(by);
        self.start_game();
        self.tell_of(by, News::Reset);
    }

    fn put_back(&mut self, by: PlayerId) {
        if let Some(Undo { game, .. }) = self.state.table.undo.take() {
            let names = self.state.players_of(&game).map(|it| it.name);
            // The game that it replaces needs no explanation of its own.
            self.state.table.game = None;
            self.state.roster.settings.kind = game.terms.kind;
            self.seat_game(game, names);
            self.state.table.is_put_back = true;
            self.tell_of(by, News::PutBack);
        }
    }

    fn resume(&mut self, who: PlayerId, offer: &Offer) {
        let is_opponent = |mark| {
            self.state
                .table
                .game
                .as_ref()
                .is_some_and(|it| it.terms.mark_of(offer.game.terms.player(mark)).is_some())
        };
        if Mark::BOTH.into_iter().all(is_opponent) && !self.state.has_been_followed_by(&offer.game)
        {
            // On one player's word it is a Reset, and can be undone like one.
            self.keep_for_undo(who);
        }
        if self.state.table.ply() == 0 {
            self.state.roster.settings = offer.settings;
        }
        self.state.roster.settings.kind = offer.game.terms.kind;
        self.seat_game(offer.game.clone(), offer.names.clone());
        let table = &mut self.state.table;
        table.round = latest(offer.game.terms.number, table.round);
        match self.state.result_of(&offer.game) {
            Some(result) => self.state.table.last = Some(result),
            None => {
                let [x, o] = self.state.players_of(&offer.game);
                self.tell(News::Resumed { x, o });
            }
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
        let (turn_left, is_over) = (self.clocks.turn_left, self.state.table.is_over());
        if !is_over {
            self.start_game();
            // As with the turn limit, choosing again and again must not keep the queue waiting.
            self.clocks.turn_left = if self.state.is_rotating() {
                turn_left
            } else {
                self.clocks.turn_left
            };
        } else if self.state.is_paired() && !self.state.is_rotating() {
            self.swap_marks();
            self.start_game();
        }
        if self.state.table.game.is_some() {
            self.tell(News::Chose(self.state.named(who), kind));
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
        let left = self
            .state
            .is_clock_running()
            .then_some(self.clocks.turn_left);
        self.state.roster.settings.turn_limit = limit;
        // Or tapping it again and again would keep the queue waiting for ever.
        self.clocks.turn_left = left.map_or(limit.millis(), |left| left.min(limit.millis()));
    }
}
