//! The page's comings and goings between rooms and players.

use std::collections::BTreeSet;

use noughts_authority::timing::{Millis, OVERSLEPT};
use noughts_authority::{Node, Purpose};
use noughts_transport::{Effect, Outbox};

use super::grouping;
use super::handover::Arrival;
use super::io::{Context, Errand, Input, Local};
use super::knocking::Knocking;
use super::snapshot::{Command, LinkPayload, Snapshot};
use super::tabs::{Claim, Word};
use super::twins::Twins;
use super::visit;
use super::visit::Visit;
use crate::formats::{Saved, unpack_invitation, unpack_letter};
use crate::identity::{Identity, PlayerId};
use crate::room::{Limits, SharedRoom};
use crate::storage::tab::Note;
use crate::storage::{Setting, Store, players, rooms};
use crate::table::Request;
use crate::tournament::Group;

/// Call [`handle`](Self::handle) for everything that happens, and with [`Input::Tick`] at
/// [`deadline`](Self::deadline). Then carry out the effects and errands, [`save`](Self::save), and show the
/// [`snapshot`](Self::snapshot).
pub struct Session {
    cx: Context,
    /// Before a visit: finding out who to be.
    claim: Option<Claim>,
    visit: Option<Visit>,
    /// The visit is over, and has hung up.
    has_ended: bool,
    /// The visit ended only because the page was put away, and resumes if it is shown again.
    is_suspended: bool,
    is_solo: bool,
    knocking: Option<Knocking>,
    deadline: Option<Millis>,
}

impl Session {
    pub fn new(store: Store) -> Session {
        let cx = Context {
            out: Outbox::new(u64::from_le_bytes(store.device().random())),
            errands: Vec::new(),
            store,
            limits: Limits::default(),
            open_group: None,
        };
        Session {
            cx,
            claim: None,
            visit: None,
            has_ended: false,
            is_suspended: false,
            is_solo: false,
            knocking: None,
            deadline: None,
        }
    }

    /// Only a program that calls this has the code for groups in it, so two friends do not download
    /// that. No other may enter one.
    #[must_use]
    pub fn with_groups(mut self) -> Session {
        self.cx.open_group = Some(|room, seed, saved, closed_for, wall_clock| {
            Box::new(Group::new(room, seed, saved, closed_for, wall_clock))
        });
        self
    }

