//! The other players that this browser has been in the same room.
//!
//! A second tab is often opened by mistake. If the first then closes, the second must not take its
//! seat, and cost it the game, without asking.

use super::io::Device;
use super::snapshot::StoredPlayer;
use super::store::Stored;
use crate::game::Mark;
use crate::identity::{Name, PlayerId};
use crate::room::{Place, Room, State};

struct Twin {
    key: String,
    id: PlayerId,
    name: Name,
}

pub struct Twins {
    all: Vec<Twin>,
    /// Whose seats this page is queueing for while they are away.
    absent: [Option<PlayerId>; 2],
    is_declined: bool,
}

impl Twins {
    pub fn find(device: &dyn Device, room: &str, own_key: &str) -> Twins {
        let others = Stored::load_all(device, room)
            .into_iter()
            .filter(|it| it.key != own_key);
        let twin = |Stored { key, saved }| Twin {
            key,
            id: saved.player.id(),
            name: saved.player.name,
        };
        Twins {
            all: others.map(twin).collect(),
            absent: [None; 2],
            is_declined: false,
        }
    }

    /// Looks again whenever a seated player goes, since their tab may be newer than this one.
    pub fn watch(&mut self, device: &dyn Device, room: &str, own_key: &str, replica: &Room) {
        let state = replica.state();
        let is_queued =
            (state.member(replica.me())).is_some_and(|it| matches!(it.place, Place::Queued { .. }));
        let absent = |mark| {
            state
                .player(mark)
                .filter(|it| is_queued && it.away.is_some())
        };
        let absent = Mark::BOTH.map(|mark| absent(mark).map(|player| player.id));
        if absent
            .iter()
            .any(|id| id.is_some() && !self.absent.contains(id))
        {
            *self = Twins::find(device, room, own_key);
        }
        self.absent = absent;
    }

    /// The twin whose seat this page would take.
    pub fn question(&self) -> Option<PlayerId> {
        let twin = self
            .all
            .iter()
            .find(|it| self.absent.contains(&Some(it.id)));
        twin.filter(|_| !self.is_declined).map(|twin| twin.id)
    }

    pub fn decline(&mut self) {
        self.is_declined = true;
    }

    pub fn key_of(&self, id: PlayerId) -> Option<&str> {
        self.all.iter().find(|it| it.id == id).map(|it| &it.key[..])
    }

    /// All of them, and the one in question.
    pub fn describe(&self, state: &State) -> (Vec<StoredPlayer>, Option<StoredPlayer>) {
        let describe = |&Twin { id, ref name, .. }| StoredPlayer {
            id,
            name: state.member(id).map_or(name, |it| &it.name).clone(),
            is_open: state.is_present(id),
        };
        let all: Vec<_> = self.all.iter().map(describe).collect();
        let question = all.iter().find(|it| Some(it.id) == self.question());
        (all.clone(), question.cloned())
    }
}
