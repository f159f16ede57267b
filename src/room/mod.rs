//! One page's part in a room, as a state machine.
//!
//! It does no I/O and reads no clock or random source. The browser and the simulator both feed it
//! [`Input`]s, carry out the [`Effect`]s it returns, and wake it at its next deadline.
//!
//! To follow a move: `act` logs it, `offer` sends it, the owner's `receive` hands it to
//! `Table::play`, `publish` sends the result to everyone, and `on_state` shows it.

mod clock;
mod describe;
mod outbox;
mod owner;
mod ownership;
mod peers;
mod permit;
mod presence;
mod receive;
mod refusal;
mod saved;
mod table;
mod view;

pub use refusal::Refusal;
pub use saved::{Player, STORAGE_VERSION, Saved};
pub use view::{Action, Allowed, Connection, Countdown, Person, Stage, Standing, View};

use crate::identity::{Address, Identity, PlayerId, Proof};
use crate::protocol::{Message, Move, Reset, State, Wish};
use outbox::{Ask, Outbox};
use ownership::Status;
use peers::Peers;
use presence::{Farewell, PATIENCE, PING_EVERY, RollCall, Server};
use table::Table;

/// Milliseconds on this page's own clock, which must not go back and must count time asleep.
pub type Millis = u64;

/// An input this long after the deadline shows that the page was not running in between.
pub const OVERSLEPT: Millis = 1_500;

/// Names one connection to another page. Never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkId(pub u32);

#[derive(Clone, Debug)]
pub enum Input {
    /// The server has just answered (`true`), or is out of reach.
    Server(bool),
    Opened {
        link: LinkId,
        local: Address,
        remote: Address,
        /// This page reached the server before the other. True at exactly one end.
        came_first: bool,
    },
    /// The server has lost the other page, which may yet be reachable directly.
    Doubted(LinkId),
    /// No path is left.
    Closed(LinkId),
    Received(LinkId, Vec<u8>),
    Local(Action),
    /// The page is closing or moving to another room.
    Closing,
    /// Another page has taken up this identity.
    Displaced,
    /// The deadline has come.
    Tick,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Store [`Room::saved`] before the page can be closed, so that no move is sent and forgotten.
    Save,
    Send(LinkId, Vec<u8>),
    /// Drop a link that is no longer needed.
    Close(LinkId),
    /// Find out now whether the server is in reach, and report it as [`Input::Server`].
    CheckServer,
    /// A packet was dropped. Needs no action.
    Refused(Refusal),
}

/// Call [`handle`](Room::handle) for everything that happens, with [`Input::Tick`] at
/// [`next_deadline`](Room::next_deadline), and show [`view`](Room::view) after each call.
pub struct Room {
    room: String,
    identity: Identity,
    me: PlayerId,
    player: Player,
    is_unsaved: bool,
    /// The proof of identity for this page's current address.
    proof: Option<(Address, Proof)>,

    status: Status,
    table: Table,
    outbox: Outbox,
    has_joined: bool,
    last_epoch_owned: u32,
    last_followed: Option<PlayerId>,

    server: Server,
    peers: Peers,
    farewells: Vec<Farewell>,
    roll_call: Option<RollCall>,
    /// Until then, an owner that this page has not heard from may still say `Hello`.
    listen_until: Millis,
    /// Until then, this page may find that it has followed the wrong owner.
    newcomer_until: Millis,
    /// Until then, packets may have been sent at any time during a sleep.
    backlog_until: Millis,
    pings: u32,
    stances: u64,

    now: Millis,
    deadline: Millis,
    effects: Vec<Effect>,
}

