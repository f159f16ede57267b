//! What a player does that their own page must sign or note, before anything is asked of the owner.

use super::held::Room;
use crate::identity::PlayerId;
use crate::results::{Claim, GameId, Motion};
use crate::table::{FirstMove, Pace, Request};

/// Each names what was on the screen, so a slow tap cannot touch whatever came next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// See [`Allowed::resume`](super::Allowed::resume).
    Resume,
    /// Has read the news. See [`View::has_unread_news`](super::View::has_unread_news).
    Read,
    FirstMove(Option<FirstMove>),
    /// Has sent the [`View::letter`](super::View::letter).
    Send,
    Propose(GameId, Motion),
    Accept(GameId, Motion),
    /// Says that they have played here, as this person.
    Claim(PlayerId),
    /// Answers this claimant.
    Vouch(PlayerId, bool),
}

impl Room {
    /// Returns what is then to be asked of the owner, besides what is [`owed`](noughts_authority::Sharing::owed).
    pub fn perform(&mut self, deed: Deed) -> Option<Request> {
        let (answerable, id) = (self.proposal_to_answer(), self.state().table.id());
        let may_propose = matches!(deed, Deed::Propose(_, motion) if self.can_propose(motion));
        let (player, state) = self.player_mut();
        match deed {
            Deed::Resume => player.resume(state),
            Deed::Read => player.inbox.read(),
            Deed::FirstMove(first_move) => player.memory.note_first_move(first_move),
            Deed::Send => player.memory.own_game.as_mut()?.pace = Pace::ByLink,
            Deed::Propose(game, motion) if game == id && may_propose => {
                player.propose(state, motion)
            }
            Deed::Accept(game, motion) if game == id && answerable == Some(motion) => {
                player.accept(state)?;
            }
            Deed::Propose(..) | Deed::Accept(..) => {}
            Deed::Claim(old) => {
                return Some(Request::Claim(Box::new(Claim::sign(&player.signer, old))));
            }
            Deed::Vouch(claimant, true) => player.vouch(state, claimant)?,
            Deed::Vouch(claimant, false) => {
                player.claim.take_if(|it| it.new.id() == claimant);
                return Some(Request::Doubt(claimant));
            }
        }
        None
    }

    pub(super) fn can_propose(&self, motion: Motion) -> bool {
        let state = self.state();
        let has_one_coming = (self.memory().own_game.iter().filter_map(|it| it.proposal))
            .any(|it| self.may(&Request::Propose(state.table.id(), Box::new(it))));
        self.seat()
            .is_some_and(|mark| state.may_propose(mark, motion))
            && self.player().is_level_with(state)
            && state.table.talks.open.is_none()
            && !has_one_coming
    }

    pub(super) fn proposal_to_answer(&self) -> Option<Motion> {
        let proposal = self.state().table.talks.open.as_ref()?;
        (self.seat()? != proposal.by && self.player().is_level_with(self.state()))
            .then_some(proposal.motion)
    }
}
