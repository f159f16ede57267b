//! "I have played here": whom a newcomer could claim to be, and answering such a claim.

use super::player::Player;
use crate::identity::PlayerId;
use crate::results::{Claim, Vouch};
use crate::table::{Member, State};

impl Player {
    /// Those who are away, and whom someone else could vouch for.
    pub fn claimable<'a>(&'a self, state: &'a State) -> impl Iterator<Item = &'a Member> {
        let results = self.archive.results();
        let is_new = results.persons().keys(self.id).count() == 1 && !state.roster.is_tournament;
        state.roster.members.iter().filter(move |it| {
            let is_here = results.persons().keys(it.id).any(|id| state.is_present(id));
            is_new
                && !is_here
                && state
                    .vouchers_for(it.id, results)
                    .iter()
                    .any(|&id| id != self.id)
        })
    }

    /// The first claim that this player is in a position to answer.
    pub fn claim_to_answer(&self, state: &State) -> Option<Claim> {
        let results = self.archive.results();
        let present = state.roster.members.iter().filter(|it| it.away.is_none());
        let mut claims = self
            .claim
            .iter()
            .chain(present.filter_map(|it| it.claim.as_deref()));
        let is_theirs = |claim: &&Claim| {
            claim.new.id() != self.id
                && !results.persons().are_one(claim.old, claim.new.id())
                && !state.is_present(claim.old)
                && state.vouchers_for(claim.old, results).contains(&self.id)
        };
        claims.find(is_theirs).copied()
    }

    /// `claimant` is whom they were shown, in case another claim has come since.
    pub fn vouch(&mut self, state: &State, claimant: PlayerId) -> Option<()> {
        let claim = self
            .claim_to_answer(state)
            .filter(|it| it.new.id() == claimant)?;
        let vouch = Vouch::sign(&self.signer, claim);
        // It may be the only game that shows them to be opponents.
        if let Some(game) = &state.table.game {
            self.learn(state, game, false);
        }
        self.archive.add_vouch(vouch, state);
        self.memory.vouch = Some(vouch);
        self.memory.is_move_unseen |= self.claim.take().is_some();
        Some(())
    }
}