impl Room {
    /// Enters `room` as the saved player. `seed` must be random: game ids come from it.
    pub fn new(now: Millis, room: &str, saved: Saved, seed: u64) -> Room {
        let identity = Identity::new(&saved.player.secret);
        let me = identity.id();
        let stored = saved.state.filter(|state| state.member(me).is_some());
        let mut outbox = Outbox::default();
        outbox.moves = saved.moves;
        Room {
            room: room.to_owned(),
            identity,
            me,
            table: Table::new(me, &saved.player.name, stored, seed),
            player: saved.player,
            is_unsaved: true,
            proof: None,
            status: Status::seeking(now),
            outbox,
            has_joined: false,
            last_epoch_owned: 0,
            last_followed: None,
            server: Server::Connecting,
            peers: Peers::default(),
            farewells: Vec::new(),
            roll_call: None,
            listen_until: now,
            newcomer_until: now,
            backlog_until: now,
            pings: 0,
            stances: 0,
            now,
            deadline: now + PING_EVERY,
            effects: Vec::new(),
        }
    }

    /// Becomes the owner without listening for one, for a room whose name was only just made up.
    pub fn found(&mut self) {
        self.take_over();
    }

    pub fn handle(&mut self, now: Millis, input: Input) -> Vec<Effect> {
        if !self.is_gone() {
            let was_offline = self.is_offline();
            self.advance(now);
            self.apply(input);
            if was_offline && !self.is_offline() && self.has_joined {
                self.call_roll(PATIENCE);
            }
        }
        if !self.is_gone() {
            self.keep_in_touch();
            self.decide_owner();
            self.govern();
            self.offer();
            self.publish();
            self.has_joined |= self.is_live();
            self.deadline = self.soonest_deadline();
        }
        if std::mem::take(&mut self.is_unsaved) {
            self.effects.insert(0, Effect::Save);
        }
        std::mem::take(&mut self.effects)
    }

    pub fn next_deadline(&self) -> Option<Millis> {
        (!self.is_gone()).then_some(self.deadline)
    }

    pub fn saved(&self) -> Saved {
        Saved {
            player: self.player.clone(),
            moves: self.outbox.moves.clone(),
            state: Some(self.state().clone()).filter(|state| state.epoch > 0),
        }
    }

    pub fn state(&self) -> &State {
        &self.table.state
    }

    pub fn is_owner(&self) -> bool {
        matches!(self.status, Status::Owning(_))
    }

    /// The links that the game depends on: a follower's to its owner, or an owner's to its
    /// followers. Each comes with whether it leads to the owner or a seated player.
    pub fn vital_links(&self) -> Vec<(LinkId, bool)> {
        let is_seated = |id| self.state().member(id).is_some_and(|m| m.mark().is_some());
        let answering = self.peers.answering();
        let links = answering.filter_map(|peer| match &self.status {
            Status::Following(allegiance) if allegiance.owner == peer.id => Some((peer.link, true)),
            Status::Owning(_) if peer.follows() == Some(self.own_reign()) => {
                Some((peer.link, is_seated(peer.id)))
            }
            _ => None,
        });
        links.collect()
    }

    fn advance(&mut self, now: Millis) {
        let elapsed = now.saturating_sub(self.now);
        self.now += elapsed;
        if self.now > self.deadline + OVERSLEPT {
            self.on_wake();
        } else if self.is_live() {
            self.table.state.elapse(elapsed as u32);
        }
    }

    fn apply(&mut self, input: Input) {
        match input {
            Input::Server(is_up) => self.on_server(is_up),
            Input::Opened {
                link,
                local,
                remote,
                came_first,
            } => self.open_link(link, local, remote, came_first),
            Input::Doubted(link) => {
                let peer = self.peers.all.iter().find(|peer| peer.link == link);
                self.doubt(peer.map(|peer| peer.id));
            }
            Input::Closed(link) => {
                let was_in_use = self.peers.all.iter().any(|peer| peer.link == link);
                let player = self.peers.remove_link(link);
                self.doubt(player.filter(|_| was_in_use));
            }
            Input::Received(link, packet) => {
                if let Err(refusal) = self.receive(link, &packet) {
                    self.effects.push(Effect::Refused(refusal));
                }
            }
            Input::Local(action) => self.act(action),
            Input::Closing => self.say_goodbye(false),
            Input::Displaced => self.status = Status::Gone(Connection::Displaced),
            Input::Tick => {}
        }
    }

