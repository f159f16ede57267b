//! What people in a group are called, and who may see it.

use super::held::Group;
use crate::identity::{Name, PlayerId};
use crate::table::Named;
use crate::table::book::Listed;
use crate::table::hall::Entrant;

impl Group {
    /// Whether everyone may be sent what they typed.
    pub(super) fn is_public(&self, entrant: &Entrant) -> bool {
        let is_welcome = |name: &Name| {
            name.is_generated() || self.book().is_some_and(|it| it.welcomed.contains(name))
        };
        entrant.approval.is_some()
            || self.trusts_names()
            || entrant.name.as_ref().is_some_and(is_welcome)
    }

    pub(super) fn listed(&self, id: PlayerId) -> Option<&Listed> {
        self.book()?.listed(self.person(id))
    }

    /// Each of a person's keys that has entered, the latest first.
    pub(super) fn entrants_of(&self, id: PlayerId) -> impl Iterator<Item = &Entrant> {
        let person = self.person(id);
        self.entrants
            .iter()
            .rev()
            .filter(move |it| self.person(it.id) == person)
    }

    /// As everyone sees it today.
    pub(super) fn public_name(&self, id: PlayerId) -> Name {
        let listed = self.listed(id);
        let given = listed.filter(|it| it.is_given).map(|it| &it.name);
        let typed = || {
            (self.entrants_of(id).filter(|it| self.is_public(it))).find_map(|it| it.name.as_ref())
        };
        let name = given.or_else(typed).or(listed.map(|it| &it.name));
        name.cloned().unwrap_or_else(|| Name::of(self.person(id)))
    }

    /// The same, but this page's player sees what they typed.
    pub(super) fn name_of(&self, id: PlayerId) -> Name {
        let is_own = self.person(id) == self.person(self.me())
            && *self.room.name() != Name::of(self.me())
            && self.listed(id).is_none_or(|it| !it.is_given);
        match is_own {
            true => self.room.name().clone(),
            false => self.public_name(id),
        }
    }

    /// In a finished round, which typing another does not change.
    pub(super) fn recorded_name(&self, id: PlayerId) -> Name {
        self.listed(id)
            .map_or_else(|| self.name_of(id), |it| it.name.clone())
    }

    /// For the host and for themselves, what they typed while it waits for approval.
    pub(super) fn unapproved_name(&self, entrant: &Entrant) -> Option<Name> {
        let is_reader = entrant.id == self.me() || self.is_host(self.me());
        let is_settled = |name: &Name| {
            self.listed(entrant.id)
                .is_some_and(|it| it.is_given || it.name == *name)
        };
        (entrant.name.clone()).filter(|it| is_reader && !self.is_public(entrant) && !is_settled(it))
    }

    pub(super) fn named(&self, id: PlayerId) -> Named {
        Named {
            id,
            name: self.name_of(id),
        }
    }
}
