//! Which of two owners keeps the room. Both run the same comparison on the same facts, so exactly
//! one of them yields.

use std::cmp::Ordering;

use super::message::{Role, Status, Term};
use super::presence::{Peer, Presence};
use crate::identity::PlayerId;

/// Where this page stands, as it would tell the rival.
pub struct Claim {
    pub me: PlayerId,
    pub status: Status,
    pub has_followed_rival: bool,
}

impl Claim {
    pub fn yields_to(&self, rival: &Peer, presence: &Presence) -> bool {
        let (
            Some(theirs),
            Role::Owning {
                senior: claims_seniority,
            },
        ) = (rival.term(), rival.status.role)
        else {
            return false;
        };
        let mine = Term {
            owner: self.me,
            epoch: self.status.version.epoch,
        };
        let (is_owner, is_senior) = match self.status.role {
            Role::Owning { senior } => (true, senior),
            _ => (false, false),
        };
        let is_followed = is_owner && presence.is_followed(mine);
        let has_followers = presence.is_followed(theirs);
        // Newcomers can be misled, so only those who have left an owner can unseat it.
        let has_defector = |to: Term, from: Term| {
            presence
                .followers(to)
                .any(|it| it.status.past_owners.has(from.owner))
        };
        if is_senior {
            return !is_followed && has_defector(theirs, mine);
        }
        if is_owner && claims_seniority && self.has_followed_rival {
            return has_followers || !has_defector(mine, theirs);
        }
        match has_followers.cmp(&is_followed) {
            Ordering::Equal => !(is_owner && rival.came_first),
            order => order.is_gt(),
        }
    }
}
