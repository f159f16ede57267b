//! What one page knows of its room beyond the shared state and the results. It is stored with them.

use noughts_authority::timing::Millis;

use crate::identity::PlayerId;
use crate::results::{Ledger, Record, Tally, Terms, Vouch};
use crate::table::{FirstMove, Offer, State};
use crate::timing::BREAK_EXCUSED;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Memory {
    /// This player's copy of the game that they last sat down to. It is ahead of the table's by
    /// whatever they have signed and the owner has yet to confirm.
    pub own_game: Option<Offer>,
    /// Their games that had to give up the table unfinished, the latest last. The moves are among
    /// the results.
    pub interrupted: Vec<Terms>,
    /// Only this player's own score in it is ever offered, or brought up to date.
    pub ledger: Ledger,
    /// They were here when games could go unsigned, so such a game may really be theirs.
    pub is_carried_over: bool,
    /// Those whom it has seen here since it last had a long break, and so would have seen go.
    pub seen: Vec<PlayerId>,
    /// For how long it has been out of touch with the room.
    pub break_ms: Millis,
    /// This player has moved while their opponent was away, who has not been back since.
    pub is_move_unseen: bool,
    /// What they have tapped while waiting for an opponent, until someone answers it.
    pub first_move: Option<FirstMove>,
    /// All that ever were, since any may have gone out in an invitation.
    pub first_moves: Vec<FirstMove>,
    /// The last that they signed, which goes in their links to that person.
    pub vouch: Option<Vouch>,
    /// The last that came with a vouch for them.
    pub told: Option<Tally>,
    /// The host of the group that was last made from this room.
    pub group: Option<PlayerId>,
}

impl Memory {
    /// Notes time spent out of touch with the room, or closed.
    pub fn miss(&mut self, ms: Millis) {
        self.break_ms = self.break_ms.saturating_add(ms);
        if self.break_ms > BREAK_EXCUSED {
            self.seen.clear();
        }
    }

    pub fn note_first_move(&mut self, first_move: Option<FirstMove>) {
        self.first_move = first_move;
        let new = first_move.filter(|it| !self.first_moves.contains(it));
        self.first_moves.extend(new);
    }

    pub fn note_interrupted(&mut self, game: &Record) {
        let is_own_game = self
            .own_game
            .as_ref()
            .is_some_and(|it| it.game.terms == game.terms);
        if game.is_signed()
            && !game.is_over()
            && !is_own_game
            && !self.interrupted.contains(&game.terms)
        {
            self.interrupted.push(game.terms);
        }
    }

    /// Notes that this is the room as it really is.
    pub fn witness(&mut self, state: &State) {
        self.break_ms = 0;
        self.is_move_unseen &= state.has_absent_player();
        if self.seen.len() > state.roster.members.len() {
            self.seen.retain(|&id| state.member(id).is_some());
        }
        let players = || state.roster.members.iter().filter(|it| it.mark().is_some());
        if state.is_left_standing() && players().all(|it| it.away.is_some_and(|it| it.has_lapsed)) {
            // Neither left the other waiting, so whoever is back first must not win by it.
            self.seen.retain(|&id| players().all(|it| it.id != id));
        }
        for member in state.roster.members.iter().filter(|it| it.away.is_none()) {
            if !self.seen.contains(&member.id) {
                self.seen.push(member.id);
            }
        }
    }
}
