//! The other players that this browser has been in the same room.
//!
//! A second tab is often opened by mistake. If the first then closes, the second must not take its
//! seat, and cost it the game, without asking.

use noughts_games::rules::Mark;

use super::snapshot::StoredPlayer;
use crate::formats::Player;
use crate::identity::PlayerId;
use crate::room::Room;
use crate::storage::{Store, players};
use crate::table::{Place, State};

pub struct Twins {
    all: Vec<Player>,
    /// Whose seats this page is queueing for while they are away.
    absent: [Option<PlayerId>; 2],
    is_declined: bool,
}

impl Twins {
    pub fn find(store: &Store, room: &str, me: PlayerId) -> Twins {
        let all = players::in_room(store, room)
            .into_iter()
            .map(|it| it.player);
        Twins {
            all: all.filter(|it| it.id != me).collect(),
            absent: [None; 2],
            is_declined: false,
        }
    }

    /// Looks again whenever a seated player goes, since their tab may be newer than this one.
    pub fn watch(&mut self, store: &Store, room: &str, replica: &Room) {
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
            *self = Twins::find(store, room, replica.me());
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

    /// One who has played here, and is not open in another tab.
    pub fn veteran(&self) -> Option<PlayerId> {
        self.all
            .iter()
            .find(|it| it.has_played && !it.in_use)
            .map(|it| it.id)
    }

    /// All of them, and the one in question.
    pub fn describe(&self, state: &State) -> (Vec<StoredPlayer>, Option<StoredPlayer>) {
        let describe = |&Player { id, ref name, .. }| StoredPlayer {
            id,
            name: state.member(id).map_or(name, |it| &it.name).clone(),
            is_open: state.is_present(id),
        };
        let all: Vec<_> = self.all.iter().map(describe).collect();
        let question = all.iter().find(|it| Some(it.id) == self.question());
        (all.clone(), question.cloned())
    }
}
