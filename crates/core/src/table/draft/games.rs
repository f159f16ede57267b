//! Starting games, bringing them up to date and ending them.

use noughts_games::rules::{Board, Mark};

use super::copy::Draft;
use crate::identity::Key;
use crate::results::{GameId, Reason, Record, Score, Terms, TermsVersion, Verdict};
use crate::table::news::News;
use crate::table::state::{ATTESTATION_KEPT, Attestation};

impl Draft<'_> {
    /// Between whoever is seated.
    pub(super) fn start_game(&mut self) {
        let id = GameId(self.new_id());
        let Some((x, o)) = self.state.player(Mark::X).zip(self.state.player(Mark::O)) else {
            self.state.table.game = None;
            return;
        };
        let terms = Terms {
            number: self.state.table.round.wrapping_add(1),
            id,
            kind: self.state.roster.settings.kind,
            players: [x, o].map(|it| it.key.unwrap_or(Key::unknown(it.id))),
            version: TermsVersion::default(),
        };
        let signatures = x.key.and(o.key).map(|_| [None; 2]);
        let blameless = [x, o].map(|player| player.away.is_none());
        self.lay(Record {
            terms,
            board: Board::new(terms.kind),
            signatures,
            forfeit: None,
        });
        let attestation = self.attestation();
        (attestation.began_here, attestation.blameless) = (true, blameless);
    }

    /// Puts a game on the table. Its players must be seated.
    pub(super) fn lay(&mut self, game: Record) {
        let table = &mut self.state.table;
        table.round = table.round.wrapping_add(1);
        (table.game, table.is_put_back) = (Some(game), false);
        (table.warrants, table.pauses) = Default::default();
        (self.clocks.over_for, self.clocks.paused_for) = (0, [0; 2]);
        self.start_turn();
        self.note_who_has_moved();
    }

    /// Replaces the game at the table with a later copy.
    pub(super) fn advance(&mut self, game: Record) {
        let before = self.state.table.game.replace(game.clone());
        if before.as_ref().is_none_or(|it| it.board != game.board) {
            self.start_turn();
            self.note_who_has_moved();
        }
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

    pub(super) fn start_turn(&mut self) {
        self.clocks.turn_left = self.state.roster.settings.turn_limit.millis();
        self.state.table.grace_used = false;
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
        }
    }
}
