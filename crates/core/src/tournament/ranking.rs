//! The standings of each round and of all of them, worked out by every page from its own results.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::held::Group;
use crate::identity::{Name, PlayerId};
use crate::results::Record;
use crate::results::standings::{Played, Standing, standings};
use crate::room::group_view::{Entry, PastGame, RoundView, Term};
use crate::table::book::Kept;
use crate::table::charter::{Bar, Round};

/// Far more than a group has players, so that invented ones cannot stall a page.
const MOST_STRANGERS: usize = 128;

impl Group {
    /// Works the standings out again, if the results or the people `have_changed`.
    pub(super) fn rank(&mut self, have_changed: bool) {
        let digest = self.room.results().digest();
        if !have_changed && self.ranking.digest == digest {
            return;
        }
        let present = self
            .entrants
            .iter()
            .filter(|it| !it.is_away && self.plays(it.id));
        let present: Vec<PlayerId> = present.map(|it| self.person(it.id)).collect();
        let latest = self.rounds().pop().unwrap_or_default();
        self.ranking.is_term_stale |= self.is_over() && self.ranking.digest != digest;
        self.ranking.digest = digest;
        self.ranking.standings = standings(&present, self.played(&latest));
        self.ranking.round = Arc::new(match self.is_over() {
            true => self.finished_round(&latest),
            false => self.round_view(&latest, &self.ranking.standings, &[], Group::name_of),
        });
        self.ranking.roll = self.roll();
        self.room.player_mut();
    }

    /// Apart from [`rank`](Self::rank), so that a year of games is not counted again for each
    /// one that ends or arrives.
    pub(super) fn sum_up(&mut self) {
        if std::mem::take(&mut self.ranking.is_term_stale) {
            let mut rounds = self.rounds();
            rounds.pop_if(|_| !self.is_over());
            self.ranking.term = Arc::new(self.term(&rounds));
            self.room.player_mut();
        }
    }

    /// A round that began before there were books has no page in one.
    pub(super) fn rounds(&self) -> Vec<Kept> {
        let mut rounds = self.book().map(|it| it.rounds.clone()).unwrap_or_default();
        if let Some(Round { number, format, .. }) = self.round().filter(|_| self.kept().is_none()) {
            rounds.push(Kept {
                number,
                format,
                ..Kept::default()
            });
        }
        rounds
    }

    /// The games that give points.
    fn played(&self, round: &Kept) -> impl Iterator<Item = Played> {
        let played = |game: &Record| Played {
            players: game.terms.ids().map(|id| self.person(id)),
            winner: game.ending().and_then(|(winner, _)| winner),
            number: game.terms.number,
        };
        let has_begun = round.number > 0;
        (self
            .games_of(round.number)
            .take_while(move |_| has_begun)
            .map(played))
        .filter(|it| it.players[0] != it.players[1] && !Round::is_playoff(it.number))
    }

    fn finished_round(&self, round: &Kept) -> RoundView {
        let minutes = Some(&self.minutes).filter(|it| it.round == round.number);
        let idle = minutes.iter().flat_map(|it| &it.idle);
        let idle: Vec<PlayerId> = idle.map(|&id| self.person(id)).collect();
        let playoff = minutes
            .and_then(|it| it.playoff)
            .filter(|_| round.placing.is_empty());
        let placing = playoff.map_or(round.placing.clone(), |it| it.placing());
        let games = round.games.or(minutes.and_then(|it| it.games));
        RoundView {
            is_whole: games.is_some_and(|games| self.count_games(round.number) >= games),
            ..self.round_view(
                round,
                &standings(&idle, self.played(round)),
                &placing,
                Group::recorded_name,
            )
        }
    }

    fn round_view(
        &self,
        round: &Kept,
        standings: &[Standing],
        placing: &[PlayerId],
        name: fn(&Group, PlayerId) -> Name,
    ) -> RoundView {
        let past = |game: &Record| {
            let (winner, reason) = game.ending()?;
            Some(PastGame {
                players: game.terms.ids().map(|id| self.person(id)),
                moves: game.board.moves().to_vec(),
                winner,
                reason,
                is_playoff: Round::is_playoff(game.terms.number),
            })
        };
        let place = |it: &Standing| placing.iter().position(|&id| self.person(id) == it.id);
        let mut standings = standings.to_vec();
        for standing in &mut standings {
            // The beaten semi-finalists share third place.
            standing.rank = place(standing).map_or(standing.rank + 4, |it| it.min(2) as u32 + 1);
        }
        standings.sort_by_key(|it| it.rank);
        let is_listed = self.is_host(self.me()) && round.number > 0;
        RoundView {
            number: round.number,
            began_at: round.began_at,
            format: round.format,
            is_left_out: round.is_left_out,
            is_whole: true,
            placed: standings.iter().filter_map(place).count(),
            entries: self.entries(&standings, name),
            games: (self
                .games_of(round.number)
                .take_while(|_| is_listed)
                .filter_map(past))
            .collect(),
        }
    }

    fn term(&self, rounds: &[Kept]) -> Term {
        let games = rounds
            .iter()
            .filter(|it| !it.is_left_out)
            .flat_map(|it| self.played(it));
        Term {
            rounds: rounds.iter().map(|it| self.finished_round(it)).collect(),
            entries: self.entries(&standings(&[], games), Group::recorded_name),
        }
    }

    fn roll(&self) -> Arc<[Entry]> {
        let entered = self.entrants.iter().map(|it| it.id);
        let listed = self
            .book()
            .into_iter()
            .flat_map(|it| &it.names)
            .map(|it| it.id);
        let played = self
            .ranking
            .standings
            .iter()
            .take(MOST_STRANGERS)
            .map(|it| it.id);
        let everyone: BTreeSet<PlayerId> = entered
            .chain(listed)
            .chain(played)
            .map(|id| self.person(id))
            .collect();
        self.entries(
            &standings(&Vec::from_iter(everyone), [].into_iter()),
            Group::name_of,
        )
    }

    /// Someone who has been removed leaves no gap in the ranks.
    fn entries(&self, standings: &[Standing], name: fn(&Group, PlayerId) -> Name) -> Arc<[Entry]> {
        let (mut entries, mut last_rank, mut strangers) = (Vec::<Entry>::new(), 0, 0);
        for &standing in standings {
            let id = standing.id;
            let entrant = self.entrants_of(id).min_by_key(|it| it.is_away);
            strangers += usize::from(entrant.is_none() && self.listed(id).is_none());
            let is_known =
                entrant.is_some() || self.listed(id).is_some() || strangers <= MOST_STRANGERS;
            if !is_known || matches!(self.bar(id), Some(Bar::Removed | Bar::Vacated)) {
                continue;
            }
            let level = entries.last().filter(|_| last_rank == standing.rank);
            let rank = level.map_or(entries.len() as u32 + 1, |it| it.standing.rank);
            last_rank = standing.rank;
            entries.push(Entry {
                standing: Standing { rank, ..standing },
                name: name(self, id),
                unapproved: entrant.and_then(|it| self.unapproved_name(it)),
                is_you: id == self.person(self.me()),
                is_host: self.is_host(id),
                is_away: entrant.is_none_or(|it| it.is_away),
                is_paused: entrant.is_some_and(|it| it.is_paused),
            });
        }
        entries.into()
    }
}