    /// For tests, which could not sign as many games as the real ones allow.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Session {
        self.cx.limits = limits;
        self
    }

    pub fn handle(&mut self, now: Millis, input: Input) -> Vec<Effect> {
        self.cx.out.set_time(now);
        if self.deadline.is_some_and(|due| now > due + OVERSLEPT) {
            self.take_in(Input::Woke);
        }
        self.take_in(input);
        let due = self.poll();
        let effects = self.cx.out.take_effects();
        self.deadline = due.into_iter().chain(self.cx.out.deadline()).min();
        effects
    }

    pub fn take_errands(&mut self) -> Vec<Errand> {
        std::mem::take(&mut self.cx.errands)
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.deadline
    }

    /// Stores whatever has changed. It is apart from `handle` so that packets can leave first, but
    /// must follow before the page can be closed, so that no move is sent and forgotten.
    pub fn save(&mut self) {
        if let Some(visit) = &mut self.visit {
            visit.save();
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        let visit = self.visit.as_ref().filter(|_| !self.is_suspended);
        Snapshot {
            storage: self.cx.store.health(),
            is_knocking: self.knocking.is_some(),
            ..visit.map(Visit::snapshot).unwrap_or_default()
        }
    }

    /// For tests that forge what this page could say.
    pub fn node(&self) -> Option<&Node<dyn SharedRoom>> {
        self.visit.as_ref().map(Visit::node)
    }

    fn take_in(&mut self, input: Input) {
        let cx = &mut self.cx;
        match (input, self.visit.as_mut().filter(|it| !it.is_over())) {
            (Input::Local(Local::Command(command)), _) => self.obey(command),
            (Input::Local(Local::Tab(text)), _) => self.on_tab(&text),
            (Input::Socket(event), Some(visit)) => visit.endpoint.on_socket(&mut cx.out, event),
            (Input::Channel(id, event), Some(visit)) => {
                visit.endpoint.on_channel(&mut cx.out, id, event)
            }
            (Input::Local(Local::Archive(ticket, answer)), Some(visit)) => {
                visit.saver.on_answer(cx.out.now(), ticket, answer)
            }
            (Input::Woke, Some(visit)) => visit.endpoint.wake(&cx.out),
            (Input::Hidden, Some(visit)) => {
                self.is_suspended = true;
                visit.feed(cx, visit::Input::Goodbye { leaving: false });
            }
            (Input::Shown, _) if self.is_suspended => match self.exit() {
                Some(last) if last.is_observer() => self.observe(last.room, last.arrival),
                Some(last) => _ = self.enter(last.room, false),
                None => {}
            },
            _ => {}
        }
    }

    fn obey(&mut self, command: Command) {
        let cx = &mut self.cx;
        match (command, self.visit.as_mut().filter(|it| !it.is_over())) {
            (Command::Ask(request), Some(visit)) => {
                if let Request::Rename(name) = &request {
                    cx.store.set(Setting::Name, name.as_str());
                }
                visit.ask(cx, request);
            }
            (Command::Leave, Some(visit)) => visit.leave(cx),
            (Command::Depart, Some(visit)) if !visit.is_observer() => visit.depart(cx),
            (Command::HandOver(true), Some(visit)) => visit.approve_departure(),
            (Command::HandOver(false), Some(visit)) => visit.end_departure(cx),
            (Command::ContinueHere, Some(visit)) => {
                visit.arrival.iter_mut().for_each(|it| it.tap(&cx.store))
            }
            (Command::Enter { room, is_new }, _) => match Arrival::recall(&cx.store, &room) {
                None => _ = self.enter(room, is_new),
                arrival => self.observe(room, arrival),
            },
            (
                Command::Open {
                    room,
                    payload: LinkPayload::Game(payload),
                },
                Some(visit),
            ) if visit.room == room && !visit.is_observer() => {
                visit.deliver(unpack_letter(&payload));
            }
            (Command::Open { room, payload }, _) => self.open(room, payload),
            (Command::Host(secret), _) => self.host(secret),
            (Command::Follow(host), Some(visit)) => {
                grouping::store_follower(&cx.store, host, visit.node().replica().room().name());
            }
            (Command::Knock, _) => self.knocking = Some(Knocking::begin(cx.out.now())),
            (Command::Project(slide), Some(visit)) => visit.project(slide),
            (Command::Exit, _) => drop(self.exit()),
            (Command::Rejoin, _) => match self.exit() {
                Some(last) if last.saver.is_forgotten || last.is_observer() => {
                    _ = self.enter(last.room, false)
                }
                Some(last) => {
                    let visit = self.become_player(last.saved(), Purpose::TakePart);
                    visit.letters = last.letters;
                }
                None => {}
            },
            (Command::JoinAsNew, _) => {
                if let Some(last) = self.exit() {
                    let saved = players::create(&self.cx.store, &last.room, None);
                    let welcome = grouping::welcome(&self.cx.store, &saved);
                    self.become_player(saved, Purpose::TakePart).welcome = welcome;
                }
            }
            (Command::ContinueAs(id), Some(_)) => drop(self.continue_as(id)),
            (Command::StayInQueue, Some(visit)) => visit.twins.decline(),
            (Command::Do(deed), Some(visit)) => visit.perform(cx, deed),
            (Command::Restored(rooms), _) => drop(self.take_in_backup(&rooms)),
            (Command::Forgot(room), _) => Word::Forgotten(&room).say(cx),
            (Command::React(reaction), Some(visit)) => visit.react(cx, reaction),
            (Command::Solo(is_solo), _) => self.is_solo = is_solo,
            (Command::Hesitate(is_on), Some(visit)) => visit.is_hesitating = is_on,
            (Command::Welcomed(id), Some(visit)) => grouping::settle(&cx.store, &visit.room, id),
            (Command::Depart, _) | (_, None) => {}
        }
    }

    fn enter(&mut self, room: String, is_new: bool) -> &mut Claim {
        self.exit();
        self.knocking = None;
        Note::Arrival.remove(&self.cx.store, &room);
        self.claim.insert(Claim::begin(&mut self.cx, room, is_new))
    }

    fn open(&mut self, room: String, payload: LinkPayload) {
        match payload {
            LinkPayload::Screen => self.observe(room, None),
            LinkPayload::Game(payload) => {
                self.enter(room, false).letter = Some(unpack_letter(&payload))
            }
            LinkPayload::Invitation(payload) => {
                self.enter(room, false).invitation = Some(unpack_invitation(&payload))
            }
            LinkPayload::Device(payload) => {
                let arrival = Arrival::begin(&self.cx.store, &room, payload);
                self.observe(room, Some(arrival));
            }
        }
    }

    fn observe(&mut self, room: String, arrival: Option<Arrival>) {
        self.exit();
        let nobody = match arrival {
            Some(_) => players::create(&self.cx.store, &room, None),
            None => grouping::screen(&self.cx.store, &room),
        };
        self.begin_visit(nobody, Purpose::Observer).arrival = arrival;
    }

    fn host(&mut self, secret: [u8; 32]) {
        if let Some(visit) = &mut self.visit {
            visit.invite(&mut self.cx, Identity::new(&secret).id());
        }
        let last = self.exit();
        grouping::store_host(
            &self.cx.store,
            secret,
            last.as_ref().map(|it| it.node().replica().room()),
        );
    }

    /// Someone who is new here, and was sent other people's game, only watches.
    fn settle_claim(
        &mut self,
        Claim {
            is_new,
            letter,
            invitation,
            ..
        }: Claim,
        saved: Saved,
    ) {
        let is_stranger = letter.is_some() && saved.last_seen.is_none() && !saved.player.has_played;
        let purpose = if is_stranger {
            Purpose::Watch
        } else {
            Purpose::TakePart
        };
        let welcome = grouping::welcome(&self.cx.store, &saved);
        let visit = match saved.player.is_elsewhere {
            true => self.stand_by(saved),
            false => self.become_player(saved, purpose),
        };
        visit.welcome = welcome;
        if let Some(invitation) = invitation {
            visit.deliver_invitation(invitation);
        }
        match letter {
            Some(letter) => visit.deliver(letter),
            None if is_new => visit.found(),
            None => {}
        }
    }

    /// Shows a player who has moved to another device, and joins nothing until they ask.
    fn stand_by(&mut self, saved: Saved) -> &mut Visit {
        let mut visit = Visit::begin(&mut self.cx, saved, Purpose::TakePart);
        visit.feed(&mut self.cx, visit::Input::Displaced);
        self.has_ended = true;
        self.visit.insert(visit)
    }

    fn continue_as(&mut self, id: PlayerId) -> Option<()> {
        let visit = self.visit.as_mut()?;
        let saved = players::load(&self.cx.store, &players::key_for(&visit.room, id))?;
        let current = visit.saved().player;
        // A player who was only ever a second tab is not worth keeping, or waiting for.
        let is_spare = !current.has_played;
        if is_spare {
            visit.leave(&mut self.cx);
        }
        self.exit();
        players::discard(&self.cx.store, &saved.room, current.id);
        let visit = self.become_player(saved, Purpose::TakePart);
        is_spare.then(|| visit.note_departure(current.id))
    }

    /// Opens the room afresh if the backup had it, as the restored player if this one is new there.
    fn take_in_backup(&mut self, restored: &BTreeSet<String>) -> Option<()> {
        let visit = self.visit.as_ref().filter(|it| !it.is_observer())?;
        let (room, current) = (visit.room.clone(), visit.saved().player);
        if !restored.contains(&room) {
            return self.take_chosen_name();
        }
        let veteran = Twins::find(&self.cx.store, &room, current.id).veteran();
        match veteran.filter(|_| !current.has_played) {
            Some(id) => self.continue_as(id),
            None => Some(_ = self.enter(room, false)),
        }
    }

    /// In place of a generated one.
    fn take_chosen_name(&mut self) -> Option<()> {
        let (visit, name) = (self.visit.as_ref()?, players::chosen_name(&self.cx.store)?);
        // In a second tab, it is the first one's.
        let members = &visit.node().replica().room().state().roster.members;
        let is_free = members.iter().all(|it| it.name != name);
        (is_free && visit.saved().player.name.is_generated())
            .then(|| self.obey(Command::Ask(Request::Rename(name))))
    }

    fn on_tab(&mut self, text: &str) {
        let Some(word) = Word::parse(text) else {
            return;
        };
        if let (Word::Forgotten(room), Some(visit)) = (word, &mut self.visit)
            && room == visit.room
            && !visit.is_observer()
        {
            visit.saver.is_forgotten = true;
            visit.feed(&mut self.cx, visit::Input::Goodbye { leaving: false });
            // It may have stored them again while this was on its way.
            _ = rooms::forget(&self.cx.store, room);
        }
        if let (Word::IHave(key) | Word::ITook(key, _), Some(claim)) = (word, &mut self.claim) {
            claim.on_answer(key);
        }
        match (word, self.visit.as_mut().filter(|it| !it.is_over())) {
            (Word::WhoHas(key), Some(visit)) if key == visit.saver.key() => {
                Word::IHave(key).say(&mut self.cx);
            }
            (Word::ITook(key, session), Some(visit))
                if key == visit.saver.key() && session > visit.saver.session() =>
            {
                visit.feed(&mut self.cx, visit::Input::Displaced);
            }
            _ => {}
        }
    }

    /// Ends the visit, and returns it.
    fn exit(&mut self) -> Option<Visit> {
        (self.claim, self.is_suspended) = (None, false);
        let goodbye = visit::Input::Goodbye { leaving: false };
        self.visit.as_mut()?.feed(&mut self.cx, goodbye);
        self.end_if_over();
        self.visit.take()
    }

    fn end_if_over(&mut self) {
        if let Some(visit) = self.visit.as_mut().filter(|it| it.is_over())
            && !std::mem::replace(&mut self.has_ended, true)
        {
            visit.end(&mut self.cx);
        }
    }

    fn become_player(&mut self, saved: Saved, purpose: Purpose) -> &mut Visit {
        let (cx, key) = (&mut self.cx, players::key(&saved));
        // Another tab may have stored more since this was read.
        let mut saved = players::load(&cx.store, &key).unwrap_or(saved);
        // The clock orders pages whose storage was copied, and the count one whose clock went back.
        let session = &mut saved.player.session;
        *session = session
            .saturating_add(1)
            .max(cx.store.device().wall_clock());
        Word::ITook(&key, *session).say(cx);
        players::note_in_tab(&cx.store, &saved.room, &key);
        saved.player.is_elsewhere = false;
        self.begin_visit(saved, purpose)
    }

    fn begin_visit(&mut self, saved: Saved, purpose: Purpose) -> &mut Visit {
        self.has_ended = false;
        self.visit
            .insert(Visit::begin(&mut self.cx, saved, purpose))
    }

    /// Does whatever is due, and returns when something next will be.
    fn poll(&mut self) -> Option<Millis> {
        if let Some(player) = self.claim.as_ref().and_then(|it| it.choice(&self.cx))
            && let Some(claim) = self.claim.take()
        {
            self.settle_claim(claim, player);
        }
        if let Some(player) = self.visit.as_mut().and_then(|it| it.hand_over(&self.cx))
            && self.exit().is_some()
        {
            self.become_player(player, Purpose::TakePart);
        }
        let visit = self
            .visit
            .as_mut()
            .and_then(|it| it.poll(&mut self.cx, self.is_solo));
        self.end_if_over();
        let claim = self.claim.as_ref().map(|claim| claim.deadline);
        [visit, claim, self.knock()].into_iter().flatten().min()
    }

    /// Returns when the page will next ask to be let in, if it is asking.
    fn knock(&mut self) -> Option<Millis> {
        let (now, visit) = (self.cx.out.now(), self.visit.as_ref()?);
        self.knocking.take_if(|it| it.is_over(now, visit));
        let knocking = self.knocking.as_mut().filter(|_| visit.is_over())?;
        let Some(way_back) = knocking.poll(now, visit) else {
            return Some(knocking.deadline());
        };
        self.obey(way_back);
        self.visit.as_mut()?.is_knocking = true;
        Some(now)
    }
}
