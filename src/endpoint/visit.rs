//! One stay in one room as one player: it joins the network to the authority, by way of bytes.

use super::io::{ChannelId, Dropped, Effect, Outbox};
use super::network::{Network, News};
use super::snapshot::{Route, Snapshot};
use super::store::Stored;
use crate::authority::{self, Authority, Connection, LinkId, Member, Replica, Version};
use crate::identity::{Identity, PlayerId};
use crate::protocol::{self, DecodeError, Player, Saved};
use crate::room::{Change, Numbered, Request, Room, View};
use crate::timing::Millis;

pub type Input = authority::Input<Numbered, Change>;

pub struct Visit {
    pub room: String,
    /// Where this player is stored.
    pub key: String,
    pub network: Network,
    player: Player,
    authority: Authority<Room>,
    /// The version last stored. `None` if something else has changed since.
    saved: Option<Version>,
    /// Links on which a later release has spoken.
    newer: Vec<LinkId>,
}

impl Visit {
    pub fn begin(out: &mut Outbox, room: String, stored: Stored, is_new: bool) -> Visit {
        let Stored { key, saved } = stored;
        let player = saved.player;
        let identity = Identity::new(&player.secret);
        let me = identity.id();
        let copy = saved.room.filter(|(_, it)| it.state.member(me).is_some());
        let was_owner = copy
            .as_ref()
            .is_some_and(|(_, it)| it.state.roster.owner == me);
        let (version, copy) = copy.unzip();
        let seed = u64::from_le_bytes(out.device.random());
        let replica = Room::new(me, player.name.clone(), copy, saved.moves, seed);
        let member = Member {
            room: room.clone(),
            identity,
            session: player.session,
            name: player.name.clone(),
        };
        let version = version.unwrap_or_default();
        let mut authority = Authority::new(out.now, member, replica, version, was_owner);
        if is_new {
            authority.found();
        }
        Visit {
            room,
            key,
            network: Network::default(),
            player,
            authority,
            saved: None,
            newer: Vec::new(),
        }
    }

    pub fn authority(&self) -> &Authority<Room> {
        &self.authority
    }

    pub fn session(&self) -> u64 {
        self.player.session
    }

    /// The player has left, or another page has taken their place.
    pub fn is_over(&self) -> bool {
        self.authority.deadline().is_none()
    }

    /// A click never touches the state. It is put to the owner, whoever that is.
    pub fn ask(&mut self, out: &mut Outbox, request: Request) {
        self.saved = None;
        let asked = self.authority.replica_mut().wish(request);
        self.feed(out, asked.map_or(Input::Tick, Input::Ask));
    }

    pub fn leave(&mut self, out: &mut Outbox) {
        self.authority.replica_mut().leave();
        self.feed(out, Input::Tick);
        self.feed(out, Input::Goodbye { leaving: true });
    }

    pub fn note_departure(&mut self, id: PlayerId) {
        self.authority.note_departure(id);
    }

    pub fn feed(&mut self, out: &mut Outbox, input: Input) {
        let effects = self.authority.handle(out.now, input);
        let is_last = self.is_over();
        for effect in effects {
            match effect {
                authority::Effect::Send(link, message) => {
                    (self.network).send(out, link, &protocol::encode(&message), is_last);
                }
                authority::Effect::Close(link) => self.network.retire(out, link),
                authority::Effect::CheckServer => self.network.check_server(out.now),
                authority::Effect::Refused(refusal) => {
                    out.effects.push(Effect::Dropped(Dropped::Refused(refusal)));
                }
            }
        }
    }

    /// Passes on the network's news, does whatever is due, and returns when something next will be.
    pub fn poll(&mut self, out: &mut Outbox) -> Option<Millis> {
        self.pass_on_news(out);
        if out.now >= self.authority.deadline()? {
            self.feed(out, Input::Tick);
        }
        let is_vital = |link| self.authority.partners().any(|(_, vital)| vital == link);
        self.network.poll(out, &self.room, is_vital);
        self.pass_on_news(out);
        Some(self.network.deadline().min(self.authority.deadline()?))
    }

    /// Stores the player for the last time and hangs up. Returns the channels that are still open.
    pub fn end(&mut self, out: &mut Outbox) -> Vec<ChannelId> {
        // A displaced page's player belongs to the newer one.
        if self.authority.connection() != Connection::Displaced {
            self.stored().store(&*out.device, false);
        }
        self.network.shut(out)
    }

    /// Stores whatever has changed.
    pub fn save(&mut self, out: &Outbox) {
        let version = Some(self.authority.version());
        if !self.is_over() && std::mem::replace(&mut self.saved, version) != version {
            self.stored().store(&*out.device, true);
        }
    }

    pub fn stored(&self) -> Stored {
        let (room, version) = (self.authority.replica(), self.authority.version());
        let saved = Saved {
            player: Player {
                name: room.name().clone(),
                ..self.player
            },
            moves: room.moves().to_vec(),
            room: (version.epoch > 0).then(|| (version, room.whole())),
        };
        let key = self.key.clone();
        Stored { key, saved }
    }

    pub fn snapshot(&self) -> Snapshot {
        let view = View {
            outdated: !self.newer.is_empty(),
            ..View::of(&self.authority)
        };
        Snapshot {
            route: self.route(&view),
            view,
            refusal: self.network.refusal().cloned(),
            other_tab: None,
        }
    }

    fn route(&self, view: &View) -> Route {
        let state = self.authority.replica().state();
        // Those who only watch count when there is nobody else.
        let only_watches = |id| state.member(id).is_none_or(|it| it.mark().is_none());
        let partners = self.authority.partners().filter(|_| !self.is_over());
        let worst = partners.map(|(id, link)| (only_watches(id), self.network.is_direct(link)));
        let has_lost_owner = view.connection == Connection::Reconnecting && !view.is_owner;
        match worst.min() {
            Some((_, true)) => Route::Direct,
            Some((_, false)) => Route::Relay,
            None if has_lost_owner || !self.network.is_online() => Route::Offline,
            None => Route::Alone,
        }
    }

    fn pass_on_news(&mut self, out: &mut Outbox) {
        for news in self.network.take_news() {
            let input = match news {
                News::ServerAnswered => Input::ServerAnswered,
                News::ServerLost => Input::ServerLost,
                News::Opened(link, opening) => Input::Opened(link, opening),
                News::Doubted(link) => Input::Doubted(link),
                News::Closed(link) => {
                    self.newer.retain(|&newer| newer != link);
                    Input::Closed(link)
                }
                News::Packet(link, packet) => match protocol::decode(&packet) {
                    Ok(message) => Input::Received(link, message),
                    Err(error) => {
                        if error == DecodeError::NewerVersion && !self.newer.contains(&link) {
                            self.newer.push(link);
                        }
                        out.effects
                            .push(Effect::Dropped(Dropped::Undecodable(error)));
                        continue;
                    }
                },
            };
            self.feed(out, input);
        }
    }
}
