//! What one page holds of a group, and how a change alters it.

use std::sync::Arc;

use noughts_authority::timing::Millis;
use noughts_authority::{Purpose, Replica};
use noughts_games::rules::Mark;

use super::sitting::Sitting;
use crate::identity::{Name, PlayerId, Signature};
use crate::results::standings::{Played, Standing, standings};
use crate::results::{Record, Verdict};
use crate::room::Room;
use crate::room::group_view::Entry;
use crate::table::charter::{Approval, Bar, Charter, Format, Round, SignedCharter, is_host};
use crate::table::hall::{Entrant, HallChange, MAX_PLAYERS, Match, SavedHall};
use crate::table::{Attestation, Change, Named, News, State};
use crate::timing::{BREAK_EXCUSED, LAST_MINUTE};

pub struct Group {
    /// This page's player, at their own table or at none.
    pub(super) room: Room,

    pub(super) owner: PlayerId,
    /// The latest that this page has seen, whatever the owner says.
    pub(super) signed: Option<SignedCharter>,
    /// That of the one which the owner has.
    pub(super) owners_charter: Option<Signature>,
    /// In join order.
    pub(super) entrants: Vec<Entrant>,
    pub(super) tables: Vec<Sitting>,
    /// With how long each has waited. A follower knows only of itself.
    pub(super) waiting: Vec<(PlayerId, Millis)>,
    pub(super) finished: u32,

    /// Since the round began. An owner can set it back but not on, or it could end the round.
    pub(super) elapsed: Millis,
    /// Since this page last had the whole state.
    pub(super) settled_for: Millis,
    /// Of the tables closed since then.
    pub(super) attestation: Vec<Attestation>,
    /// Those whom this page would have seen go.
    pub(super) seen: Vec<PlayerId>,
    pub(super) is_seen_stale: bool,
    pub(super) approvals: Vec<Approval>,
    /// Counts up from a random start.
    pub(super) last_id: u64,
    /// Of everyone who has entered or played, and the digest of the results that they are from.
    pub(super) standings: (Vec<Standing>, u32),
    pub(super) entries: Arc<[Entry]>,
}

