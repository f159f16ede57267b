//! Starting games, bringing them up to date and ending them.

use noughts_authority::counter::latest;
use noughts_games::rules::{Board, Mark};

use super::copy::Draft;
use crate::identity::Key;
use crate::results::{GameId, Reason, Record, Score, Terms, Verdict};
use crate::table::news::News;
use crate::table::play::{ATTESTATION_KEPT, Attestation, Pace};
use crate::timing::MOVE_BONUS;

impl Draft<'_> {
    /// Between whoever is seated.
    pub(super) fn start_game(&mut self) {
        let id = GameId(self.new_id());
        let Some((x, o)) = self.state.player(Mark::X).zip(self.state.player(Mark::O)) else {
            self.state.table.game = None;
            return;
        };
        let (table, settings) = (&self.state.table, self.state.roster.settings);
        let keys = [x, o].map(|it| it.key.unwrap_or(Key::unknown(it.id)));
        // A match is counted in this order, and this table's may be that of an old copy.
        let played = (settings.first_to > 0).then(|| self.results.between([x.id, o.id]));
        let last = played.iter().flatten().last().map(|it| it.terms.number);
        let round = last.map_or(table.round, |it| latest(it, table.round));
        let terms = Terms {
            first_to: settings.first_to,
            ..Terms::new(id, round.wrapping_add(1), settings.kind, keys)
        };
        let blameless = [x, o].map(|player| player.away.is_none());
        let game = match x.key.and(o.key) {
            Some(_) => {
                let challenge = x.first_move.and_then(|it| it.board(settings));
                let board = challenge.or_else(|| self.fair_opening(&terms));
                Record::dealt(terms, board.unwrap_or_else(|| Board::new(terms.kind)))
            }
            None => Record {
                signatures: None,
                ..Record::dealt(terms, Board::new(terms.kind))
            },
        };
        let pace = match self.last_game_between(&terms) {
            Some(_) => table.pace.next(),
            None => Pace::Live,
        };
        self.state.table.round = round;
        self.lay(game, pace);
        let attestation = self.attestation();
        (attestation.began_here, attestation.blameless) = (true, blameless);
    }

    /// Each is played twice running, so that both players have both sides of it.
    fn fair_opening(&self, terms: &Terms) -> Option<Board> {
        let book = self.state.roster.settings.book();
        let opening_of = |game: &Record| game.board.rewound(game.terms.opening.dealt);
        let last = self.last_game_between(terms).filter(|_| !book.is_empty());
        let index = last.and_then(|last| {
            let index = book.iter().position(|it| *it == opening_of(last))?;
            let played = self.results.between(terms.ids()).into_iter().rev();
            let running = played.take_while(|it| opening_of(it) == book[index]);
            Some(index + usize::from(last.is_over() && running.count() % 2 == 0))
        });
        let index = index.unwrap_or(terms.id.0 as usize);
        book.get(index.checked_rem(book.len())?).cloned()
    }

    /// The table's, if it is between the same two.
    fn last_game_between(&self, terms: &Terms) -> Option<&Record> {
        let is_theirs = |game: &&Record| {
            terms
                .ids()
                .iter()
                .all(|&id| game.terms.mark_of(id).is_some())
        };
        self.state.table.game.as_ref().filter(is_theirs)
    }

    /// Puts a game on the table. Its players must be seated.
    pub(super) fn lay(&mut self, game: Record, pace: Pace) {
        let table = &mut self.state.table;
        let (turn, limit) = (table.turn(), self.state.roster.settings.turn_limit);
        let is_sequel = game.terms.opening.follows == Some(table.id());
        table.round = table.round.wrapping_add(1);
        (table.game, table.pace) = (Some(game), pace);
        table.is_put_back &= is_sequel;
        (table.warrants, table.pauses, table.talks) = Default::default();
        (self.clocks.over_for, self.clocks.paused_for) = (0, [0; 2]);
        if !is_sequel {
            (self.clocks.turn_left, self.clocks.other_left) = (limit.millis(), limit.millis());
        }
        self.start_turn(turn);
        self.note_who_has_moved();
    }

    /// Replaces the game at the table with a later copy.
    pub(super) fn advance(&mut self, game: Record) {
        let turn = self.state.table.turn();
        let before = self.state.table.game.replace(game.clone());
        if before.as_ref().is_none_or(|it| it.board != game.board) {
            self.clocks.turn_left = self.clocks.turn_left.saturating_add(MOVE_BONUS);
            self.start_turn(turn);
            self.note_who_has_moved();
        }
        self.close_talks(&game);
        let Some(result) = self.state.result_of(&game) else {
            return;
        };
        if !before.is_some_and(|it| it.is_over()) {
            self.clocks.over_for = 0;
        }
        let winner = result.winner;
        self.state.table.last = Some(result);
        if game.is_signed() {
            return self.ended.push(game);
        }
        let ledger = &mut self.state.roster.ledger;
        (ledger.finished, ledger.last) = (ledger.finished.saturating_add(1), Some(game.terms.id));
        for mark in Mark::BOTH {
            ledger.credit(game.terms.player(mark), Score::of_game(winner, mark));
        }
    }

    /// Ends the game under way against `loser`. It is dropped instead if they never sat down to it,
    /// or the winner has given this owner no warrant.
    pub(super) fn forfeit(&mut self, loser: Mark, reason: Reason) {
        match self.state.table.forfeited(self.owner, loser, reason) {
            Some(game) => {
                self.attestation().blameless[loser as usize] = false;
                self.advance(game);
            }
            None => self.drop_game(),
        }
    }

    /// Clears a game under way, unscored.
    pub(super) fn drop_game(&mut self) {
        if let Some(game) = self
            .state
            .table
            .game
            .as_ref()
            .filter(|_| self.state.table.is_under_way())
        {
            let [x, o] = self.state.players_of(game);
            self.tell(News::Dropped { x, o });
            self.start_game();
        }
    }

    /// Makes the table agree with whatever other copies of its game have turned up.
    pub(super) fn consult_results(&mut self) {
        let Some(game) = self.state.table.game.as_ref().filter(|it| it.is_signed()) else {
            return;
        };
        if self.results.is_forestalled(game) {
            self.swap_marks();
            return self.start_game();
        }
        let is_paired = self.state.is_paired();
        match self.results.verdict(&game.terms) {
            Some(Verdict::Decided(decided)) if decided.ending() != game.ending() => {
                self.advance(decided.clone());
            }
            Some(Verdict::Unfinished(other)) if is_paired && game.merged(other) != *game => {
                let game = game.merged(other);
                self.state
                    .table
                    .last
                    .take_if(|last| last.game == game.terms.id);
                self.advance(game);
            }
            Some(Verdict::Disputed | Verdict::Unfinished(_)) if game.is_over() => self.void_game(),
            Some(Verdict::Disputed) => self.void_game(),
            _ => {}
        }
    }

    /// The clock has been running for `before`.
    fn start_turn(&mut self, before: Mark) {
        let (limit, clocks) = (self.state.roster.settings.turn_limit, &mut self.clocks);
        if !limit.is_for_whole_game() {
            clocks.turn_left = limit.millis();
        } else if before != self.state.table.turn() {
            std::mem::swap(&mut clocks.turn_left, &mut clocks.other_left);
        }
        self.state.table.grace_used = false;
    }

    /// Drops a proposal that `game` has overtaken.
    fn close_talks(&mut self, game: &Record) {
        let overtaken = (self.state.table.talks.open).take_if(|it| !it.is_open_in(game));
        if let Some(proposal) = overtaken.filter(|it| !game.is_over() && game.last_word() != it.by)
        {
            let decliner = self.state.named(game.terms.player(proposal.by.other()));
            self.tell(News::Declined(decliner, proposal.motion));
        }
    }

    /// Of the game at the table.
    pub(super) fn attestation(&mut self) -> &mut Attestation {
        let game = self.state.table.id();
        let attestation = &mut self.state.table.attestation;
        let index = attestation
            .iter()
            .position(|it| it.game == game)
            .unwrap_or_else(|| {
                if attestation.len() == ATTESTATION_KEPT {
                    attestation.remove(0);
                }
                attestation.push(Attestation {
                    game,
                    began_here: false,
                    blameless: [false; 2],
                    moved: [false; 2],
                });
                attestation.len() - 1
            });
        &mut attestation[index]
    }

    /// Clears a game that turns out not to count.
    fn void_game(&mut self) {
        let table = &mut self.state.table;
        let id = table.id();
        table.last.take_if(|last| last.game == id);
        if let Some([x, o]) = self
            .state
            .table
            .game
            .as_ref()
            .map(|it| self.state.players_of(it))
        {
            self.tell(News::Unscored { x, o });
        }
        self.start_game();
    }

    fn note_who_has_moved(&mut self) {
        let table = &self.state.table;
        for member in &mut self.state.roster.members {
            member.has_moved |= member.mark().is_some_and(|mark| table.has_moved(mark));
            if member.mark().is_some() && table.has_begun() {
                member.first_move = None;
            }
        }
    }
}
