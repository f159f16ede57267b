//! Keeping the state true to who is here, and ruling on those who are late or absent.

use noughts_authority::timing::Millis;
use noughts_authority::{Arrival, Attendance, Awaited, Purpose, Whereabouts};
use noughts_games::rules::Mark;

use super::copy::Draft;
use crate::identity::{Key, Name, PlayerId};
use crate::results::Reason;
use crate::table::news::News;
use crate::table::play::{Pace, Pause};
use crate::table::state::{Away, MAX_MEMBERS, Member, Place};
use crate::timing::{MOVE_BONUS, SEAT_GRACE, SEAT_HELD_FOR_CLAIM, TURN_GRACE};

impl Draft<'_> {
    /// `seen` are those whom the owner would have seen go.
    pub fn take_attendance(&mut self, attendance: &Attendance, seen: &[PlayerId]) {
        let owner = self.owner.identity.key();
        self.state.roster.owner = owner.id();
        self.state.roster.is_server_lost = !attendance.has_server;
        if attendance.is_resuming {
            self.state.table.attestation.clear();
            self.state.table.warrants = [None; 2];
        }
        for mark in Mark::BOTH {
            if self.clocks.pause_left(&self.state, mark) == Some(0) {
                self.state.table.pauses[mark as usize] = Pause::Used;
            }
        }
        self.consult_results();
        self.mark_present(owner.id(), owner);
        for index in 0..self.state.roster.members.len() {
            let id = self.state.roster.members[index].id;
            match attendance.whereabouts(id) {
                _ if id == owner.id() => {}
                Whereabouts::Here | Whereabouts::Coming => {}
                Whereabouts::Lost => self.mark_away(id, false),
                Whereabouts::Closed => self.mark_away(id, true),
                Whereabouts::Left => self.leave(id),
            }
        }
        for follower in &attendance.followers {
            self.admit(follower);
            self.mark_present(follower.id, follower.key);
        }
        if self.state.table.pace == Pace::Invited && !self.state.has_absent_player() {
            self.state.table.pace = Pace::Live;
        }
        self.sign_if_possible();
        for mark in Mark::BOTH {
            self.review_absence(mark, attendance, seen);
        }
        if attendance.is_resuming {
            self.make_up_for_outage();
        } else if matches!(attendance.heard, Some(Awaited::Peer(_)))
            && self.clocks.is_out_of_time(&self.state)
        {
            self.time_out();
        }
    }

    pub fn leave(&mut self, id: PlayerId) {
        let Some(member) = self.state.member(id).filter(|it| it.place != Place::Left) else {
            return;
        };
        if let Some(mark) = member.mark() {
            self.forfeit(mark, Reason::Left);
            self.tell_of(id, News::Left);
        }
        self.mark_away(id, true);
        self.put(id, Place::Left);
    }

    fn time_out(&mut self) {
        let late = self.state.table.turn();
        self.forfeit(late, Reason::Time);
        // With no result to look at, they give up their seat instead.
        if !self.state.table.is_over() {
            self.send_off(late, Reason::Time);
        }
    }

    /// Adds a newcomer to the queue, unless the room is full of people who are present or seated.
    fn admit(
        &mut self,
        &Arrival {
            id,
            name,
            key,
            purpose,
        }: &Arrival,
    ) {
        let is_new = self.state.member(id).is_none();
        if is_new && (self.state.roster.members.len() < MAX_MEMBERS || self.forget_someone()) {
            let name = Name::try_from(name.to_owned()).unwrap_or_else(|_| Name::of(id));
            (self.state.roster.members).push(Member::new(id, Some(key), name));
            if purpose == Purpose::TakePart {
                let is_first_in_line = self.state.next_up().is_none();
                self.enqueue(id);
                if is_first_in_line && self.state.table.is_under_way() {
                    self.hold_seats_for(SEAT_HELD_FOR_CLAIM);
                }
            }
        }
    }

    fn mark_present(&mut self, id: PlayerId, key: Key) {
        let turn = self.state.table.turn();
        let Some(member) = self.member(id) else {
            return;
        };
        member.key = Some(key);
        if member.away.take().is_none() {
            return;
        }
        if member.place == Place::Left {
            self.enqueue(id);
        } else if member.mark() == Some(turn)
            && self.clocks.turn_left < TURN_GRACE
            // Once a turn, or it could go on for ever.
            && !std::mem::replace(&mut self.state.table.grace_used, true)
        {
            self.clocks.turn_left = TURN_GRACE;
        }
    }

    fn mark_away(&mut self, id: PlayerId, said_goodbye: bool) {
        let others = self.state.roster.members.iter().filter_map(|it| it.away);
        let order = others
            .map(|it| it.order.saturating_add(1))
            .max()
            .unwrap_or(0);
        let Some(member) = self.member(id) else {
            return;
        };
        let just_went = member.mark().filter(|_| member.away.is_none());
        let away = member.away.get_or_insert(Away {
            order,
            ..Away::default()
        });
        away.said_goodbye |= said_goodbye;
        if let Some(mark) = just_went {
            self.clocks.away_for[mark as usize] = 0;
            if self.state.is_paired() && !self.state.table.is_over() {
                let attestation = self.attestation();
                (attestation.blameless[mark as usize], attestation.moved) = (false, [false; 2]);
            }
        }
    }

    /// Works out whether a player's absence can count against them, and whether it does yet.
    fn review_absence(&mut self, mark: Mark, attendance: &Attendance, seen: &[PlayerId]) {
        let Some(&Member {
            id,
            away: Some(before),
            ..
        }) = self.state.player(mark)
        else {
            return;
        };
        let is_witnessed = seen.contains(&id);
        let has_score = !self.results.score(id).is_blank();
        if !attendance.has_server
            || (before.is_witnessed && !is_witnessed)
            || (attendance.is_resuming && !is_witnessed)
        {
            self.clocks.away_for[mark as usize] = 0;
        }
        self.edit_absence(
            id,
            Away {
                is_witnessed,
                ..before
            },
            has_score,
        );
        let is_confirmed = before.has_lapsed || attendance.heard == Some(Awaited::Server);
        let has_run_out = self.clocks.seat_held(&self.state, mark) == Some(0);
        let has_lapsed = has_run_out && is_confirmed && !attendance.is_resuming;
        self.edit_absence(
            id,
            Away {
                is_witnessed,
                has_lapsed,
                ..before
            },
            has_score,
        );
    }

    fn edit_absence(&mut self, id: PlayerId, away: Away, has_score: bool) {
        if let Some(member) = self.member(id) {
            member.away = Some(away);
            member.has_moved |= has_score;
        }
    }

    /// After a time without a working owner, which must cost nobody their turn or their seat.
    fn make_up_for_outage(&mut self) {
        // A player who is still away gets their time when they come back.
        self.state.table.grace_used = false;
        let limit = self.state.roster.settings.turn_limit;
        // The last owner's readings may be anything.
        let bonus = MOVE_BONUS
            * Millis::from(self.state.table.ply())
            * Millis::from(limit.is_for_whole_game());
        for left in [&mut self.clocks.turn_left, &mut self.clocks.other_left] {
            *left = (*left).min(limit.millis() + bonus);
        }
        let mover = self.state.player(self.state.table.turn());
        if mover.is_some_and(|player| player.away.is_none()) {
            self.clocks.turn_left = self.clocks.turn_left.max(TURN_GRACE);
        }
        self.hold_seats_for(SEAT_GRACE);
    }

    /// Leaves each absent player at least this long, or all of a shorter hold.
    fn hold_seats_for(&mut self, least: Millis) {
        for mark in Mark::BOTH {
            if let Some(hold) = self.state.hold(mark) {
                let away_for = &mut self.clocks.away_for[mark as usize];
                *away_for = (*away_for).min(hold.saturating_sub(least));
            }
        }
    }

    /// A game that began before one player's key was known is signed, if nobody has moved in it yet.
    fn sign_if_possible(&mut self) {
        if let [Some(x), Some(o)] = Mark::BOTH.map(|mark| self.state.player(mark)?.key)
            && let Some(game) = &mut self.state.table.game
            && !game.is_signed()
            && game.board.ply() == 0
        {
            (game.terms.players, game.signatures) = ([x, o], Some([None; 2]));
        }
    }

    /// Drops the unseated member who has been away longest, if there is one.
    fn forget_someone(&mut self) -> bool {
        let roster = &mut self.state.roster;
        let unseated = roster.members.iter().filter(|it| it.mark().is_none());
        let absent = unseated.filter_map(|member| Some((member.away?.order, member.id)));
        let Some((_, id)) = absent.min() else {
            return false;
        };
        roster.members.retain(|member| member.id != id);
        roster.ledger.forget(id);
        true
    }
}
