//! A group, as the node and the session see it.

use noughts_authority::timing::{Millis, SECOND};
use noughts_authority::{
    Attendance, Attending, Awaited, Clocks, Purpose, Replica, Sharing, Summary,
};

use super::describe::describe;
use super::held::Group;
use super::ruling::Ruling;
use crate::identity::PlayerId;
use crate::results::{Filing, Motion, Proposal, Record, Vouch, Weight};
use crate::room::group_view::GroupView;
use crate::room::{Room, SharedRoom, View};
use crate::table::charter::{Bar, Charter, Decree, GroupRequest};
use crate::table::hall::{Entrant, HallChange, MAX_PLAYERS, Match, SavedHall};
use crate::table::{Change, Numbered, Readiness, Refusal, Request, require};
use crate::timing::{BREAK_EXCUSED, PAIRING_LULL};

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

impl Clocks for Group {
    /// Only the host's Pause stops the round's clock, and that stops every other too.
    fn elapse(&mut self, real_ms: Millis, is_live: bool) {
        self.sum_up();
        let ms = if self.is_paused() { 0 } else { real_ms };
        self.elapsed = self.elapsed.saturating_add(ms);
        self.room
            .elapse(if is_live { ms } else { real_ms }, is_live);
        if self.room.memory().break_ms > BREAK_EXCUSED {
            (self.seen, self.is_seen_stale) = (Vec::new(), true);
        }
        if !is_live {
            self.away_for = self.away_for.saturating_add(real_ms);
            return;
        }
        self.follow_round();
        if self.away_for > 0 {
            self.keep_books();
        }
        if std::mem::take(&mut self.is_seen_stale) {
            let was_seen = |it: &&Entrant| !it.is_away || self.seen.contains(&it.id);
            self.seen = self
                .entrants
                .iter()
                .filter(was_seen)
                .map(|it| it.id)
                .collect();
        }
        self.settled_for += ms;
        self.stalled_for += ms;
        self.waiting.iter_mut().for_each(|it| it.1 += ms);
        for sitting in self.tables.iter_mut().filter(|_| ms > 0) {
            sitting.table.clocks.elapse(&sitting.state, ms);
        }
    }

    fn excuse_break(&mut self) {
        self.room.excuse_break();
    }

    fn due_in(&self, is_live: bool) -> Option<Millis> {
        if self.is_paused() {
            return None;
        }
        let is_on = self.round().is_some() && !self.is_over();
        let second = is_on.then(|| SECOND - self.elapsed % SECOND);
        let lull = self
            .waiting
            .last()
            .and_then(|it| PAIRING_LULL.checked_sub(it.1));
        let lull = lull.filter(|&it| is_live && it > 0);
        [self.room.due_in(is_live), second, lull]
            .into_iter()
            .flatten()
            .min()
    }

    fn awaits(&self) -> Option<Awaited> {
        self.tables
            .iter()
            .find_map(|it| it.table.clocks.awaits(&it.state))
            .filter(|_| !self.is_paused())
    }

    fn is_urgent(&self, asked: &Numbered) -> bool {
        self.room.is_urgent(asked)
    }
}

impl Sharing for Group {
    /// A player needs their own table, or one to watch while they wait. A screen and the host need them all.
    fn share(&self, change: &Change, with: PlayerId, purpose: Purpose) -> Option<Change> {
        let all = change.hall.as_ref()?;
        let is_screen = purpose == Purpose::Observer;
        let sees_all = self.sees_every_table(with, purpose);
        let mut hall = HallChange {
            whole_from: all.whole_from,
            charter: all.charter.clone(),
            elapsed: all.elapsed,
            ..HallChange::default()
        };
        let mut ended = Vec::new();
        if is_screen || self.bar(with).is_none() {
            let may_read = |it: &Entrant| self.is_public(it) || it.id == with || self.is_host(with);
            let redact = |it: &Entrant| Entrant {
                name: it.name.clone().filter(|_| may_read(it)),
                ..*it
            };
            let watched = self.tables.first().filter(|_| self.is_waiting(with));
            let watched = watched.map(|it| &it.table);
            let is_watched =
                |it: &Match| watched.is_some_and(|own| own.game.terms == it.game.terms);
            let is_on_show = |it: &Match| {
                sees_all
                    || is_watched(it)
                    || (it.is_closed && !it.game.is_over() && self.is_waiting(with))
            };
            let tables = (all.tables.iter())
                .filter(|it| it.seats(with) || (!change.is_for_players && is_on_show(it)));
            hall.tables = tables.cloned().collect();
            hall.entrants = all.entrants.iter().map(redact).collect();
            hall.waiting = all
                .waiting
                .iter()
                .copied()
                .filter(|it| it.0 == with)
                .collect();
            // They have only now begun to wait, or the game that they watched may have ended.
            if (!hall.waiting.is_empty() || all.tables.iter().any(|it| it.is_closed))
                && !hall.tables.iter().any(is_watched)
            {
                hall.tables.extend(watched.cloned());
            }
            hall.minutes = all.minutes.clone();
            (hall.gone, hall.finished, ended) =
                (all.gone.clone(), all.finished, change.ended.clone());
        }
        let is_news = !hall.is_empty() || !ended.is_empty();
        is_news.then(|| Change {
            ended,
            hall: Some(Box::new(hall)),
            ..Change::default()
        })
    }

    fn owed(&self, is_idle: bool) -> Option<Numbered> {
        let is_member = self.room.purpose() != Purpose::Observer;
        Some(self.wanted(is_idle).filter(|_| is_member)?.numbered(0))
    }

    fn summary(&self) -> Summary {
        Summary {
            digest: self.room.results().digest(),
            ..Summary::default()
        }
    }

    fn is_whole(&self, change: &Change) -> bool {
        change.is_whole()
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

    fn awaits_admission(&self, id: PlayerId) -> bool {
        matches!(self.bar(id), Some(Bar::Removed | Bar::Locked))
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
