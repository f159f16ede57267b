//! A player's own copy of their game, and how it is kept in step with the table.
//!
//! Moves are made here first. Whatever this copy has that the table lacks is offered to the owner,
//! again and again, so a move outlives a lost packet, a reload and the owner who confirmed it.

use noughts_games::rules::{Cell, Mark};

use crate::identity::PlayerId;
use crate::results::{Motion, Proposal, Reason, Record, Signer};
use crate::table::{Move, Offer, Pace, Request, State};

impl Offer {
    /// The table's game, if `me` is playing it.
    pub fn of(state: &State, me: PlayerId) -> Option<Offer> {
        state.member(me)?.mark()?;
        Some(Offer {
            game: state.table.game.clone()?,
            round: state.table.round,
            names: [
                state.player(Mark::X)?.name.clone(),
                state.player(Mark::O)?.name.clone(),
            ],
            settings: state.roster.settings,
            pace: state.table.pace,
            proposal: None,
        })
    }

    /// Takes in the table's copy of the same game.
    pub fn catch_up(&mut self, table: &Record, state: &State, me: PlayerId) {
        let (own, shown) = (&self.game.board, &table.board);
        let game = match table.is_signed() && self.game.is_signed() {
            true => table.merged(&self.game),
            // With no signatures to go by, only what carries on from the table's copy is kept.
            false
                if !table.is_signed()
                    && !table.is_over()
                    && own.kind() == shown.kind()
                    && own.moves().starts_with(shown.moves()) =>
            {
                Record {
                    board: own.clone(),
                    ..table.clone()
                }
            }
            false => table.clone(),
        };
        let at_table = Offer::of(state, me).unwrap_or_else(|| self.clone());
        *self = Offer {
            pace: if self.pace == Pace::ByLink {
                self.pace
            } else {
                at_table.pace
            },
            proposal: self.proposal.filter(|it| it.is_open_in(&game)),
            game,
            ..at_table
        };
    }

    pub fn sit_down(&mut self, signer: &Signer) {
        let mark = self.game.terms.mark_of(signer.identity.id());
        let is_wanted = !self.game.is_over() || !self.game.is_binding();
        if let Some(mark) = mark.filter(|&it| !self.game.has_sat_down(it) && is_wanted) {
            self.game.sign(signer, mark);
        }
    }

    /// It must be the signer's turn.
    pub fn play(&mut self, signer: &Signer, cell: Cell) {
        let mark = self.game.board.turn();
        if let Ok(board) = self.game.board.play(cell) {
            self.game.board = board;
            self.game.sign(signer, mark);
        }
    }

    /// Returns whether there was a signed game under way to give up.
    pub fn concede(&mut self, signer: &Signer, reason: Reason) -> bool {
        let game = &mut self.game;
        let is_under_way = game.is_signed() && game.has_begun() && !game.is_over();
        let mark = game
            .terms
            .mark_of(signer.identity.id())
            .filter(|&it| is_under_way && game.has_sat_down(it));
        mark.map(|mark| game.concede(signer, mark, reason))
            .is_some()
    }

    pub fn propose(&mut self, signer: &Signer, motion: Motion) {
        let by = self.game.terms.mark_of(signer.identity.id());
        self.proposal = by.and_then(|by| Proposal::sign(&self.game, signer, by, motion));
    }

    /// Returns the game as it was, which a take-back replaces.
    pub fn accept(&mut self, signer: &Signer, proposal: &Proposal) -> Option<Record> {
        let accepted = proposal.accepted(&self.game, signer)?;
        self.proposal = None;
        Some(std::mem::replace(&mut self.game, accepted))
    }

    /// What the table lacks besides the game.
    pub fn remarks(&self) -> [Option<Request>; 2] {
        let id = self.game.terms.id;
        [
            (self.pace == Pace::ByLink).then_some(Request::ByLink(id)),
            (self.proposal).map(|it| Request::Propose(id, Box::new(it))),
        ]
    }

    /// The next move that the table's copy lacks.
    pub fn ahead_of(&self, table: &Record) -> Option<Move> {
        let ply = table.board.ply();
        let cell = *self.game.board.moves().get(usize::from(ply))?;
        let game = table.terms.id;
        (self.game.is_same_game(table) && !table.is_over()).then_some(Move { game, ply, cell })
    }

    /// What would bring the table up to date with this copy, if the owner will have it.
    pub fn request(&self, table: Option<&Record>) -> Option<Request> {
        match table.filter(|table| table.is_same_game(&self.game)) {
            None => Some(Request::Resume(Box::new(self.clone()))),
            Some(table) if *table == self.game => None,
            Some(table) if table.is_signed() => Some(Request::Game(Box::new(self.game.clone()))),
            Some(table) => self.ahead_of(table).map(Request::Move),
        }
    }
}
