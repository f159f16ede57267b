//! The rooms that this browser has been in: listing, tidying and forgetting them.

use std::cmp::Reverse;

use super::migration::{self, migrate_players};
use super::players;
use super::store::Store;
use crate::formats::{Namespace, Player, Saved};
use crate::identity::{Name, PlayerId, RoomName};
use crate::results::Score;
use crate::table::Member;
use crate::table::charter::is_host;

/// Each visit to the first page makes a room. This many stay of those to which nobody came.
const UNUSED_KEPT: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recent {
    pub room: RoomName,
    /// A group's, if its host has given it one.
    pub name: Option<Name>,
    /// Everyone else, the opponent first. A group lists nobody.
    pub others: Vec<(PlayerId, Name)>,
    pub score: Score,
    /// If a game was being played, whether it was this player's move.
    pub is_your_move: Option<bool>,
    pub is_host: bool,
    /// When its player was last there.
    pub saved_at: u64,
}

/// The `most` latest, in order. A room to which nobody else ever came is left out, and in time tidied away.
pub fn recent(store: &Store, most: usize) -> Vec<Recent> {
    migrate_players(store, None);
    let keys = players::keys(store, None).into_iter();
    let mut all: Vec<(Player, String)> = keys
        .filter_map(|key| Some((players::glance(store, &key)?, key)))
        .collect();
    all.sort_by_key(|(player, _)| Reverse(player.saved_at));
    let (used, unused): (Vec<_>, Vec<_>) =
        all.iter().partition(|(player, _)| player.has_had_company);
    for saved in unused
        .iter()
        .skip(UNUSED_KEPT)
        .filter_map(|(_, key)| players::load(store, key))
    {
        if !saved.player.has_had_company {
            players::discard(store, &saved.room, saved.player.id);
        }
    }
    let mut rooms: Vec<&str> = Vec::new();
    for room in used.iter().filter_map(|(_, key)| Namespace::room_of(key)) {
        if rooms.len() < most && !rooms.contains(&room) {
            rooms.push(room);
        }
    }
    let describe_room = |room| {
        let here = used
            .iter()
            .filter(|(_, key)| Namespace::room_of(key) == Some(room));
        describe(
            store,
            &here
                .filter_map(|(_, key)| players::load(store, key))
                .max_by_key(standing)?,
        )
    };
    rooms.into_iter().filter_map(describe_room).collect()
}

/// The player with the highest speaks for a room. A second tab that only watched does not.
pub(super) fn standing(Saved { player, room, .. }: &Saved) -> (bool, bool, u64) {
    (is_host(player.id, room), player.has_played, player.saved_at)
}

/// Removes all that this browser has of a room. Returns what its keys in the archive begin with,
/// for the caller to remove too.
#[must_use]
pub fn forget(store: &Store, room: &str) -> String {
    let older = migration::find(store)
        .into_iter()
        .filter(|it| it.room == room);
    let current = store
        .keys("")
        .into_iter()
        .filter(|key| Namespace::room_of(key) == Some(room));
    for key in older
        .flat_map(|it| [it.pieces, it.players])
        .flatten()
        .chain(current)
    {
        store.remove(&key);
    }
    Namespace::Game.prefix_in(room)
}

fn describe(store: &Store, saved: &Saved) -> Option<Recent> {
    let (me, is_group) = (saved.player.id, RoomName::is_group(&saved.room));
    let members = (saved.last_seen.as_ref()).map_or(&[][..], |it| &it.state.roster.members);
    // The vouches are in the archive, so this goes by the name, which whoever is vouched for takes up.
    // It also leaves out a namesake who has gone.
    let is_old_self = |old: &Member| {
        let mut later = members.iter().rev().take_while(|it| it.id != old.id);
        old.away.is_some() && old.mark().is_none() && later.any(|it| it.name == old.name)
    };
    let is_other = |it: &&Member| it.id != me && !is_group && !is_old_self(it);
    let (seated, others): (Vec<_>, Vec<_>) = members
        .iter()
        .filter(is_other)
        .partition(|it| it.mark().is_some());
    let game = saved.memory.own_game.as_ref().map(|own| &own.game);
    let game = game.filter(|_| !saved.player.is_elsewhere);
    let game = game.filter(|it| !it.is_over() && it.terms.mark_of(me).is_some() && !is_group);
    Some(Recent {
        room: RoomName::parse(&saved.room, store.device().fold()).ok()??,
        name: saved.book().and_then(|it| it.name.clone()),
        others: seated
            .iter()
            .chain(&others)
            .map(|it| (it.id, it.name.clone()))
            .collect(),
        score: saved.score,
        is_your_move: game.map(|game| game.terms.player(game.board.turn()) == me),
        is_host: is_host(me, &saved.room),
        saved_at: saved.player.saved_at,
    })
}
