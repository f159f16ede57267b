//! What the host's own page does with a command: it signs the outcome, and keeps it to offer.

use super::held::Group;
use crate::identity::{Name, PlayerId};
use crate::table::TurnLimit;
use crate::table::charter::{Approval, Charter, Decree, Round, SignedCharter};

/// Beyond this many the earliest may come back, unless the room is locked.
const REMOVALS_KEPT: usize = 128;

impl Group {
    pub(super) fn decree(&mut self, decree: Decree) {
        let Some(mut charter) = self.charter().cloned().filter(|_| self.is_host(self.me())) else {
            return;
        };
        self.amend(&mut charter, decree);
        if Some(&charter) != self.charter() {
            charter.serial = charter.serial.saturating_add(1);
            self.adopt(SignedCharter::by(&self.room.player().signer, charter), 0);
            self.rank(true);
        }
    }

    pub(super) fn approve(&mut self, id: PlayerId, name: Name) {
        if self.is_host(self.me()) {
            let (player, _) = self.room.player_mut();
            self.approvals.retain(|it| it.id != id);
            self.approvals.push(Approval::by(&player.signer, id, name));
        }
    }

    fn amend(&self, charter: &mut Charter, decree: Decree) {
        let Charter { format, round, .. } = charter;
        match decree {
            Decree::Kind(kind) => format.kind = kind,
            Decree::TurnLimit(TurnLimit::None) => {}
            Decree::TurnLimit(limit) => format.turn_limit = limit,
            Decree::Length(length) => format.length = length,
            // So a second tap does not start a second round.
            Decree::Start if round.is_some() && !self.is_over() => {}
            Decree::Start => {
                let number = round.map_or(1, |last| last.number.saturating_add(1));
                *round = Some(Round {
                    number,
                    format: *format,
                    is_cut_short: false,
                });
            }
            Decree::End => round.iter_mut().for_each(|round| round.is_cut_short = true),
            Decree::Play(plays) => charter.host_plays = plays,
            Decree::TrustNames(trusts) => charter.trusts_names = trusts,
            Decree::Lock(is_locked) => {
                let members = self
                    .entrants
                    .iter()
                    .map(|it| it.id)
                    .filter(|&id| self.bar(id).is_none());
                charter.locked_to = is_locked.then(|| members.collect());
            }
            Decree::Remove(id) if id == self.me() || charter.removed.contains(&id) => {}
            Decree::Remove(id) => {
                if charter.removed.len() == REMOVALS_KEPT {
                    charter.removed.remove(0);
                }
                charter.removed.push(id);
            }
        }
    }
}
