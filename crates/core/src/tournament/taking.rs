//! How a change alters what a page holds of a group.

use noughts_authority::Replica;
use noughts_authority::timing::{Millis, SECOND};
use noughts_games::rules::Mark;

use super::held::{Group, WallClock};
use super::reign::Reign;
use super::sitting::Sitting;
use crate::identity::Name;
use crate::results::{Record, Verdict};
use crate::room::Room;
use crate::table::charter::{Charter, Round, SignedCharter};
use crate::table::hall::{Entrant, HallChange, MAX_PLAYERS, Match, SavedHall};
use crate::table::minutes::Minutes;
use crate::table::{Change, News, State};
use crate::timing::{BREAK_EXCUSED, ROUND_CLOCK_SLACK};

impl Group {
    /// `seed` must be random. `closed_for` is how long ago `saved` was.
    pub fn new(
        room: Room,
        seed: u64,
        saved: Option<SavedHall>,
        closed_for: Millis,
        wall_clock: WallClock,
    ) -> Group {
        let mut group = Group {
            owner: room.me(),
            room,
            signed: None,
            owners_charter: None,
            entrants: Vec::new(),
            tables: Vec::new(),
            waiting: Vec::new(),
            finished: 0,
            elapsed: 0,
            settled_for: 0,
            attestation: Vec::new(),
            seen: Vec::new(),
            is_seen_stale: true,
            approvals: Vec::new(),
            last_id: seed,
            ranking: Default::default(),
            minutes: Minutes::default(),
            has_owner_counted: false,
            reign: Reign::default(),
            stalled_for: 0,
            away_for: closed_for,
            has_met_host: false,
            is_at_playoff: false,
            wall_clock,
        };
        if !group.room.state().roster.is_tournament {
            group.stand_up();
        }
        if let Some(SavedHall {
            mut hall,
            approvals,
        }) = saved
        {
            if hall
                .charter
                .as_ref()
                .is_none_or(|it| it.charter.book.pauses % 2 == 0)
            {
                hall.elapsed = hall.elapsed.saturating_add(closed_for);
            }
            group.take_in(hall, &[]);
            (group.approvals, group.owners_charter) = (approvals, None);
            (group.has_met_host, group.is_at_playoff) = (false, false);
        }
        if group.is_host(group.me()) && group.signed.is_none() {
            group.signed = Some(SignedCharter::by(
                &group.room.player().signer,
                Charter::default(),
            ));
        }
        group
    }

    pub(super) fn take_in(&mut self, change: HallChange, ended: &[Record]) {
        let (was_over, has_minutes) = (self.is_over(), change.minutes.is_some());
        let is_about_people =
            change.charter.is_some() || !change.entrants.is_empty() || !change.gone.is_empty();
        // This owner would have passed on a Start at once, so it cannot say that one was long ago.
        let has_kept_up = self.owners_charter.is_some()
            && self.owner != self.me()
            && self.room.memory().break_ms == 0
            && change.whole_from.is_none_or(|it| it == self.owner);
        let since_start = change.elapsed.min(if has_kept_up {
            BREAK_EXCUSED
        } else {
            Millis::MAX
        });
        if let Some(owner) = change.whole_from {
            (self.owner, self.owners_charter, self.settled_for) = (owner, None, 0);
            (self.entrants, self.tables, self.waiting, self.attestation) = Default::default();
            (self.has_owner_counted, self.stalled_for) = (false, 0);
            self.forget_attestation();
        }
        if let Some(signed) = change.charter {
            self.owners_charter = Some(signed.signature);
            // Pauses that this page slept through have put its clock out, either way.
            let has_missed_pause = !has_kept_up
                && signed.is_later_than(self.signed.as_ref())
                && self
                    .book()
                    .is_some_and(|it| it.pauses != signed.charter.book.pauses);
            self.adopt(signed, since_start);
            if has_missed_pause {
                self.elapsed = change.elapsed;
            }
        }
        if self.owner_has_charter() && !self.is_over() {
            self.elapsed = self.elapsed.min(change.elapsed);
        }
        if change.whole_from.is_some() {
            self.begin_reign();
        }
        // A round that has not begun cannot have finished.
        let latest = self.round().map_or(0, |round| round.number);
        self.finished = self.finished.max(change.finished.unwrap_or(0).min(latest));
        self.entrants.retain(|it| !change.gone.contains(&it.id));
        if let Some(minutes) = change.minutes.filter(|it| it.round == latest) {
            self.has_owner_counted |= minutes.games.is_some();
            self.is_at_playoff |= minutes.playoff.is_some() && self.may_begin_playoff();
            self.minutes.merge(minutes);
            self.stalled_for = 0;
        }
        for entrant in change.entrants {
            self.note_attendance(&entrant);
            self.ranking.is_term_stale |=
                entrant.approval.is_some() && self.listed(entrant.id).is_none();
            match self.entrants.iter_mut().find(|it| it.id == entrant.id) {
                Some(held) => *held = entrant,
                None => self.entrants.push(entrant),
            }
        }
        for (id, is_waiting) in change.waiting {
            self.waiting.retain(|it| it.0 != id);
            let is_waiting = is_waiting && self.entrant(id).is_some();
            self.waiting.extend(is_waiting.then_some((id, 0)));
        }
        for table in change.tables {
            self.lay(table);
        }
        for game in ended {
            self.tables.retain(|it| it.table.game.terms != game.terms);
            let (player, state) = self.room.player_mut();
            player.learn(state, game, true);
        }
        if self.is_waiting(self.me()) {
            self.leave_table();
        }
        self.is_seen_stale |= is_about_people;
        self.follow_round();
        let has_moved_on = was_over != self.is_over() || has_minutes;
        self.ranking.is_term_stale |= has_moved_on;
        self.rank(is_about_people || has_moved_on);
        self.sum_up();
    }

