//! What the host's own page does with a command: it signs the outcome, and keeps it to offer.

use super::held::Group;
use crate::identity::{Name, PlayerId};
use crate::results::Vouch;
use crate::table::TurnLimit;
use crate::table::book::{Kept, Listed, MOST_MINUTES_ADDED, MOST_ROUNDS};
use crate::table::charter::{Approval, Charter, Decree, Round, SignedCharter};

/// Beyond this many the earliest may come back, unless the room is locked.
const REMOVALS_KEPT: usize = 128;
const MINUTES_ADDED: u8 = 5;

impl Group {
    /// Signs the charter as `edit` leaves it, if this is the host's page and that is another.
    pub(super) fn sign(&mut self, edit: impl FnOnce(&Group, &mut Charter)) {
        let Some(mut charter) = self.charter().cloned().filter(|_| self.is_host(self.me())) else {
            return;
        };
        edit(self, &mut charter);
        if Some(&charter) != self.charter() {
            charter.serial = charter.serial.saturating_add(1);
            self.adopt(SignedCharter::by(&self.room.player().signer, charter), 0);
            self.rank(true);
        }
    }

    pub(super) fn decree(&mut self, decree: Decree) {
        self.sign(|this, charter| this.amend(charter, decree));
    }

    /// `person` may be known by another key than the one that typed it.
    pub(super) fn approve(&mut self, person: PlayerId, name: Name) {
        let author = self
            .entrants_of(person)
            .find(|it| it.name.as_ref() == Some(&name));
        let id = author.map_or(person, |it| it.id);
        if self.is_host(self.me()) {
            let (player, _) = self.room.player_mut();
            self.approvals.retain(|it| it.id != id);
            self.approvals.push(Approval::by(&player.signer, id, name));
        }
    }

    /// Of a player, or with `None` of the group.
    pub(super) fn give_name(&mut self, who: Option<PlayerId>, name: Name) {
        self.sign(
            |this, Charter { book, .. }| match who.map(|id| this.person(id)) {
                Some(id) => book.list(Listed {
                    id,
                    name,
                    is_given: true,
                }),
                None => book.name = Some(name),
            },
        );
    }

    /// From now on `new` is `old`, and so are all their games.
    pub(super) fn join(&mut self, old: PlayerId, new: PlayerId) {
        let (old, new) = (self.person(old), self.person(new));
        if self.is_host(self.me()) && old != new && !self.is_host(old) && !self.is_host(new) {
            // The name of the new key replaces only a generated one.
            let (name, is_given) = match self.public_name(old) {
                name if !name.is_generated() => (name, true),
                name => (self.listed(new).filter(|it| !it.name.is_generated()))
                    .map_or((name, false), |it| (it.name.clone(), it.is_given)),
            };
            let (player, state) = self.room.player_mut();
            player
                .archive
                .add_vouch(Vouch::by_host(&player.signer, old, new), state);
            self.sign(|_, Charter { book, .. }| {
                book.names.retain(|it| it.id != new);
                book.list(Listed {
                    id: old,
                    name,
                    is_given,
                });
            });
            self.rank(true);
        }
    }

    fn amend(&self, charter: &mut Charter, decree: Decree) {
        let Charter {
            format,
            round,
            book,
            ..
        } = charter;
        match decree {
            Decree::Kind(kind) => format.kind = kind,
            Decree::TurnLimit(limit) if !TurnLimit::FOR_A_TURN.contains(&limit) => {}
            Decree::TurnLimit(limit) => format.turn_limit = limit,
            Decree::Length(length) => format.length = length,
            Decree::Playoff(is_on) => book.has_playoff = is_on,
            Decree::Start => self.start(charter),
            Decree::End if self.is_over() => {}
            Decree::End => round.iter_mut().for_each(|round| round.is_cut_short = true),
            Decree::Pause(is_on) => {
                let is_live = self.live_round().is_some() && !self.is_over();
                book.pauses = book
                    .pauses
                    .wrapping_add((is_live && is_on != self.is_paused()).into());
            }
            Decree::AddTime
                if self.games_end_in() == 0 || self.is_over() || self.minutes.playoff.is_some() => {
            }
            Decree::AddTime => {
                book.extra_minutes = (book.extra_minutes + MINUTES_ADDED).min(MOST_MINUTES_ADDED)
            }
            Decree::LeaveOut(number, is_left_out) => {
                let kept = book.rounds.iter_mut().filter(|it| it.number == number);
                kept.for_each(|it| it.is_left_out = is_left_out);
            }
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
            Decree::Remove(id) => self.remove(charter, self.person(id)),
            Decree::Admit(id) => {
                let is_other = |it: &PlayerId| *it != id && *it != self.person(id);
                book.vacated.retain(is_other);
                charter.removed.retain(is_other);
                let members = charter.locked_to.iter_mut().filter(|it| !it.contains(&id));
                members.for_each(|it| it.push(id));
            }
            Decree::Vacate(id) => {
                let id = self.person(id);
                let is_new = charter.removed.contains(&id) && !book.vacated.contains(&id);
                book.vacated.extend(is_new.then_some(id));
            }
        }
    }

    /// A second tap does not start a second round.
    fn start(&self, charter: &mut Charter) {
        let is_on = charter.round.is_some() && !self.is_over();
        if is_on || self.ranking.term.rounds.len() >= MOST_ROUNDS {
            return;
        }
        self.close_round(&mut charter.book);
        let Charter {
            format,
            round,
            book,
            ..
        } = charter;
        let number = round.map_or(1, |last| last.number.saturating_add(1));
        *round = Some(Round {
            number,
            format: *format,
            is_cut_short: false,
        });
        (book.pauses, book.extra_minutes) = (0, 0);
        book.rounds.push(Kept {
            number,
            format: *format,
            began_at: (self.wall_clock)(),
            has_playoff: book.has_playoff,
            ..Kept::default()
        });
    }

    fn remove(&self, Charter { removed, book, .. }: &mut Charter, id: PlayerId) {
        if id == self.me() || removed.contains(&id) {
            return;
        }
        if removed.len() == REMOVALS_KEPT {
            let earliest = removed.remove(0);
            book.vacated.retain(|&it| it != earliest);
        }
        removed.push(id);
        // So that the host can tell whom to let back in.
        let is_given = self.listed(id).is_some_and(|it| it.is_given);
        book.list(Listed {
            id,
            name: self.public_name(id),
            is_given,
        });
    }
}
