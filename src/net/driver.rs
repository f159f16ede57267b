//! The event loop, and the page's comings and goings between rooms and players.

use futures::StreamExt;
use futures::channel::mpsc::UnboundedReceiver;
use gloo_timers::callback::Timeout;
use noughts::room::{Action, Input, Millis, OVERSLEPT};

use super::browser::{listen, now, wall_clock};
use super::mesh::Mesh;
use super::storage::{self, NAME_KEY, Record};
use super::tabs::{Claim, I_HAVE, I_TOOK, Tabs, WHO_HAS};
use super::visit::Visit;
use super::{Command, Event, Snapshot, post};

pub async fn run(mut events: UnboundedReceiver<Event>, show: Box<dyn Fn(Snapshot)>) {
    listen_to_page();
    let mut driver = Driver {
        mesh: Mesh::start(),
        tabs: Tabs::join(),
        claim: None,
        visit: None,
        other_tab: None,
        is_suspended: false,
    };
    let mut shown = Snapshot::default();
    let mut alarm: Option<(Millis, Timeout)> = None;
    while let Some(event) = events.next().await {
        if alarm.as_ref().is_some_and(|(at, _)| now() > at + OVERSLEPT) {
            driver.handle(Event::Woke);
        }
        if matches!(event, Event::Tick) {
            alarm = None;
        }
        driver.handle(event);
        driver.mesh.flush().await;
        let deadline = driver.poll();
        let snapshot = driver.snapshot();
        if snapshot != shown {
            shown = snapshot.clone();
            show(snapshot);
        }
        if deadline != alarm.as_ref().map(|(at, _)| *at) {
            alarm = deadline.map(|at| {
                let wait = at.saturating_sub(now()) as u32;
                (at, Timeout::new(wait, || post(Event::Tick)))
            });
        }
    }
}

fn listen_to_page() {
    let Some(window) = web_sys::window() else {
        return;
    };
    for event in ["visibilitychange", "online", "offline"] {
        listen(&window, event, Box::new(|_| post(Event::Woke)));
    }
    listen(&window, "pagehide", Box::new(|_| post(Event::Hidden)));
    listen(&window, "pageshow", Box::new(|_| post(Event::Shown)));
}

struct Driver {
    mesh: Mesh,
    tabs: Tabs,
    /// Before a visit: finding out who to be.
    claim: Option<Claim>,
    visit: Option<Visit>,
    other_tab: Option<Record>,
    /// The visit ended only because the page was put away, and resumes if it is shown again.
    is_suspended: bool,
}

impl Driver {
    fn handle(&mut self, event: Event) {
        let mesh = &self.mesh;
        match (event, &mut self.visit) {
            (Event::Command(command), _) => self.obey(command),
            (Event::Tab(message), _) => drop(self.on_tab(&message)),
            (Event::Socket(serial, event), Some(visit)) => visit.on_socket(mesh, serial, event),
            (Event::Mesh(alias, event), Some(visit)) => visit.on_mesh(mesh, alias, event),
            (Event::Woke, Some(visit)) => visit.wake(),
            (Event::Hidden, Some(visit)) => {
                self.is_suspended = !visit.is_over();
                visit.feed(mesh, Input::Closing);
            }
            (Event::Shown, Some(visit)) if self.is_suspended => {
                let room = visit.name.clone();
                let is_new = false;
                self.obey(Command::Enter { room, is_new });
            }
            _ => {}
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Act(action) => {
                if let Action::Rename(name) = &action {
                    storage::set(NAME_KEY, name.as_str());
                }
                self.feed(Input::Local(action));
            }
            Command::Enter { room, is_new } => {
                self.exit(Input::Closing);
                self.claim = Some(Claim::begin(&self.tabs, room, is_new));
            }
            Command::Exit => drop(self.exit(Input::Closing)),
            Command::Rejoin => {
                if let Some(last) = self.exit(Input::Closing) {
                    let record = last.record();
                    self.become_player(last.name, record, false);
                }
            }
            Command::JoinAsNew => {
                if let Some(last) = self.exit(Input::Closing) {
                    let record = Record::create(&last.name, None);
                    self.become_player(last.name, record, false);
                }
            }
            Command::ContinueAsOtherTab => {
                if let Some(record) = self.other_tab.take()
                    && let Some(last) = self.exit(Input::Local(Action::Leave))
                {
                    let second_player = last.record().saved.player.id();
                    storage::remove(&last.key);
                    let visit = self.become_player(last.name, record, false);
                    visit.room.note_farewell(second_player, true);
                }
            }
        }
    }

    fn on_tab(&mut self, message: &str) -> Option<()> {
        let (kind, mut key) = message.split_at_checked(1)?;
        let mut session = 0;
        if kind == I_TOOK {
            let (number, rest) = key.split_once(' ')?;
            (session, key) = (number.parse().ok()?, rest);
        }
        if let (I_HAVE | I_TOOK, Some(claim)) = (kind, &mut self.claim) {
            claim.on_answer(key);
        }
        let visit = self.visit.as_ref();
        let own = visit.filter(|it| it.key == key && !it.is_over())?.record();
        if kind == WHO_HAS {
            self.tabs.say(I_HAVE, key);
        } else if session > own.saved.player.session {
            self.feed(Input::Displaced);
        }
        Some(())
    }

    fn feed(&mut self, input: Input) {
        if let Some(visit) = &mut self.visit {
            visit.feed(&self.mesh, input);
        }
    }

    /// Ends the visit with `last_input`, and returns it.
    fn exit(&mut self, last_input: Input) -> Option<Visit> {
        self.feed(last_input);
        (self.claim, self.other_tab, self.is_suspended) = (None, None, false);
        self.visit.take()
    }

    fn become_player(&mut self, room: String, record: Record, is_new: bool) -> &mut Visit {
        // Another tab may have stored more since `record` was read.
        let mut record = Record::load(&record.key).unwrap_or(record);
        // The clock orders pages whose storage was copied, and the count one whose clock went back.
        let session = &mut record.saved.player.session;
        *session = session.saturating_add(1).max(wall_clock());
        let claim = [&session.to_string(), " ", &record.key].concat();
        self.tabs.say(I_TOOK, &claim);
        storage::set_key_of_this_tab(&room, &record.key);
        let visit = self.visit.insert(Visit::begin(room, record, is_new));
        visit.feed(&self.mesh, Input::Tick);
        visit
    }

    /// Does whatever is due, and returns when something next will be.
    fn poll(&mut self) -> Option<Millis> {
        if let Some(claim) = &self.claim {
            let Some((record, other_tab)) = claim.outcome() else {
                return Some(claim.deadline);
            };
            let claim = self.claim.take()?;
            self.become_player(claim.room, record, claim.is_new);
            self.other_tab = other_tab;
        }
        self.visit.as_mut()?.poll(&self.mesh)
    }

    fn snapshot(&self) -> Snapshot {
        let Some(visit) = self.visit.as_ref().filter(|_| !self.is_suspended) else {
            return Snapshot::default();
        };
        let other_tab = self.other_tab.as_ref().filter(|_| !visit.is_over());
        Snapshot {
            other_tab: other_tab.map(|record| record.saved.player.name.as_str().to_owned()),
            ..visit.snapshot()
        }
    }
}
