//! Which of two owners keeps the room. Both run the same comparison on the same facts, so exactly
//! one of them yields.

use std::cmp::Ordering;

use super::message::{Reign, Role, Stance};
use super::presence::{Peer, Presence};
use crate::identity::PlayerId;

/// Where this page stands, as it would tell the rival.
pub struct Claim {
    pub me: PlayerId,
    pub stance: Stance,
    pub has_followed_rival: bool,
}

impl Claim {
    pub fn yields_to(&self, rival: &Peer, presence: &Presence) -> bool {
        let (
            Some(theirs),
            Role::Owning {
                senior: claims_seniority,
            },
        ) = (rival.reign(), rival.stance.role)
        else {
            return false;
        };
        let mine = Reign {
            owner: self.me,
            epoch: self.stance.version.epoch,
        };
        let (is_owner, is_senior) = match self.stance.role {
            Role::Owning { senior } => (true, senior),
            _ => (false, false),
        };
        let is_followed = is_owner && presence.is_followed(mine);
        let has_followers = presence.is_followed(theirs);
        // Newcomers can be misled, so only those who have left an owner can unseat it.
        let has_defector = |to: Reign, from: Reign| {
            presence
                .followers(to)
                .any(|it| it.stance.past_owners.has(from.owner))
        };
        let order = if rival.is_legacy {
            // Release 1 cannot merge, so the copy in which more has happened must win.
            // What this page knows of its own seniority counts before what the rival claims.
            let theirs = (
                has_followers,
                claims_seniority && !is_senior,
                rank(rival.stance),
            );
            theirs.cmp(&(is_followed, is_senior, rank(self.stance)))
        } else if is_senior {
            return !is_followed && has_defector(theirs, mine);
        } else if is_owner && claims_seniority && self.has_followed_rival {
            return has_followers || !has_defector(mine, theirs);
        } else {
            has_followers.cmp(&is_followed)
        };
        match order {
            Ordering::Equal => !(is_owner && rival.came_first),
            order => order.is_gt(),
        }
    }
}

fn rank(
    Stance {
        summary, version, ..
    }: Stance,
) -> impl Ord {
    (summary.progress, version.epoch, summary.steps)
}