    /// A click never touches the state. It joins the outbox, whoever the owner is.
    fn act(&mut self, action: Action) {
        let reset = |game, finished| Ask::Reset(Reset { game, finished });
        let ask = match action {
            Action::Play(cell) => {
                let game = &self.table.state.game;
                let (game, ply) = (game.id, game.board.ply());
                let step = Move { game, ply, cell };
                if self.can_play() && self.state().check_move(self.me, step).is_ok() {
                    self.outbox.log(step);
                    self.is_unsaved = true;
                }
                return;
            }
            Action::Rename(name) => {
                self.player.name = name;
                self.is_unsaved = true;
                return;
            }
            Action::Leave => return self.leave(),
            Action::PlayAgain(game) => reset(game, true),
            Action::Reset(game) => reset(game, false),
            Action::Resign(game) => Ask::Wish(Wish::Resign(game)),
            Action::ClaimWin(game) => Ask::Wish(Wish::ClaimWin(game)),
            Action::Watch => Ask::Wish(Wish::Watch),
            Action::Queue => Ask::Wish(Wish::Queue),
            Action::WinnerStays(on) => Ask::Wish(Wish::WinnerStays(on)),
            Action::TurnLimit(limit) => Ask::Wish(Wish::TurnLimit(limit)),
        };
        self.outbox.ask(ask);
    }

    /// The goodbye tells whoever owns the room next. An owner also rules on it first, as there
    /// may be nobody in a position to take over.
    fn leave(&mut self) {
        if self.is_ruling() {
            self.table.leave(self.me);
            self.table.settle();
            self.publish();
        }
        self.say_goodbye(true);
    }

    /// Puts what the player has asked for to the owner, which may be this page.
    fn offer(&mut self) {
        if let Some(owner) = self.synced_owner() {
            let next = self.next_offer();
            if let Some(message) = self.outbox.if_due(next, self.now) {
                self.send(owner, &message);
            }
        } else if self.is_ruling() {
            while let Some(message) = self.next_offer()
                && self.rule_on(self.me, message).is_ok()
            {}
        }
    }

    fn next_offer(&mut self) -> Option<Message> {
        self.outbox
            .next(&self.table.state, self.me, &self.player.name)
    }

    fn pending_move(&self) -> Option<Move> {
        self.outbox.pending_move(self.state(), self.me)
    }

    fn send(&mut self, to: PlayerId, message: &Message) {
        if let Some(peer) = self.peers.get(to) {
            self.effects.push(Effect::Send(peer.link, message.encode()));
        }
    }

    /// The state that this page holds is the room's, and its clocks run.
    fn is_live(&self) -> bool {
        self.synced_owner().is_some() || self.is_ruling()
    }

    fn is_gone(&self) -> bool {
        matches!(self.status, Status::Gone(_))
    }

    fn soonest_deadline(&self) -> Millis {
        // Even with nothing to do, a missed deadline is how the page learns that it slept.
        let mut soonest = self.now + PING_EVERY;
        let mut note = |deadline: Option<Millis>| {
            if let Some(deadline) = deadline.filter(|&at| at > self.now) {
                soonest = soonest.min(deadline);
            }
        };
        let next_second = self.state().next_second_in();
        note(next_second.map(|ms| self.now + Millis::from(ms)));
        note(self.outbox.deadline());
        note(self.roll_call.map(|call| call.ends));
        note(Some(self.listen_until));
        note(match &self.status {
            Status::Seeking { heir_due, .. } => *heir_due,
            Status::Owning(reign) => reign.yield_at,
            Status::Following(_) | Status::Gone(_) => None,
        });
        self.presence_deadlines(note);
        soonest
    }
}
