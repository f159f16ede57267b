//! Taking one player's room out of storage, and putting it back whenever it changes.

use noughts_authority::timing::Millis;
use noughts_authority::{Connection, Member, Node, Purpose};

use super::handover::Pass;
use super::io::{Context, Errand};
use crate::formats::{Player, Saved, SavedRoom};
use crate::identity::{Identity, Name, RoomName};
use crate::results::{Score, Signer};
use crate::room::{Room, SharedRoom};
use crate::storage::{Answer, ResultLog, Store, Ticket, players};
use crate::table::charter::is_host;

pub struct Saver {
    pub log: ResultLog,
    store: Store,
    room: String,
    player: Player,
    /// It stands until all the results have been read.
    stored_score: Score,
    /// An observer is nobody, and is not stored.
    is_observer: bool,
    /// Storage shows that a newer page has taken up this player.
    is_superseded: bool,
    /// The player has asked for this room to be removed, so nothing more is stored.
    pub is_forgotten: bool,
    /// Though the room has not changed, as when storage has refused them and may have space now.
    is_due: bool,
}

impl Saver {
    pub fn open(cx: &Context, saved: Saved, purpose: Purpose) -> (Saver, Node<dyn SharedRoom>) {
        let Saved {
            mut player,
            room,
            score,
            mut memory,
            last_seen,
        } = saved;
        let (device, identity) = (cx.store.device(), Identity::new(&player.secret));
        player.id = identity.id();
        // In a group, nobody's typed name goes anywhere but to the owner and the host.
        let alias = RoomName::is_group(&room).then(|| Name::of(player.id));
        let signer = Signer {
            identity: identity.clone(),
            room: room.clone(),
        };
        let seed = u64::from_le_bytes(device.random());
        let mut replica = Room::new(signer, player.name.clone(), purpose, seed);
        // `None` if the clock has been set back, so that there is no knowing.
        let closed_for = device.wall_clock().checked_sub(player.saved_at);
        let (mut version, mut last_owner, mut hall, mut table) = Default::default();
        if let Some(seen) = last_seen {
            let is_member = seen.state.member(player.id).is_some();
            if is_member || seen.hall.is_some() {
                let whole_from = seen.hall.as_ref().map(|it| it.hall.whole_from);
                last_owner = whole_from.unwrap_or(Some(seen.state.roster.owner));
                (version, hall) = (seen.version, seen.hall);
            }
            table = is_member.then_some((seen.state, seen.clocks));
        }
        if table.is_some() {
            memory.miss(closed_for.unwrap_or(Millis::MAX));
        }
        replica.restore(memory, table);
        let shared: Box<dyn SharedRoom> = match cx.open_group.filter(|_| alias.is_some()) {
            Some(open) => {
                let store = cx.store.clone();
                let wall_clock = Box::new(move || store.device().wall_clock());
                open(replica, seed, hall, closed_for.unwrap_or(0), wall_clock)
            }
            None => Box::new(replica),
        };
        let member = Member {
            room: room.clone(),
            identity,
            session: player.session,
            name: alias.as_ref().unwrap_or(&player.name).as_str().into(),
            purpose,
        };
        let saver = Saver {
            log: ResultLog::open(&cx.store, &room),
            store: cx.store.clone(),
            room,
            player,
            stored_score: score,
            is_observer: purpose == Purpose::Observer,
            is_superseded: false,
            is_forgotten: false,
            is_due: false,
        };
        (
            saver,
            Node::new(cx.out.now(), member, shared, version, last_owner),
        )
    }

    /// Reads on in the stored results, and moves new ones to the archive. Returns whether the room
    /// has been told anything.
    pub fn poll(&mut self, cx: &mut Context, node: &mut Node<dyn SharedRoom>) -> bool {
        let job = self.log.poll(cx.out.now(), has_joined(node));
        cx.errands
            .extend(job.map(|(ticket, job)| Errand::Archive(ticket, job)));
        let found = Some(self.log.take_found()).filter(|it| !it.is_empty());
        let has_found = found.map(|it| node.replica_mut().recall(it)).is_some();
        let has_backlog = self.log.has_backlog();
        let has_turned = has_backlog != node.replica().room().has_backlog();
        if has_turned {
            node.replica_mut().room_mut().set_backlog(has_backlog);
        }
        has_found || has_turned
    }

    pub fn deadline(&self, node: &Node<dyn SharedRoom>) -> Option<Millis> {
        self.log.deadline(has_joined(node))
    }

