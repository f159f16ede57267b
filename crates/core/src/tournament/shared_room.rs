//! A group, as the session sees it.

use noughts_authority::Purpose;

use super::describe::describe;
use super::held::Group;
use crate::identity::PlayerId;
use crate::results::{Filing, Record, Vouch, Weight};
use crate::room::group_view::GroupView;
use crate::room::{Room, SharedRoom, View};
use crate::table::charter::{Bar, Decree, GroupRequest};
use crate::table::hall::SavedHall;
use crate::table::{Numbered, Readiness, Request};

impl SharedRoom for Group {
    fn room(&self) -> &Room {
        &self.room
    }

    fn room_mut(&mut self) -> &mut Room {
        &mut self.room
    }

    fn wish(&mut self, request: Request) -> Option<Numbered> {
        match request {
            // Whoever is not paused is queued without asking.
            Request::Queue => return Some(Request::Ready(Readiness::Ready).numbered(0)),
            Request::Pause(..) | Request::Decline(..) | Request::Claim(_) | Request::Doubt(_) => {
                return Some(request.numbered(0));
            }
            Request::Kind(kind) => self.decree(Decree::Kind(kind)),
            Request::TurnLimit(limit) => self.decree(Decree::TurnLimit(limit)),
            Request::Move(_) if self.is_paused() => {}
            Request::Move(_) => drop(self.room.wish(request)),
            Request::Resign(_) | Request::Rename(_) => {
                self.room.wish(request);
                self.rank(true);
            }
            Request::Group(request) => match *request {
                GroupRequest::Decree(decree) => self.decree(decree),
                GroupRequest::ApproveNames(names) => names
                    .into_iter()
                    .for_each(|(id, name)| self.approve(id, name)),
                GroupRequest::Name(who, name) => self.give_name(who, name),
                GroupRequest::Join(old, new) => self.join(old, new),
                _ => {}
            },
            _ => {}
        }
        None
    }

    /// The owner holds a forfeit against what it saw at every table, and not only its own.
    fn learn(&mut self, record: &Record) {
        let tables = self.tables.iter().map(|it| &it.table);
        let table = tables.clone().find(|it| it.game.terms == record.terms);
        let closed = self.attestation.iter().copied().filter(|it| it.began_here);
        let mut attestation = closed.chain(table.and_then(|it| it.attestation));
        let is_contradicted = record.accused().is_some_and(|loser| {
            attestation.any(|it| it.game == record.terms.id && it.blameless[loser as usize])
        });
        let is_too_soon = record.weight() == Weight::Called
            && (table.is_some()
                || self
                    .open_round()
                    .is_some_and(|it| it.has_game(record.terms.number)));
        let is_unpaired = record.is_over() && self.is_unpaired(record);
        if !is_contradicted && !is_too_soon && !is_unpaired {
            let later = table
                .map(|it| it.game.clone())
                .filter(|it| record.is_voided_by(it));
            self.room.learn(later.as_ref().unwrap_or(record));
            self.rank(false);
        }
    }

    fn learn_vouch(&mut self, vouch: Vouch) {
        self.room.learn_vouch(vouch);
        self.ranking.is_term_stale = true;
        self.rank(false);
    }

    fn era(&self) -> u32 {
        self.minutes.round
    }

    fn recall(&mut self, stored: Vec<Filing>) {
        self.room.recall(stored);
        self.ranking.is_term_stale = true;
        self.rank(false);
        self.sum_up();
    }

    fn turned_away(&self) -> Option<Bar> {
        (self.bar(self.me()))
            .filter(|_| self.owner_has_charter() && self.room.purpose() != Purpose::Observer)
    }

    fn applicants(&self, knocks: &mut dyn Iterator<Item = PlayerId>) -> Vec<PlayerId> {
        let mut people = Vec::new();
        for id in knocks.filter(|&id| matches!(self.bar(id), Some(Bar::Removed | Bar::Locked))) {
            let person = Some(self.person(id)).filter(|it| !people.contains(it));
            people.extend(person);
        }
        people
    }

    fn describe(&self, view: &mut View) -> Option<GroupView> {
        Some(describe(self, view))
    }

    fn saved_hall(&self) -> Option<SavedHall> {
        Some(SavedHall {
            hall: self.outline(),
            approvals: self.approvals.clone(),
        })
    }
}
