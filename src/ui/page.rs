//! Holds the model, and does in the browser what it asks for.

use std::cell::Cell;

use gloo_timers::callback::Timeout;
use leptos::prelude::{RwSignal, Write, location};
use noughts::endpoint::Snapshot;
use noughts::identity::RoomName;
use noughts::screen::{Effect, Intent, Model};
use noughts::timing::{COMPUTER_PAUSE, COPY_NOTICE};
use wasm_bindgen_futures::spawn_local;

use super::memory::Key;
use super::{address, computer, device, keys, language};
use crate::net;

thread_local! {
    /// Replacing it cancels it, so the computer never answers early.
    static THINKING: Cell<Option<Timeout>> = const { Cell::new(None) };
}

#[derive(Clone, Copy)]
pub struct Page {
    pub model: RwSignal<Model>,
}

impl Page {
    pub fn new() -> Page {
        let mut model = Model::default();
        model.muted = Key::Sound.get() == "off";
        model.hides_reactions = Key::Reactions.get() == "off";
        model.language = language::adopt();
        model.restore_met(&Key::Met.get());
        model.restore_solos(&Key::Solos.get());
        Page {
            model: RwSignal::new(model),
        }
    }

    pub fn act(self, intent: Intent) {
        let effects = self.model.write().apply(intent);
        self.carry_out(effects);
    }

    pub fn show(self, snapshot: Snapshot) {
        let effects = self.model.write().show(snapshot);
        self.carry_out(effects);
    }

    pub fn follow_language(self) {
        self.model.write().language = language::adopt();
    }

    /// Enters the room in the address bar, or a new one if there is none.
    pub fn follow_address(self) {
        match address::room() {
            Ok(named) => {
                let is_new = named.is_none();
                let room = named.unwrap_or_else(|| RoomName::generated(net::random()));
                address::replace(&room);
                self.enter(&room, is_new);
            }
            Err(error) => {
                let effects = self.model.write().refuse_link(error);
                self.carry_out(effects);
            }
        }
        let effects = self.model.write().turn_to(address::bookmark());
        self.carry_out(effects);
    }

    fn enter(self, room: &RoomName, is_new: bool) {
        let invitation = address::invitation(room, is_new);
        let effects = self.model.write().enter(room, invitation);
        self.carry_out(effects);
    }

    fn carry_out(self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Send(command) => net::send(command),
                Effect::Think => {
                    THINKING.set(Some(Timeout::new(COMPUTER_PAUSE as u32, move || {
                        self.reply()
                    })));
                }
                Effect::Consult(question) => self.consult(question),
                Effect::Copy(link) => self.copy(&link),
                Effect::Share { message, link } => device::share(&message, &link),
                Effect::StoreMuted(muted) => {
                    Key::Sound.set(if muted { "off" } else { "on" });
                }
                Effect::StoreHidesReactions(hides) => {
                    Key::Reactions.set(if hides { "off" } else { "on" })
                }
                Effect::StoreMet(saved) => Key::Met.set(&saved),
                Effect::StoreSolos(saved) => Key::Solos.set(&saved),
                Effect::Bookmark(bookmark) => address::set_bookmark(bookmark),
                Effect::NewRoom => {
                    let room = RoomName::generated(net::random());
                    self.enter(&room, true);
                    address::push(&room);
                }
                Effect::Reload => _ = location().reload(),
                Effect::ShowBoard => {
                    keys::focus_board();
                    device::scroll_to_top();
                }
            }
        }
    }

    fn reply(self) {
        let [luck] = net::random();
        let effects = self.model.write().let_computer_play(luck);
        self.carry_out(effects);
    }

    fn consult(self, question: Vec<u8>) {
        spawn_local(async move {
            let answer = computer::consult(&question).await;
            let effects = self.model.write().hear_computer(&question, answer);
            self.carry_out(effects);
        });
    }

    fn copy(self, link: &str) {
        let report = move |copied| self.model.write().copied = copied;
        device::copy(link, move |copied| {
            report(Some(copied));
            // A failure stays up, because it tells the player what to do instead.
            if copied {
                Timeout::new(COPY_NOTICE as u32, move || report(None)).forget();
            }
        });
    }
}
