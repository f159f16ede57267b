//! A group, as the node sees it.

use noughts_authority::{Attendance, Attending, Replica};

use super::held::Group;
use super::ruling::Ruling;
use crate::identity::PlayerId;
use crate::results::{Motion, Proposal};
use crate::table::charter::{Charter, GroupRequest};
use crate::table::hall::{Entrant, HallChange, MAX_PLAYERS};
use crate::table::{Change, Numbered, Refusal, Request, require};

impl Replica for Group {
    type Request = Numbered;
    type Change = Change;
    type Reason = Refusal;

    fn check(&self, who: PlayerId, asked: &Numbered) -> Result<(), Refusal> {
        self.permit(who, &asked.request)
    }

    fn decide(
        &self,
        who: PlayerId,
        Numbered { request, .. }: &Numbered,
    ) -> Result<Change, Refusal> {
        self.permit(who, request)?;
        require(self.is_signed_truly(who, request), Refusal::Forged)?;
        let (hall, ending) = self.grant(who, request);
        let held = self.table_of(who).map(|it| &it.table.game.board);
        let is_for_players =
            (hall.tables.iter()).all(|it| !it.is_closed && Some(&it.game.board) == held);
        let mut change = Change {
            is_for_players,
            ..self.change(hall)
        };
        change.ended.extend(ending);
        // Only a round or a pause that is new to the owner takes its clock from whoever brings word of it.
        if let (Request::Group(request), Some(hall)) = (request, &mut change.hall)
            && let GroupRequest::Charter(signed, elapsed) = &**request
            && Some(signed.charter.clock()) != self.charter().map(Charter::clock)
        {
            hall.elapsed = *elapsed;
        }
        Ok(change)
    }

    fn verify(&self, change: &Change) -> Result<(), Refusal> {
        let hall = change.hall.as_ref().ok_or(Refusal::Impossible)?;
        let kept = self
            .entrants
            .iter()
            .filter(|it| hall.whole_from.is_none() && !hall.gone.contains(&it.id));
        let added = hall
            .entrants
            .iter()
            .filter(|it| hall.whole_from.is_some() || self.entrant(it.id).is_none());
        let most = MAX_PLAYERS + 1;
        require(
            kept.count() + added.count() <= most
                && hall.tables.len() <= most
                && hall.minutes.iter().all(|it| it.idle.len() <= most),
            Refusal::Impossible,
        )?;
        let charter = hall
            .charter
            .as_ref()
            .filter(|&it| Some(it) != self.signed.as_ref());
        let host = charter.or(self.signed.as_ref()).map(|it| it.host);
        let is_approved = |it: &Entrant| {
            let is_known = self
                .entrant(it.id)
                .is_some_and(|held| (&held.name, held.approval) == (&it.name, it.approval));
            it.approval.is_none()
                || is_known
                || it
                    .approval()
                    .zip(host)
                    .is_some_and(|(it, host)| it.is_by(host))
        };
        let mut games = hall.tables.iter().map(|it| &it.game).chain(&change.ended);
        let is_genuine = charter.is_none_or(|it| it.is_genuine(&self.room.player().signer.room))
            && hall.entrants.iter().all(is_approved)
            && games.all(|it| self.is_genuine(it))
            && hall.tables.iter().all(|table| {
                let is_of =
                    |it: &Proposal| it.is_genuine(&table.game, &self.room.player().signer.room);
                table
                    .talks
                    .open
                    .as_deref()
                    .is_none_or(|it| it.motion == Motion::Draw && is_of(it))
            });
        require(is_genuine, Refusal::Forged)
    }

    fn apply(&mut self, change: Change) {
        self.last_id = self.last_id.wrapping_add(MAX_PLAYERS as u64);
        if let Some(hall) = change.hall {
            self.take_in(*hall, &change.ended);
        }
        // The host's own name needs nobody's approval.
        let (me, name) = (self.me(), self.room.name());
        if self.is_host(me)
            && !self
                .approvals
                .iter()
                .any(|it| it.id == me && it.name == *name)
        {
            self.approve(me, name.clone());
        }
        self.keep_books();
    }

    fn whole(&self) -> Change {
        self.change(HallChange {
            waiting: self.waiting.iter().map(|it| (it.0, true)).collect(),
            tables: self.tables.iter().map(|it| it.table.clone()).collect(),
            ..self.outline()
        })
    }
}

impl Attending for Group {
    fn govern(&self, attendance: &Attendance) -> Option<Change> {
        let hall = Ruling::on(self, attendance);
        (!hall.is_empty()).then(|| self.change(hall))
    }

    /// The host is first in line. Someone who is barred has a place only to be sent word of it.
    fn seniority(&self, who: PlayerId) -> Option<usize> {
        match self.entrants.iter().position(|it| it.id == who) {
            _ if self.is_host(who) => Some(0),
            Some(index) => Some(index + 1),
            None => self.bar(who).map(|_| usize::MAX),
        }
    }

    fn reserves_place(&self, who: PlayerId) -> bool {
        self.book().is_some_and(|it| it.screen == Some(who))
    }

    fn expected(&self) -> Vec<PlayerId> {
        let present = self
            .entrants
            .iter()
            .filter(|it| !it.is_away)
            .map(|it| it.id);
        present
            .filter(|&id| id != self.me() && id != self.owner)
            .collect()
    }

    fn trusts(&self, who: PlayerId) -> bool {
        self.room.trusts(who)
    }
}

impl Group {
    /// Every page is sent every ending, so each has the standings and none has to trust them.
    fn change(&self, hall: HallChange) -> Change {
        let games = hall.tables.iter().map(|it| &it.game);
        Change {
            ended: games.filter(|it| it.is_over()).cloned().collect(),
            hall: Some(Box::new(HallChange {
                elapsed: self.elapsed,
                ..hall
            })),
            ..Change::default()
        }
    }
}