impl Group {
    /// `seed` must be random. `closed_for` is how long ago `saved` was.
    pub fn new(room: Room, seed: u64, saved: Option<SavedHall>, closed_for: Millis) -> Group {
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
            standings: Default::default(),
            entries: Arc::default(),
        };
        if !group.room.state().roster.is_tournament {
            group.stand_up();
        }
        if let Some(SavedHall {
            mut hall,
            approvals,
        }) = saved
        {
            hall.elapsed = hall.elapsed.saturating_add(closed_for);
            group.take_in(hall, &[]);
            (group.approvals, group.owners_charter) = (approvals, None);
        }
        if group.is_host(group.me()) && group.signed.is_none() {
            group.signed = Some(SignedCharter::by(
                &group.room.player().signer,
                Charter::default(),
            ));
        }
        group
    }

    pub(super) fn me(&self) -> PlayerId {
        self.room.me()
    }

    pub(super) fn is_host(&self, id: PlayerId) -> bool {
        match &self.signed {
            Some(signed) => signed.host.id() == id,
            None => is_host(id, &self.room.player().signer.room),
        }
    }

    pub(super) fn charter(&self) -> Option<&Charter> {
        self.signed.as_ref().map(|signed| &signed.charter)
    }

    pub(super) fn bar(&self, id: PlayerId) -> Option<Bar> {
        self.signed.as_ref()?.bar(id)
    }

    pub(super) fn round(&self) -> Option<Round> {
        self.charter()?.round
    }

    pub(super) fn format(&self) -> Format {
        self.round().map(|round| round.format).unwrap_or_default()
    }

    pub(super) fn trusts_names(&self) -> bool {
        self.charter().is_some_and(|it| it.trusts_names)
    }

    /// Whether they are to be paired at all.
    pub(super) fn plays(&self, id: PlayerId) -> bool {
        !self.is_host(id) || self.charter().is_some_and(|it| it.host_plays)
    }

    /// The round, while new games may start.
    pub(super) fn open_round(&self) -> Option<Round> {
        (self.round()).filter(|it| !it.is_cut_short && self.elapsed < it.format.length.millis())
    }

    /// How long the games under way may go on.
    pub(super) fn games_end_in(&self) -> Millis {
        let round = self.round().filter(|it| !it.is_cut_short);
        let end = round.map_or(0, |it| it.format.length.millis() + LAST_MINUTE);
        end.saturating_sub(self.elapsed)
    }

    pub(super) fn is_over(&self) -> bool {
        self.open_round().is_none() && self.round().is_some_and(|it| self.finished >= it.number)
    }

    pub(super) fn entrant(&self, id: PlayerId) -> Option<&Entrant> {
        self.entrants.iter().find(|it| it.id == id)
    }

    pub(super) fn table_of(&self, id: PlayerId) -> Option<&Sitting> {
        self.tables.iter().find(|it| it.table.seats(id))
    }

    pub(super) fn is_waiting(&self, id: PlayerId) -> bool {
        self.waiting.iter().any(|it| it.0 == id)
    }

    /// Neither at a table nor in the queue, so the owner has yet to hear what they are doing.
    pub(super) fn is_unplaced(&self, id: PlayerId) -> bool {
        self.table_of(id).is_none() && !self.is_waiting(id)
    }

    pub(super) fn name_of(&self, id: PlayerId) -> Name {
        let is_public = |it: &&Entrant| it.approval.is_some() || self.trusts_names();
        match self
            .entrant(id)
            .filter(is_public)
            .and_then(|it| it.name.clone())
        {
            _ if id == self.me() => self.room.name().clone(),
            name => name.unwrap_or_else(|| Name::of(id)),
        }
    }

    /// Without the tables and the queue.
    pub(super) fn outline(&self) -> HallChange {
        HallChange {
            whole_from: Some(self.owner),
            charter: self.signed.clone(),
            elapsed: self.elapsed,
            finished: Some(self.finished),
            entrants: self.entrants.clone(),
            ..HallChange::default()
        }
    }

    pub(super) fn take_in(&mut self, change: HallChange, ended: &[Record]) {
        let is_about_people =
            change.charter.is_some() || !change.entrants.is_empty() || !change.gone.is_empty();
        // This owner would have passed on a Start at once, so it cannot say that one was long ago.
        let has_kept_up = self.owners_charter.is_some()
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
            self.forget_attestation();
        }
        if let Some(signed) = change.charter {
            self.owners_charter = Some(signed.signature);
            self.adopt(signed, since_start);
        }
        if self.signed.as_ref().map(|it| it.signature) == self.owners_charter && !self.is_over() {
            self.elapsed = self.elapsed.min(change.elapsed);
        }
        // A round that has not begun cannot have finished.
        let latest = self.round().map_or(0, |round| round.number);
        self.finished = self.finished.max(change.finished.unwrap_or(0).min(latest));
        self.entrants.retain(|it| !change.gone.contains(&it.id));
        for entrant in change.entrants {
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
        self.rank(is_about_people);
    }

    /// Keeps whichever charter is later. A new round's clock starts from `elapsed`.
    pub(super) fn adopt(&mut self, signed: SignedCharter, elapsed: Millis) {
        if signed.is_later_than(self.signed.as_ref()) {
            let number = |round: Option<Round>| round.map(|it| it.number);
            if number(signed.charter.round) != number(self.round()) {
                self.elapsed = elapsed;
            }
            self.signed = Some(signed);
        }
    }

    /// Works the standings out again, if the results or the people `have_changed`.
    pub(super) fn rank(&mut self, have_changed: bool) {
        let (results, round) = (self.room.results(), self.round());
        if !have_changed && self.standings.1 == results.digest() {
            return;
        }
        let entered: Vec<PlayerId> = self
            .entrants
            .iter()
            .map(|it| it.id)
            .filter(|&id| self.plays(id))
            .collect();
        let games = results
            .decided()
            .filter(|it| round.is_some_and(|round| round.has_game(it.terms.number)));
        let games = games.map(|game| Played {
            players: [game.terms.player(Mark::X), game.terms.player(Mark::O)],
            winner: game.ending().and_then(|(winner, _)| winner),
            number: game.terms.number,
        });
        // Anyone can sign games against a key of their own, but not with one that is locked out.
        let is_admitted = |id| self.bar(id) != Some(Bar::Locked);
        let games = games.filter(|it| it.players.into_iter().all(is_admitted));
        self.standings = (standings(&entered, games), results.digest());
        let mut entries: Vec<Entry> = Vec::new();
        let mut last_rank = 0;
        for &standing in &self.standings.0 {
            // Someone who has been removed leaves no gap in the ranks.
            let is_level = |_: &&Entry| last_rank == standing.rank;
            let rank = entries
                .last()
                .filter(is_level)
                .map_or(entries.len() as u32 + 1, |it| it.standing.rank);
            if let Some(entry) = self.entry(Standing { rank, ..standing }) {
                last_rank = standing.rank;
                entries.push(entry);
            }
        }
        self.entries = entries.into();
        self.room.player_mut();
    }

    fn entry(&self, standing: Standing) -> Option<Entry> {
        let id = standing.id;
        let entrant = self.entrant(id).filter(|_| self.bar(id).is_none())?;
        let is_reader = id == self.me() || self.is_host(self.me());
        let is_unapproved = entrant.approval.is_none() && !self.trusts_names();
        Some(Entry {
            standing,
            name: self.name_of(id),
            unapproved: entrant.name.clone().filter(|_| is_reader && is_unapproved),
            is_you: id == self.me(),
            is_host: self.is_host(id),
            is_away: entrant.is_away,
            is_paused: entrant.is_paused,
        })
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
            self.room.apply(Change::to(sitting.state.clone(), *clocks));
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
                self.tables.remove(index);
            }
            Some(index) => self.tables[index] = sitting,
            None if *is_closed || self.tables.len() > MAX_PLAYERS => {}
            None => {
                // A player is shown one game at a time: their own, or one to watch.
                let holds_all = self.owner == me || self.room.purpose() == Purpose::Observer;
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
        // The podium says why an empty board has gone.
        if game.board.ply() == 0 && self.round().is_some_and(|it| self.finished >= it.number) {
            return;
        }
        let named = |id| Named {
            id,
            name: self.name_of(id),
        };
        let [x, o] = Mark::BOTH.map(|mark| named(game.terms.player(mark)));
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
