//! One room's stored games, or the solo ones, turned into finished games from the newest back.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use noughts_games::engine::Level;
use noughts_games::rules::{Board, Mark};

use super::archive::Entry;
use super::store::Store;
use super::{players, rooms};
use crate::formats::{Filed, Item, Reversals, Saved, SoloGame};
use crate::identity::{Name, PlayerId, RoomName};
use crate::results::{Filing, Record, Results, Transcript, Verdict};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finished {
    pub game: Transcript,
    /// This browser's side. It has none in a game that it watched, or that two played on its screen.
    pub you: Option<Mark>,
    /// In milliseconds since 1970, or 0 if that is not known.
    pub at: u64,
    pub computer: Option<Level>,
    pub is_helped: bool,
}

pub(super) struct Shelf {
    room: String,
    /// This browser's players there, the one that speaks for it first.
    pub players: Vec<Saved>,
    results: Results,
    /// One solo game can be stored twice, by two browsers or on its way off a table.
    solos: BTreeSet<(u64, Board)>,
}

impl Shelf {
    pub fn of(store: &Store, room: &str) -> Shelf {
        let mut players = players::in_room(store, room);
        players.sort_by_key(|it| Reverse(rooms::standing(it)));
        Shelf {
            room: room.to_owned(),
            players,
            results: Results::of_room(room),
            solos: BTreeSet::new(),
        }
    }

    /// `entries` must have every copy of any game that they have. The newest comes first.
    pub fn read(&mut self, store: &Store, entries: BTreeMap<String, String>) -> Vec<Finished> {
        let (mut filed, mut found, mut reversals) = (Vec::new(), Vec::new(), Reversals::default());
        let open = |(key, text): Entry| store.open(&key, &text);
        for item in entries.into_iter().filter_map(open) {
            match item {
                Item::Game(game) => {
                    reversals.note(&game);
                    filed.push(game);
                }
                Item::Vouch { vouch, .. } => _ = self.results.file(&Filing::Vouched(*vouch)),
                Item::SoloGame(game) => found.extend(self.solo(&game)),
                _ => {}
            }
        }
        filed.retain(|it| !reversals.is_withdrawn(&it.record));
        filed.retain(|it| self.results.file(&Filing::Added(it.record.clone())));
        filed.sort_by_key(|it| Reverse((it.record.terms.number, it.filed_at)));
        found.extend(filed.iter().filter_map(|it| self.in_room(it)));
        found
    }

    fn solo(&mut self, game: &SoloGame) -> Option<Finished> {
        let finished = Finished {
            game: Transcript::of_board(&game.board)?,
            you: game.computer.map(|_| game.left),
            at: game.played_at,
            computer: game.computer,
            is_helped: game.is_helped,
        };
        self.solos
            .insert((game.id, game.board.clone()))
            .then_some(finished)
    }

    fn in_room(
        &self,
        Filed {
            record, filed_at, ..
        }: &Filed,
    ) -> Option<Finished> {
        let counts = self.results.verdict(&record.terms) == Some(Verdict::Decided(record));
        let (winner, reason) = record.ending().filter(|_| counts)?;
        let you = self.side_in(record);
        // Other people's games would hide one's own, but are all that a watcher or a host has.
        let is_a_player = self.players.iter().any(|it| !it.score.is_blank());
        (you.is_some() || !is_a_player).then(|| Finished {
            game: Transcript {
                board: record.board.clone(),
                winner,
                reason,
                names: record.terms.ids().map(|id| self.name_of(id)),
            },
            you,
            at: *filed_at,
            computer: None,
            is_helped: false,
        })
    }

    fn side_in(&self, record: &Record) -> Option<Mark> {
        let side_of = |saved: &Saved| {
            let mut keys = self.results.persons().keys(saved.player.id);
            keys.find_map(|id| record.terms.mark_of(id))
        };
        self.players.iter().find_map(side_of)
    }

    /// Records hold no names, so it is the last that this browser saw.
    fn name_of(&self, id: PlayerId) -> Option<Name> {
        let named = |saved: &Saved, id| {
            let seen = saved.last_seen.as_ref();
            let own_game = saved.memory.own_game.as_ref();
            let listed = || saved.book()?.listed(id);
            let entrants = || saved.hall()?.hall.entrants.iter().find(|it| it.id == id);
            ((saved.player.id == id).then(|| saved.player.name.clone()))
                .or_else(|| Some(listed()?.name.clone()))
                .or_else(|| entrants()?.name.clone())
                .or_else(|| Some(seen?.state.member(id)?.name.clone()))
                .or_else(|| {
                    Some(own_game?.names[own_game?.game.terms.mark_of(id)? as usize].clone())
                })
        };
        let mut keys = self.results.persons().keys(id);
        let known = keys.find_map(|key| self.players.iter().find_map(|it| named(it, key)));
        known.or_else(|| RoomName::is_group(&self.room).then(|| Name::of(id)))
    }
}