    /// Brings the minutes up to now, unless the round went on while nobody that it has heard from was there.
    pub(super) fn follow_round(&mut self) {
        if self.minutes.games.is_none() && self.has_followed_round() {
            let second = (self.elapsed / SECOND).min(u32::MAX.into()) as u32;
            self.minutes.followed_to = self.minutes.followed_to.max(second);
            self.minutes.games = self.is_over().then(|| self.count_games(self.minutes.round));
        }
    }

    pub(super) fn has_followed_round(&self) -> bool {
        self.elapsed / SECOND <= Millis::from(self.minutes.followed_to) + ROUND_CLOCK_SLACK / SECOND
    }

    fn begin_reign(&mut self) {
        self.reign = Reign::since(self.number_at(self.elapsed.saturating_add(ROUND_CLOCK_SLACK)));
    }

    fn note_attendance(&mut self, entrant: &Entrant) {
        self.has_met_host |= !entrant.is_away && self.is_host(entrant.id);
        let earlier = self.number_at(self.elapsed.saturating_sub(ROUND_CLOCK_SLACK));
        let later = self.number_at(self.elapsed.saturating_add(ROUND_CLOCK_SLACK));
        match (
            self.entrant(entrant.id).map(|it| it.is_away),
            entrant.is_away,
        ) {
            (None | Some(false), true) => self.reign.note_leaving(entrant.id, earlier),
            (None | Some(true), false) => {
                self.reign.note_return(entrant.id, later);
                if self.is_over() {
                    self.stalled_for = 0;
                }
            }
            _ => {}
        }
    }

    /// Keeps whichever charter is later. A new round's clock starts from `elapsed`.
    pub(super) fn adopt(&mut self, signed: SignedCharter, elapsed: Millis) {
        if signed.is_later_than(self.signed.as_ref()) {
            let number = |round: Option<Round>| round.map(|it| it.number);
            let (before, now) = (number(self.round()), number(signed.charter.round));
            (self.signed, self.ranking.is_term_stale) = (Some(signed), true);
            if let Some(round) = now.filter(|_| now != before) {
                (self.elapsed, self.minutes, self.has_owner_counted) =
                    (elapsed, Minutes::of(round), false);
                self.room.player_mut().0.inbox.read();
                self.is_at_playoff = false;
                if elapsed > BREAK_EXCUSED || round.wrapping_sub(1) != before.unwrap_or(0) {
                    self.begin_reign();
                }
            }
            if let Some(closed) = self.kept().filter(|it| it.is_closed) {
                self.finished = closed.number;
            }
        }
    }

    fn lay(&mut self, table: Match) {
        let (me, players) = (self.me(), table.players());
        let sitting = Sitting::of(table, self.format());
        let Match {
            game,
            clocks,
            is_closed,
            attestation,
            ..
        } = &sitting.table;
        if players.contains(&me) {
            let declined = sitting.declined_since(&self.room.state().table);
            self.room.apply(Change::to(sitting.state.clone(), *clocks));
            if let Some(it) = declined {
                let news = News::Declined(self.named(players[it.by.other() as usize]), it.motion);
                self.room.player_mut().0.inbox.tell(news);
            }
            if *is_closed {
                self.leave_table();
            }
        }
        let index = self
            .tables
            .iter()
            .position(|it| it.table.game.terms == game.terms);
        match index {
            Some(index) if *is_closed => {
                self.attestation.extend(*attestation);
                self.stalled_for = 0;
                if !game.is_over() {
                    self.reign.note_dropped(&game.terms);
                }
                self.tables.remove(index);
            }
            Some(index) => self.tables[index] = sitting,
            None if *is_closed || self.tables.len() > MAX_PLAYERS => {}
            None => {
                // A player is shown one game at a time: their own, or one to watch.
                let holds_all = self.owner == me || self.sees_every_table(me, self.room.purpose());
                self.tables
                    .retain(|it| holds_all && !players.iter().any(|&id| it.table.seats(id)));
                self.tables.push(sitting);
                self.waiting.retain(|it| !players.contains(&it.0));
            }
        }
    }

    /// The owner has no table for the game on this screen. It has ended unseen, or been dropped.
    fn leave_table(&mut self) {
        let Some(game) = self
            .room
            .state()
            .table
            .game
            .clone()
            .filter(|it| !it.is_over())
        else {
            return;
        };
        if let Some(ended) = self
            .room
            .results()
            .verdict(&game.terms)
            .and_then(Verdict::decided)
        {
            let sitting = Sitting::of(Match::of(ended.clone(), self.format()), self.format());
            return self
                .room
                .apply(Change::to(sitting.state, Default::default()));
        }
        self.stand_up();
        // The end of the round says why an empty board has gone.
        if game.board.ply() == 0 && self.open_round().is_none() {
            return;
        }
        let [x, o] = Mark::BOTH.map(|mark| self.named(game.terms.player(mark)));
        let inbox = &mut self.room.player_mut().0.inbox;
        match game.board.ply() {
            0 => inbox.tell(News::Dropped { x, o }),
            _ => inbox.pin(News::Dropped { x, o }),
        }
    }

    /// What an owner said of this page's table may be out of date, and must not keep an ending out.
    fn forget_attestation(&mut self) {
        let mut state = self.room.state().clone();
        state.table.attestation.clear();
        self.room.apply(Change::to(state, *self.room.clocks()));
    }

    fn stand_up(&mut self) {
        let key = self.room.player().signer.identity.key();
        let mut state = State::founded_by(key, Name::of(key.id()), false);
        state.roster.is_tournament = true;
        self.room.apply(Change::to(state, Default::default()));
    }
}
