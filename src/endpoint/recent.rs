//! The rooms that this browser has played in, from its stored players.

use super::io::Device;
use super::store::Stored;
use crate::identity::{Name, PlayerId, RoomName};
use crate::room::Score;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recent {
    pub room: RoomName,
    /// Everyone else, the opponent first. A group lists nobody.
    pub others: Vec<(PlayerId, Name)>,
    pub score: Score,
    /// If a game was being played, whether it was this player's move.
    pub is_your_move: Option<bool>,
}

/// The latest first. A room to which nobody else ever came is left out.
pub fn recent_rooms(device: &dyn Device) -> Vec<Recent> {
    let mut all: Vec<(u64, Recent)> = Vec::new();
    for stored in Stored::load_everyone(device) {
        let at = stored.saved.player.saved_at;
        let Some(recent) = describe(device, &stored) else {
            continue;
        };
        all.retain(|it| it.1.room != recent.room || it.0 > at);
        if all.iter().all(|it| it.1.room != recent.room) {
            all.insert(all.partition_point(|it| it.0 > at), (at, recent));
        }
    }
    all.into_iter().map(|(_, recent)| recent).collect()
}

/// Removes every player that this browser has been there, with their results.
pub fn forget_room(device: &dyn Device, room: &RoomName) {
    for stored in Stored::load_all(device, room.as_str()) {
        Stored::remove(device, &stored.key);
    }
}

fn describe(device: &dyn Device, stored: &Stored) -> Option<Recent> {
    let saved = stored.saved.room.as_ref()?;
    let (state, me) = (&saved.state, stored.saved.player.id());
    let mut others = Vec::new();
    for member in state
        .roster
        .members
        .iter()
        .filter(|it| it.id != me && saved.hall.is_none())
    {
        let index = if member.mark().is_some() {
            0
        } else {
            others.len()
        };
        others.insert(index, (member.id, member.name.clone()));
    }
    let game = saved.memory.own_game.as_ref().map(|own| &own.game);
    let game =
        game.filter(|it| !it.is_over() && it.terms.mark_of(me).is_some() && saved.hall.is_none());
    let room = RoomName::parse(stored.room(), device.fold()).ok()??;
    (!others.is_empty() || saved.hall.is_some()).then(|| Recent {
        room,
        others,
        score: stored.saved.score,
        is_your_move: game.map(|game| game.terms.player(game.board.turn()) == me),
    })
}
