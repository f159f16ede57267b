//! What a group's owner does unasked: letting people in, ruling at each table, pairing and ending.

use noughts_authority::{Attendance, Awaited, Whereabouts};
use noughts_games::rules::{Board, Mark};

use super::held::Group;
use super::pairing::{Waiter, pair};
use super::playoff::Step;
use super::sitting::Sitting;
use crate::identity::{Key, PlayerId};
use crate::results::{GameId, Reason, Record, Signer, Terms};
use crate::table::charter::{Format, Round};
use crate::table::hall::{Entrant, HallChange, MAX_PLAYERS, Match};
use crate::table::minutes::{Minutes, Playoff};
use crate::table::{Attestation, Pause};
use crate::timing::{LAST_MINUTE, PAIRING_LULL, TABLES_GATHERED, WALKOVER_AFTER};

pub struct Ruling<'a> {
    group: &'a Group,
    attendance: &'a Attendance<'a>,
    /// Those who can be given a game: the owner, and its followers on a current page.
    here: Vec<Key>,
    change: HallChange,
}

impl Ruling<'_> {
    pub fn on(group: &Group, attendance: &Attendance) -> HallChange {
        let own = group.room.player().signer.identity.key();
        let followers = attendance.followers.iter().map(|it| it.key);
        let here = [own].into_iter().chain(followers).collect();
        let mut ruling = Ruling {
            group,
            attendance,
            here,
            change: HallChange::default(),
        };
        if attendance.is_resuming {
            // Its tables may be out of date, so it has every player bring theirs again.
            return HallChange {
                whole_from: Some(group.me()),
                ..group.outline()
            };
        }
        // The host's word goes with whatever follows from it.
        if let Some(signed) = group.signed.as_ref().filter(|_| !group.owner_has_charter()) {
            group.grant_charter(signed, &mut ruling.change);
        }
        ruling.take_attendance();
        for sitting in &group.tables {
            ruling.review(sitting);
        }
        if !group.is_paused() {
            ruling.pair();
            ruling.finish();
        }
        ruling.change
    }

    fn key_of(&self, id: PlayerId) -> Option<Key> {
        self.here.iter().copied().find(|key| key.0[..16] == id.0)
    }

    fn take_attendance(&mut self) {
        let group = self.group;
        let (mut players, mut present) = (0, 0);
        for entrant in &group.entrants {
            let (id, is_here) = (entrant.id, self.key_of(entrant.id).is_some());
            let is_away = !is_here && (entrant.is_away || !self.attendance.seekers.contains(&id));
            present += usize::from(is_here);
            if group.bar(id).is_some() {
                self.change.gone.push(id);
                continue;
            }
            players += usize::from(!group.is_host(id));
            if is_away != entrant.is_away {
                self.change.entrants.push(Entrant {
                    is_away,
                    ..entrant.clone()
                });
            }
        }
        let arrivals = self
            .here
            .iter()
            .map(Key::id)
            .filter(|_| present < self.here.len());
        for id in arrivals.collect::<Vec<_>>() {
            let is_known =
                group.entrant(id).is_some() || self.change.entrants.iter().any(|it| it.id == id);
            if !is_known
                && group.bar(id).is_none()
                && (group.is_host(id) || players < MAX_PLAYERS || self.forget_someone())
            {
                players = (players + usize::from(!group.is_host(id))).min(MAX_PLAYERS);
                self.change.entrants.push(Entrant::new(id, false));
            }
        }
    }

    /// Someone who is away and has no game in a round that is on, such as a link preview.
    fn forget_someone(&mut self) -> bool {
        let group = self.group;
        let is_spare = |id: &PlayerId| {
            let is_unchanged = !self.change.gone.contains(id)
                && self.change.entrants.iter().all(|it| it.id != *id);
            let mut standings = group.ranking.standings.iter();
            let has_played =
                !group.is_over() && standings.any(|it| it.id == *id && !it.score.is_blank());
            is_unchanged && !has_played && !group.is_host(*id) && group.table_of(*id).is_none()
        };
        let spare = group
            .entrants
            .iter()
            .filter(|it| it.is_away)
            .map(|it| it.id)
            .find(is_spare);
        self.change.gone.extend(spare);
        spare.is_some()
    }

    fn review(&mut self, sitting: &Sitting) {
        let (group, before) = (self.group, &sitting.table);
        let players = before.players();
        let is_of_round = group
            .round()
            .is_some_and(|it| it.has_game(before.game.terms.number));
        let is_due_to_end = match Round::is_playoff(before.game.terms.number) {
            true => group.live_round().is_none(),
            false => group.games_end_in() == 0,
        };
        let is_late = before.clocks.is_out_of_time(&sitting.state);
        let is_quiet = before.away == [None; 2]
            && !before.pauses.contains(&Pause::On)
            && before.is_server_lost != self.attendance.has_server
            && players.iter().all(|&id| self.key_of(id).is_some())
            && group.room.results().copies(&before.game.terms).is_empty();
        let after = if players.iter().any(|&id| group.bar(id).is_some()) {
            Match {
                is_closed: true,
                ..before.clone()
            }
        } else if is_due_to_end || !is_of_round {
            called(sitting, &group.room.player().signer)
        } else if (is_late || !is_quiet) && !group.is_paused() {
            let attendance = self.attendance_at(sitting);
            sitting.after(&group.room, |draft| {
                draft.take_attendance(&attendance, &group.seen)
            })
        } else {
            return;
        };
        let mover = sitting.state.table.turn();
        let id = players[mover as usize];
        if is_late
            && after.is_closed
            && !after.game.has_moved(mover)
            && self.attendance.heard == Some(Awaited::Peer(id))
        {
            let paused = group.entrant(id).map(|it| Entrant {
                is_paused: true,
                ..it.clone()
            });
            self.change.entrants.extend(paused);
        }
        if after != *before {
            self.change.tables.push(after);
        }
    }

    /// As if the two at this table were the only ones in the room.
    fn attendance_at(&self, sitting: &Sitting) -> Attendance<'_> {
        let (all, table) = (self.attendance, &sitting.table);
        let mover = table.game.terms.player(table.game.board.turn());
        let farewell = |id| (id, all.whereabouts(id));
        let farewells = table.players().map(farewell).into_iter();
        Attendance {
            followers: all
                .followers
                .iter()
                .filter(|it| table.seats(it.id))
                .copied()
                .collect(),
            seekers: all.seekers.clone(),
            farewells: farewells.filter(|it| it.1 != Whereabouts::Here).collect(),
            heard: all
                .heard
                .filter(|&it| it == Awaited::Server || it == Awaited::Peer(mover)),
            ..*all
        }
    }

    fn pair(&mut self) {
        let group = self.group;
        let mut waiting = Vec::new();
        for &(id, waited) in &group.waiting {
            let is_willing = group
                .entrant(id)
                .is_some_and(|it| !it.is_away && !it.is_paused);
            if !is_willing || !group.plays(id) || group.bar(id).is_some() {
                self.change.waiting.push((id, false));
            } else if self.key_of(id).is_some() {
                waiting.push((id, waited));
            }
        }
        let is_lull = waiting.len() > 1 && waiting.iter().all(|it| it.1 >= PAIRING_LULL);
        let Some(round) = group.open_round().filter(|_| is_lull) else {
            return;
        };
        let waiter = |&(id, waited): &(PlayerId, _)| {
            let person = group.person(id);
            let standing = group.ranking.standings.iter().find(|it| it.id == person)?;
            let is_them = |&(other, _): &(PlayerId, _)| {
                let last = standing.last_game.filter(|it| it.1 == group.person(other));
                last.map(|_| other)
            };
            let last_opponent = waiting.iter().find_map(is_them);
            Some(Waiter {
                id,
                waited,
                points: standing.points,
                balance: standing.balance,
                last_opponent,
            })
        };
        let active = group
            .entrants
            .iter()
            .filter(|it| !it.is_away && !it.is_paused && group.plays(it.id));
        let pairs = pair(
            waiting.iter().filter_map(waiter).collect(),
            active.count() > waiting.len(),
        );
        for pair in pairs {
            self.deal(round.format, round.game_number(group.elapsed), pair);
        }
    }

    fn deal(&mut self, format: Format, number: u32, pair: [PlayerId; 2]) {
        let [Some(x), Some(o)] = pair.map(|id| self.key_of(id)) else {
            return;
        };
        let id = GameId(
            self.group
                .last_id
                .wrapping_add(1 + self.change.tables.len() as u64),
        );
        let game = Record::dealt(
            Terms::new(id, number, format.kind, [x, o]),
            Board::new(format.kind),
        );
        let attestation = Some(Attestation {
            game: id,
            began_here: true,
            blameless: [true; 2],
            moved: [false; 2],
        });
        self.change.tables.push(Match {
            attestation,
            ..Match::of(game, format)
        });
    }

    fn finish(&mut self) {
        let group = self.group;
        let is_settled = group.open_round().is_none() && group.settled_for >= TABLES_GATHERED;
        let Some(round) = group.round().filter(|_| is_settled) else {
            return;
        };
        if group.is_over() {
            return self.count(round);
        }
        let playoff = group
            .minutes
            .playoff
            .filter(|_| group.live_round().is_some() && !group.has_missed_playoff());
        if let Some(playoff) = playoff.filter(|it| it.winners[Playoff::FINAL].is_none()) {
            return self.play_off(round, playoff);
        }
        if !group.tables.is_empty() {
            return;
        }
        let mut minutes = group.minutes.clone();
        if let Some(playoff) = group.seed_playoff() {
            minutes.playoff = Some(playoff);
        } else {
            // Whoever is first back next week was not there.
            let is_on_time =
                group.elapsed < group.length() + 2 * LAST_MINUTE || minutes.playoff.is_some();
            let idle = group
                .ranking
                .standings
                .iter()
                .filter(|it| is_on_time && it.score.is_blank());
            minutes.idle = idle.map(|it| it.id).collect();
            self.change.finished = Some(round.number);
        }
        self.change.minutes = Some(minutes);
    }

    fn play_off(&mut self, round: Round, before: Playoff) {
        let (group, mut after) = (self.group, before);
        for tie in (0..=Playoff::FINAL).filter(|&it| before.winners[it].is_none()) {
            match before.tie(tie).map(|it| group.next_step(round, tie, it)) {
                Some(Step::Deal(number, pair)) => self.deal(round.format, number, pair),
                Some(Step::Won(winner)) => after.winners[tie] = Some(winner),
                Some(Step::Wait) | None => {}
            }
        }
        self.change.minutes = (after != before).then(|| Minutes {
            playoff: Some(after),
            ..group.minutes.clone()
        });
    }

    /// Says how many games the round had. If nobody followed all of it, most of its players between
    /// them will have them all.
    fn count(&mut self, round: Round) {
        let group = self.group;
        let players = group
            .ranking
            .round
            .entries
            .iter()
            .filter(|it| !it.standing.score.is_blank());
        let (here, all) = (
            players.clone().filter(|it| !it.is_away).count(),
            players.count(),
        );
        let is_known = group.minutes.games.is_some()
            || (2 * here > all && group.stalled_for >= WALKOVER_AFTER);
        if is_known && !group.has_owner_counted {
            self.change.minutes = Some(Minutes {
                games: group
                    .minutes
                    .games
                    .max(Some(group.count_games(round.number))),
                ..group.minutes.clone()
            });
        }
    }
}

/// A draw, on either player's warrant, or nothing if nobody has moved.
fn called(Sitting { table, state }: &Sitting, owner: &Signer) -> Match {
    let draw = |mark| state.table.forfeited(owner, mark, Reason::Called);
    let drawn = Mark::BOTH.into_iter().find_map(draw);
    Match {
        game: drawn.unwrap_or_else(|| table.game.clone()),
        is_closed: true,
        ..table.clone()
    }
}
