//! The world itself: its tabs, and the loop that runs them.

use std::cell::Cell;
use std::rc::Rc;

use noughts_authority::timing::Millis;
use noughts_core::identity::PlayerId;
use noughts_core::protocol::Message;
use noughts_core::room::Limits;
use noughts_core::session::{
    Command, Dropped, Errand, Input, LinkPayload, Local, Session, Snapshot,
};
use noughts_core::storage::{Job, Setting, Ticket};
use noughts_transport::Effect;

use super::arbiter::Arbiter;
use super::auditor::Auditor;
use super::browser::{Browser, Storage};
use super::network::{Delivery, Network};
use super::scorekeeper::Scorekeeper;

pub use super::network::{LATENCY, Weather, Who};

pub const ROOM: &str = "room";
/// What the wall clocks read when a world begins.
const EPOCH: u64 = 1_800_000_000_000;

/// Something that can befall one tab, such as [`World::freeze`].
pub type Fault = fn(&mut World, Who);

pub struct Tab {
    /// The player that it last was.
    pub id: PlayerId,
    pub browser: Browser,
    pub page: Option<Session>,
    pub shown: Snapshot,
    pub dropped: Vec<Dropped>,
    /// How long its archive takes over a job.
    pub archive_lag: Millis,
    /// Each is carried out as it is answered, so a page that closes leaves them undone.
    pub(super) jobs: Vec<(Ticket, Job)>,
    /// What has arrived while it is frozen.
    pub(super) backlog: Option<Vec<Delivery>>,
    /// The page's clock reads `now * rate / 1000 + offset`.
    pub(super) clock_rate: Millis,
    pub(super) clock_offset: Millis,
    /// By the world's clock. `MAX` for never.
    pub(super) wakes_at: Millis,
}

pub struct World {
    pub now: Millis,
    pub room: String,
    pub rng: fastrand::Rng,
    pub tabs: Vec<Tab>,
    pub network: Network,
    pub scorekeeper: Scorekeeper,
    pub arbiter: Arbiter,
    /// It looks only when asked, since many tests make up what a page has stored.
    pub auditor: Auditor,
    /// The share of new tabs that have WebRTC, in percent.
    pub direct_share: u32,
    pub limits: Limits,
    /// Every message sent, with its sender and receiver, while this is `Some`.
    pub tape: Option<Vec<(Who, Who, Message)>>,
    /// Is crashed rather than allowed to own the room.
    pub liar: Option<Who>,
    /// Gets every message but the states and their changes.
    pub misses_states: Option<Who>,
    /// Prints every step.
    pub is_narrated: bool,
    wall_clock: Rc<Cell<u64>>,
}

impl World {
    pub fn new(seed: u64) -> World {
        let mut rng = fastrand::Rng::with_seed(seed);
        World {
            now: 0,
            room: ROOM.into(),
            network: Network::new(rng.fork()),
            rng,
            tabs: Vec::new(),
            scorekeeper: Scorekeeper::default(),
            arbiter: Arbiter::default(),
            auditor: Auditor::default(),
            direct_share: 100,
            limits: Limits::default(),
            tape: None,
            liar: None,
            misses_states: None,
            is_narrated: std::env::var_os("NARRATE").is_some(),
            wall_clock: Rc::default(),
        }
    }

    /// A new person's browser, with the link not yet opened.
    pub fn add_device(&mut self) -> Who {
        let who = self.add_tab(Storage::default());
        self.tabs[who]
            .browser
            .store()
            .set(Setting::Name, &format!("P{who}"));
        who
    }

    /// Another tab of the browser with this storage.
    pub fn add_tab(&mut self, local: Storage) -> Who {
        self.auditor.watch(&local);
        let browser = Browser {
            local,
            session: Storage::default(),
            wall_clock: self.wall_clock.clone(),
            rng: self.rng.fork().into(),
        };
        self.tabs.push(Tab {
            id: PlayerId([0; 16]),
            browser,
            page: None,
            shown: Snapshot::default(),
            dropped: Vec::new(),
            archive_lag: 2,
            jobs: Vec::new(),
            backlog: None,
            clock_rate: 1_000,
            clock_offset: 0,
            wakes_at: Millis::MAX,
        });
        let has_webrtc = self.rng.u32(..100) < self.direct_share;
        self.network.add_host(self.tabs.len() - 1, has_webrtc);
        self.tabs.len() - 1
    }

    /// Opens the link with whatever the browser has stored.
    pub fn open(&mut self, who: Who) {
        self.enter(who, false);
    }

    /// `is_new` means that the page has just made the room's name up.
    pub fn enter(&mut self, who: Who, is_new: bool) {
        let room = self.room.clone();
        self.start_page(who, Command::Enter { room, is_new });
    }

    /// Opens a link that carries more than the room.
    pub fn open_with(&mut self, who: Who, payload: LinkPayload) {
        let room = self.room.clone();
        self.start_page(who, Command::Open { room, payload });
    }

    pub fn start_page(&mut self, who: Who, command: Command) {
        let tab = &mut self.tabs[who];
        assert!(tab.page.is_none(), "the page is already open");
        tab.browser.rng = self.rng.fork().into();
        tab.jobs.clear();
        tab.page = Some(
            Session::new(tab.browser.store())
                .with_groups()
                .with_limits(self.limits),
        );
        self.feed(who, Input::Local(Local::Command(command)));
    }

