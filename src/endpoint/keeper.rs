//! Taking one player's room out of storage, and putting it back whenever it changes.

use super::io::Outbox;
use super::shelf::Shelf;
use super::store::Stored;
use crate::authority::{Authority, Member, Purpose};
use crate::identity::{Identity, Name, RoomName};
use crate::protocol::{Pass, Player, Saved, SavedRoom};
use crate::room::{Room, Score, Signer, Venue};
use crate::timing::Millis;

pub struct Keeper {
    key: String,
    player: Player,
    shelf: Shelf,
    /// It stands until the whole shelf has been read.
    stored_score: Score,
    is_remembered: bool,
    /// A mirror is nobody, and is not stored.
    is_mirror: bool,
}

impl Keeper {
    pub fn open(
        out: &Outbox,
        room: &str,
        Stored { key, saved }: Stored,
        purpose: Purpose,
    ) -> (Keeper, Authority<dyn Venue>) {
        let (device, mut player) = (&*out.device, saved.player);
        let identity = Identity::new(&player.secret);
        // In a group, nobody's typed name goes anywhere but to the owner and the host.
        let alias = RoomName::is_group(room).then(|| Name::of(identity.id()));
        if let Some(alias) = alias.clone().filter(|_| player.name.is_generated()) {
            player.name = alias;
        }
        let (mut shelf, mut results) = Shelf::load(device, &key);
        // A group's standings and pairings need every result.
        while alias.is_some() && shelf.has_backlog() {
            results = shelf.read_on(device).unwrap_or(results);
        }
        let signer = Signer {
            identity: identity.clone(),
            room: room.to_owned(),
        };
        let seed = u64::from_le_bytes(out.device.random());
        let mut replica = Room::new(signer, player.name.clone(), purpose, results, seed);
        // `None` if the clock has been set back, so that there is no knowing.
        let closed_for = device.wall_clock().checked_sub(player.saved_at);
        let (mut version, mut last_owner, mut hall) = Default::default();
        if let Some(SavedRoom {
            state,
            clocks,
            mut memory,
            ..
        }) = saved
            .room
            .clone()
            .filter(|it| it.state.member(identity.id()).is_some())
        {
            last_owner = Some(state.roster.owner);
            memory.miss(closed_for.unwrap_or(Millis::MAX));
            replica.restore(state, clocks, memory);
        }
        if let Some(copy) = saved
            .room
            .filter(|it| last_owner.is_some() || it.hall.is_some())
        {
            last_owner = copy
                .hall
                .as_ref()
                .map_or(last_owner, |it| it.hall.whole_from);
            (version, hall) = (copy.version, copy.hall);
        }
        let venue: Box<dyn Venue> = match out.open_group.filter(|_| alias.is_some()) {
            Some(open) => open(replica, seed, hall, closed_for.unwrap_or(0)),
            None => Box::new(replica),
        };
        let name = alias.unwrap_or_else(|| player.name.clone());
        let member = Member {
            room: room.to_owned(),
            identity,
            session: player.session,
            name,
            purpose,
        };
        let is_mirror = purpose == Purpose::Mirror;
        let keeper = Keeper {
            key,
            player,
            shelf,
            stored_score: saved.score,
            is_remembered: true,
            is_mirror,
        };
        (
            keeper,
            Authority::new(out.now, member, venue, version, last_owner),
        )
    }

    /// Whether some of the stored results have yet to be read.
    pub fn has_backlog(&self) -> bool {
        self.shelf.has_backlog()
    }

    pub fn read_on(&mut self, out: &Outbox, room: &mut Room) {
        if let Some(results) = self.shelf.read_on(&*out.device) {
            room.complete(results);
        }
    }

    /// Stores what a mirror has copied as `player`'s, beside what this browser already has of theirs.
    pub fn hand_to(
        &self,
        out: &Outbox,
        authority: &mut Authority<dyn Venue>,
        mut player: Stored,
    ) -> Stored {
        let (_, filings) = authority.replica_mut().room_mut().take_unsaved();
        let device = &*out.device;
        Shelf::load(device, &player.key)
            .0
            .add(device, &filings, false);
        if let Some(mut copy) = self.stored(authority).saved.room {
            if let Some(own) = player.saved.room {
                (copy.memory.own_game, copy.memory.ledger) =
                    (own.memory.own_game, own.memory.ledger);
                copy.hall = own.hall.or(copy.hall);
            }
            player.saved.room = Some(copy);
        }
        player.clone().store(device, false);
        player
    }

    pub fn pass(&self, name: &Name) -> Option<Pass> {
        let Player {
            secret, session, ..
        } = self.player;
        (!self.is_mirror).then(|| Pass {
            secret,
            session,
            name: name.clone(),
        })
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
    pub fn save(&mut self, out: &Outbox, authority: &mut Authority<dyn Venue>, in_use: bool) {
        if self.is_mirror {
            return;
        }
        let (has_changed, filings) = authority.replica_mut().room_mut().take_unsaved();
        // Results first: the player's own copy of a game is let go once it is among them.
        let is_shelved = self.shelf.add(&*out.device, &filings, has_changed);
        if has_changed || !filings.is_empty() || !in_use {
            self.is_remembered = self.stored(authority).store(&*out.device, in_use) && is_shelved;
        }
    }

    pub fn stored(&self, authority: &Authority<dyn Venue>) -> Stored {
        let (room, version) = (authority.replica().room(), authority.version());
        let saved = Saved {
            player: Player {
                name: room.name().clone(),
                ..self.player
            },
            score: match self.has_backlog() {
                true => self.stored_score,
                false => room.score(room.me()),
            },
            room: (version.epoch > 0).then(|| SavedRoom {
                version,
                state: room.state().clone(),
                clocks: *room.clocks(),
                memory: room.memory().clone(),
                hall: authority.replica().saved_hall(),
            }),
        };
        let key = self.key.clone();
        Stored { key, saved }
    }
}
