//! Taking one player's room out of storage, and putting it back whenever it changes.

use super::io::Outbox;
use super::shelf::Shelf;
use super::store::Stored;
use crate::authority::{Authority, Member};
use crate::identity::Identity;
use crate::protocol::{Player, Saved, SavedRoom};
use crate::room::{Room, Signer};
use crate::timing::Millis;

pub struct Keeper {
    key: String,
    player: Player,
    shelf: Shelf,
    is_remembered: bool,
}

impl Keeper {
    pub fn open(
        out: &Outbox,
        room: &str,
        Stored { key, saved }: Stored,
    ) -> (Keeper, Authority<Room>) {
        let (device, player) = (&*out.device, saved.player);
        let identity = Identity::new(&player.secret);
        let (shelf, results) = Shelf::load(device, &key);
        let signer = Signer {
            identity: identity.clone(),
            room: room.to_owned(),
        };
        let seed = u64::from_le_bytes(out.device.random());
        let mut replica = Room::new(signer, player.name.clone(), results, seed);
        let copy = saved
            .room
            .filter(|it| it.state.member(identity.id()).is_some());
        let version = copy.as_ref().map(|it| it.version).unwrap_or_default();
        let last_owner = copy.as_ref().map(|it| it.state.roster.owner);
        if let Some(SavedRoom {
            state,
            clocks,
            mut memory,
            ..
        }) = copy
        {
            // If the clock has been set back, there is no knowing how long the break was.
            memory.miss(
                device
                    .wall_clock()
                    .checked_sub(player.saved_at)
                    .unwrap_or(Millis::MAX),
            );
            replica.restore(state, clocks, memory);
        }
        let member = Member {
            room: room.to_owned(),
            identity,
            session: player.session,
            name: player.name.clone(),
        };
        let keeper = Keeper {
            key,
            player,
            shelf,
            is_remembered: true,
        };
        (
            keeper,
            Authority::new(out.now, member, replica, version, last_owner),
        )
    }

    /// By which this browser's tabs know the player.
    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn session(&self) -> u64 {
        self.player.session
    }

    pub fn is_remembered(&self) -> bool {
        self.is_remembered
    }

    /// Stores whatever has changed, or everything once the player is no longer `in_use`.
    pub fn save(&mut self, out: &Outbox, authority: &mut Authority<Room>, in_use: bool) {
        let (has_changed, filings) = authority.replica_mut().take_unsaved();
        // Results first: the player's own copy of a game is let go once it is among them.
        let is_shelved = self.shelf.add(&*out.device, &filings, has_changed);
        if has_changed || !filings.is_empty() || !in_use {
            self.is_remembered = self.stored(authority).store(&*out.device, in_use) && is_shelved;
        }
    }

    pub fn stored(&self, authority: &Authority<Room>) -> Stored {
        let (room, version) = (authority.replica(), authority.version());
        let saved = Saved {
            player: Player {
                name: room.name().clone(),
                ..self.player
            },
            has_score: !room.score(room.me()).is_blank(),
            room: (version.epoch > 0).then(|| SavedRoom {
                version,
                state: room.state().clone(),
                clocks: *room.clocks(),
                memory: room.memory().clone(),
            }),
        };
        let key = self.key.clone();
        Stored { key, saved }
    }
}