    /// Lets `ms` pass, jumping from one event to the next.
    pub fn wait(&mut self, ms: Millis) {
        let end = self.now + ms;
        for _ in 0..50_000_000 {
            let timers = self.tabs.iter().enumerate();
            let timer = timers.map(|(who, tab)| (tab.wakes_at, who)).min();
            let (due, who) = timer.unwrap_or((Millis::MAX, 0));
            if self.network.next_at() <= due.min(end) {
                self.deliver_next();
            } else if due <= end {
                self.now = self.now.max(due);
                self.feed(who, Input::Tick);
            } else {
                return self.now = end;
            }
        }
        panic!("the world never came to rest");
    }

    /// Jumps to the next thing that happens on the network, and does nothing else.
    pub fn deliver_next(&mut self) {
        self.now = self.now.max(self.network.next_at());
        if let Some(delivery) = self.network.step(self.now) {
            self.deliver(delivery);
        }
    }

    pub(super) fn deliver(&mut self, delivery: Delivery) {
        if let Some(backlog) = &mut self.tabs[delivery.to].backlog {
            backlog.push(delivery);
        } else if self.network.is_wanted(&delivery) {
            match delivery.input {
                Input::Local(Local::Archive(ticket, _)) => self.answer(delivery.to, ticket),
                input => self.feed(delivery.to, input),
            }
        }
    }

    fn answer(&mut self, who: Who, ticket: Ticket) {
        let tab = &mut self.tabs[who];
        let job = tab.jobs.extract_if(.., |it| it.0 == ticket).next();
        if let Some(answer) = job.and_then(|(_, job)| tab.browser.local.run(job)) {
            self.feed(who, Input::Local(Local::Archive(ticket, answer)));
        }
    }

    /// Open, not frozen, and in the room or on the way in.
    pub fn is_running(&self, who: Who) -> bool {
        use noughts_core::room::Connection::{Displaced, Left};
        let tab = &self.tabs[who];
        let has_ended = matches!(tab.shown.view.connection, Left | Displaced);
        tab.backlog.is_none() && tab.page.is_some() && !has_ended
    }

    /// What `src/net/runner.rs` does for each event.
    pub fn feed(&mut self, who: Who, input: Input) {
        self.wall_clock.set(EPOCH + self.now);
        let tab = &mut self.tabs[who];
        let Some(page) = tab.page.as_mut().filter(|_| tab.backlog.is_none()) else {
            return;
        };
        let story = self.is_narrated.then(|| super::network::narrate(&input));
        let effects = page.handle(self.now * tab.clock_rate / 1_000 + tab.clock_offset, input);
        let errands = page.take_errands();
        page.save();
        tab.wakes_at = page.deadline().map_or(Millis::MAX, |deadline| {
            (deadline.saturating_sub(tab.clock_offset) * 1_000).div_ceil(tab.clock_rate)
        });
        if let Some(node) = page.node() {
            tab.id = node.replica().room().me();
        }
        let shown = page.snapshot();
        if let Some(Some(story)) = story {
            let view = &shown.view;
            let role = if view.is_owner { "owner" } else { "" };
            let (now, moves) = (self.now, view.board.moves());
            println!(
                "{now} P{who} {story} => {:?} {role} {moves:?}",
                view.connection
            );
        }
        if shown != tab.shown {
            tab.shown = shown;
            match tab.shown.group {
                Some(_) => self.arbiter.see(who, tab.id, &tab.shown),
                None => self.scorekeeper.see(self.now, who, &tab.shown.view),
            }
        }
        if self.liar == Some(who) && tab.shown.view.is_owner {
            return self.crash(who);
        }
        for effect in effects {
            self.carry_out(who, effect);
        }
        for errand in errands {
            self.run_errand(who, errand);
        }
    }

    fn is_missed(&self, from: Who, effect: &Effect) -> bool {
        self.misses_states.is_some_and(|who| {
            let message = self.network.message_in(from, effect);
            matches!(message, Some((to, Message::State(..) | Message::Change(..))) if to == who)
        })
    }

    fn run_errand(&mut self, who: Who, errand: Errand) {
        match errand {
            Errand::Dropped(reason) => self.tabs[who].dropped.push(reason),
            Errand::Archive(ticket, job) => {
                self.tabs[who].jobs.push((ticket, job));
                let at = self.now + self.tabs[who].archive_lag;
                self.network
                    .post(at, who, Input::Local(Local::Archive(ticket, None)));
            }
            Errand::TellTabs(text) => {
                let storage = &self.tabs[who].browser.local;
                for (twin, tab) in self.tabs.iter().enumerate() {
                    if twin != who && Rc::ptr_eq(&tab.browser.local, storage) {
                        self.network
                            .post(self.now, twin, Input::Local(Local::Tab(text.clone())));
                    }
                }
            }
        }
    }

    fn carry_out(&mut self, who: Who, effect: Effect) {
        if let Some(other) = self.network.exposed_to(&effect) {
            self.scorekeeper
                .note_exposure([who, other].map(|it| self.tabs[it].id));
        }
        match effect {
            effect if self.is_missed(who, &effect) => {}
            effect => {
                if let Some(tape) = &mut self.tape
                    && let Some((to, message)) = self.network.message_in(who, &effect)
                {
                    tape.push((who, to, message));
                }
                self.network.carry_out(self.now, who, effect);
            }
        }
    }
}
