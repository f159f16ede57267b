//! Runs the session in the transport's event loop, and does its errands.

use std::cell::OnceCell;

use noughts_authority::timing::Millis;
use noughts_core::session::{Command, Errand, Input, Local, Session, Snapshot};
use noughts_transport::Effect;
use noughts_transport::browser::{self, App, Sender};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{BroadcastChannel, MessageEvent};

use super::archive;
use super::platform::Scripts;

thread_local! {
    static SENDER: OnceCell<Sender<Local>> = const { OnceCell::new() };
}

/// Starts the page's networking. `show` is called after every event.
pub fn start(session: Session, show: impl Fn(Snapshot) + 'static) {
    let (sender, inbox) = browser::channel();
    SENDER.with(|it| _ = it.set(sender.clone()));
    let tabs = BroadcastChannel::new("noughts").ok();
    if let Some(tabs) = &tabs {
        browser::listen(tabs, "message", |event| {
            let text = event.unchecked_into::<MessageEvent>().data().as_string();
            post(Local::Tab(text.unwrap_or_default()));
        });
    }
    browser::run(
        Runner {
            session,
            tabs,
            show,
        },
        Scripts::new(sender),
        inbox,
    );
}

pub fn send(command: Command) {
    post(Local::Command(command));
}

fn post(local: Local) {
    SENDER.with(|it| it.get().map(|sender| sender.send(Input::Local(local))));
}

struct Runner<Show> {
    session: Session,
    tabs: Option<BroadcastChannel>,
    show: Show,
}

impl<Show: Fn(Snapshot) + 'static> App for Runner<Show> {
    type Local = Local;

    fn handle(&mut self, now: Millis, input: Input) -> Vec<Effect> {
        let effects = self.session.handle(now, input);
        for errand in self.session.take_errands() {
            match errand {
                Errand::TellTabs(text) => {
                    _ = self.tabs.as_ref().map(|it| it.post_message(&text.into()))
                }
                Errand::Archive(ticket, job) => {
                    spawn_local(
                        async move { post(Local::Archive(ticket, archive::run(job).await)) },
                    );
                }
                Errand::Dropped(_) => {}
            }
        }
        effects
    }

    fn deadline(&self) -> Option<Millis> {
        self.session.deadline()
    }

    fn settle(&mut self) {
        self.session.save();
        (self.show)(self.session.snapshot());
    }
}