    pub fn on_answer(&mut self, now: Millis, ticket: Ticket, answer: Answer) {
        self.log.on_answer(now, ticket, answer);
        self.is_due |= self.store.health().is_refused;
    }

    /// Stores what an observer has copied as `player`'s, beside what this browser already has of theirs.
    pub fn hand_to(&mut self, node: &mut Node<dyn SharedRoom>, mut player: Saved) -> Saved {
        let (_, filings) = node.replica_mut().room_mut().take_unsaved();
        self.log.add(filings);
        let Saved {
            memory, last_seen, ..
        } = self.saved(node);
        if let Some(mut copy) = last_seen {
            copy.hall = player.hall().cloned().or(copy.hall);
            (player.memory.seen, player.memory.break_ms) = (memory.seen, memory.break_ms);
            player.last_seen = Some(copy);
        }
        player.player.in_use = false;
        players::save(&self.store, &mut player);
        player
    }

    /// For the player's new device. They count as being there from now on, in its earliest possible
    /// session, since this page may close before it hears.
    pub fn pass(&mut self, room: &Room) -> Pass {
        let session = self.player.session;
        if !std::mem::replace(&mut self.player.is_elsewhere, true) {
            (self.player.session, self.is_due) = (session.saturating_add(1), true);
        }
        Pass {
            secret: self.player.secret,
            session,
            name: room.name().clone(),
            is_carried_over: room.memory().is_carried_over,
            first_moves: room.memory().first_moves.clone(),
            interrupted: room.memory().interrupted.clone(),
            told: room.memory().told,
        }
    }

    /// A page with this `session` has taken the player up. Unless it is a tab of this browser, it
    /// is noted, so that coming back here asks first and then outranks it.
    pub fn yield_to(&mut self, node: &mut Node<dyn SharedRoom>, session: u64) {
        let was_elsewhere = std::mem::replace(&mut self.player.is_elsewhere, true);
        self.save(node, false);
        match self.is_superseded {
            true => self.player.is_elsewhere = was_elsewhere,
            false => {
                self.player.session = session;
                self.save(node, false);
            }
        }
    }

    pub fn is_elsewhere(&self) -> bool {
        self.player.is_elsewhere
    }

    /// By which this browser's tabs know the player.
    pub fn key(&self) -> String {
        players::key_for(&self.room, self.player.id)
    }

    pub fn session(&self) -> u64 {
        self.player.session
    }

    pub fn is_superseded(&self) -> bool {
        self.is_superseded
    }

    /// Stores whatever has changed, or everything once the player is no longer `in_use`.
    pub fn save(&mut self, node: &mut Node<dyn SharedRoom>, in_use: bool) {
        if self.is_observer || self.is_forgotten {
            return;
        }
        let (has_changed, filings) = node.replica_mut().room_mut().take_unsaved();
        if has_changed || !filings.is_empty() || !in_use || std::mem::take(&mut self.is_due) {
            // Results first: the player's own copy of a game is let go once it is among them.
            self.log.add(filings);
            let mut saved = self.saved(node);
            saved.player.in_use = in_use;
            self.is_superseded |= !players::save(&self.store, &mut saved);
            self.player = saved.player;
        }
    }

    pub fn saved(&self, node: &Node<dyn SharedRoom>) -> Saved {
        let (room, version) = (node.replica().room(), node.version());
        let (me, state, hall) = (room.me(), room.state(), node.replica().saved_hall());
        let own_game = room.memory().own_game.as_ref().map(|it| &it.game);
        let has_played = self.player.has_played
            || own_game.is_some_and(|it| it.has_begun() && it.terms.mark_of(me).is_some())
            || room.results().persons().of(me) != me
            || !room.score(me).is_blank()
            || is_host(me, &self.room);
        let has_had_company = self.player.has_had_company
            || has_played
            || state.roster.members.len() > 1
            || room.results().size() > 0
            || hall.is_some();
        Saved {
            player: Player {
                name: room.name().clone(),
                has_played,
                has_had_company,
                ..self.player
            },
            room: self.room.clone(),
            score: match self.log.has_backlog() {
                true => self.stored_score,
                false => room.score(me),
            },
            memory: room.memory().clone(),
            last_seen: (version.epoch > 0).then(|| SavedRoom {
                version,
                state: state.clone(),
                clocks: *room.clocks(),
                hall,
            }),
        }
    }
}

fn has_joined(node: &Node<dyn SharedRoom>) -> bool {
    node.connection() != Connection::Joining
}
