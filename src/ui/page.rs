//! Holds the model, and does in the browser what it asks for.

use std::cell::Cell;

use gloo_timers::callback::Timeout;
use leptos::prelude::{Notify, ReadUntracked, RwSignal, WithUntracked, Write, location};
use noughts::screen::{BackupNews, Download, Effect, Intent, Model, Order, Report};
use noughts_core::identity::{Identity, RoomName};
use noughts_core::session::{Command, LinkPayload, Snapshot};
use noughts_core::storage::{Setting, migration::solo_tables, rooms, solos};
use noughts_core::timing::{COMPUTER_PAUSE, INVITING};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, File, StorageEvent};

use super::address::Address;
use super::{
    address, computer, device, history, keeping, knocking, language, notify, study, toast,
};
use crate::net;

/// How far back the first page looks for a room that is waiting.
const ROOMS_SEARCHED: usize = 10;

thread_local! {
    /// Replacing it cancels it, so the computer never answers early.
    static THINKING: Cell<Option<Timeout>> = const { Cell::new(None) };
}

#[derive(Clone, Copy)]
pub struct Page {
    pub model: RwSignal<Model>,
    is_for_groups: bool,
}

impl Page {
    pub fn new(is_for_groups: bool) -> Page {
        let mut model = Model::new(u64::from_le_bytes(net::random()));
        model.language = language::adopt();
        model.restore_solos(solo_tables(&keeping::store()));
        model.restore_settings(|setting| keeping::store().setting(setting));
        if let Some(is_allowed) = notify::is_allowed() {
            let wish = keeping::store().setting(Setting::Notifications);
            model.offer_notifications(is_allowed && wish.is_some_and(|it| it == "on"));
        }
        Page {
            model: RwSignal::new(model),
            is_for_groups,
        }
    }

    pub fn act(self, intent: Intent) {
        let is_tap = matches!(intent, Intent::Play(_) | Intent::Aim(_) | Intent::Hint);
        let effects = self.model.write_untracked().apply(intent);
        // A tap that is refused has no effects, and one that is played has no toast.
        if is_tap && effects.is_empty() {
            self.fade_toast();
        }
        self.carry_out(effects);
        // Drawing comes second, so that a move does not wait for it.
        spawn_local(async move {
            net::flush().await;
            self.model.notify();
        });
    }

    pub fn show(self, snapshot: Snapshot) {
        // Most events, such as pings, change nothing.
        if !self.model.read_untracked().shows(&snapshot) {
            let effects = self.model.write().show(snapshot);
            self.carry_out(effects);
        }
    }

    pub fn follow_language(self) {
        self.model.write().language = language::adopt();
        self.hear_download(Download::Came);
    }

    /// Enters the room in the address bar. With none there, that is a new one, or in the installed
    /// app the last one played in.
    pub fn follow_address(self) {
        if let Some(game) = address::shared_game() {
            let effects = self.model.write().open_shared(game);
            return self.carry_out(effects);
        }
        let effects = match address::read() {
            Ok(Address { room, payload }) => {
                let room = room.or_else(|| self.last_room());
                let is_new = room.is_none();
                let room = room.unwrap_or_else(|| RoomName::generated(net::random()));
                if RoomName::is_group(room.as_str()) != self.is_for_groups {
                    return address::load_again(&room);
                }
                address::replace(&room);
                self.enter(&room, is_new, payload)
            }
            Err(error) => self.model.write().refuse_link(error),
        };
        self.carry_out(effects);
        let effects = self.model.write().turn_to(history::solo());
        self.carry_out(effects);
    }

    /// The browser has gone Back or Forward.
    pub fn follow_history(self) {
        let (was, is_studying) = self
            .model
            .with_untracked(|it| (it.bookmark(), it.is_studying()));
        match (history::follow(was), is_studying) {
            (true, true) if was.covers > 0 => self.carry_out(vec![Effect::Study(Order::Back)]),
            (_, true) => {}
            (_, false) => self.act(Intent::Cancel),
        }
        self.follow_address();
    }

    pub fn hear_study(self, report: Report) {
        let effects = self.model.write().hear_study(report);
        self.carry_out(effects);
    }

    /// Every tab shows the same solo games.
    pub fn follow_other_tabs(self, event: &Event) {
        let key = event.unchecked_ref::<StorageEvent>().key();
        if key.is_some_and(|key| solos::is_table(&key)) {
            self.read_solos();
        }
    }

    pub fn restore(self, file: File) {
        spawn_local(async move {
            self.report(keeping::restore(file)).await;
            self.read_solos();
            self.list_rooms();
            (self.model.write()).restore_settings(|setting| keeping::store().setting(setting));
        });
    }

    fn list_rooms(self) {
        let current = address::read().ok().and_then(|it| it.room);
        list_rooms(&mut self.model.write(), current.as_ref());
    }

    async fn report(self, work: impl Future<Output = BackupNews>) {
        self.model.write().backup = Some(BackupNews::Working);
        let news = work.await;
        self.model.write().backup = Some(news);
    }

    fn read_solos(self) {
        let effects = self
            .model
            .write()
            .restore_solos(solo_tables(&keeping::store()));
        self.carry_out(effects);
        self.recall_solos();
    }

    fn recall_solos(self) {
        spawn_local(async move {
            let games = keeping::earlier_solos().await;
            self.model.write().recall_solos(&games);
        });
    }

    fn last_room(self) -> Option<RoomName> {
        let recent = address::is_app().then(|| rooms::recent(&keeping::store(), 1))?;
        recent.into_iter().next().map(|it| it.room)
    }

    fn enter(self, room: &RoomName, is_new: bool, payload: Option<LinkPayload>) -> Vec<Effect> {
        let invitation = address::invitation(room, is_new);
        let mut model = self.model.write();
        // A guest is shown no list, and does not wait for one.
        if invitation.is_own {
            list_rooms(&mut model, Some(room));
        }
        let is_screen = self.is_for_groups && address::has_flag("screen");
        model.enter(
            room,
            invitation,
            is_screen.then_some(LinkPayload::Screen).or(payload),
        )
    }

    fn make_room(self) {
        let room = RoomName::generated(net::random());
        match self.is_for_groups {
            // The other download will enter it, and know it for this tab's own.
            true => drop(address::invitation(&room, true)),
            false => self.carry_out(self.enter(&room, true, None)),
        }
        address::push(&room);
    }

    fn host(self) {
        let secret = net::random();
        net::send(Command::Host(secret));
        go_soon(RoomName::of_group(Identity::new(&secret).id()));
    }

    pub fn carry_out(self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Send(command) => net::send(command),
                Effect::Think => {
                    THINKING.set(Some(Timeout::new(COMPUTER_PAUSE as u32, move || {
                        self.reply()
                    })));
                }
                Effect::Consult(question) => self.consult(question),
                Effect::Copy(link) => device::copy(link, move |has_copied| {
                    self.model.write().hear_clipboard(has_copied);
                    self.fade_toast();
                }),
                Effect::Share { message, link } => device::share(&message, &link),
                Effect::Store(setting, value) => keeping::store().set(setting, &value),
                Effect::StoreSolo(game) => {
                    // Another tab may have played on, or a game may have been waiting for the table.
                    if !solos::save(&keeping::store(), &game) || game.is_blank() {
                        self.read_solos();
                    }
                }
                Effect::Study(order) => self.order_study(&order),
                Effect::RecallSolos => self.recall_solos(),
                Effect::BackUp => spawn_local(self.report(keeping::back_up())),
                Effect::NewRoom => self.make_room(),
                Effect::GoTo(room) => address::push(&room),
                Effect::Follow(room) => go_soon(room),
                Effect::TryCode(code) => spawn_local(async move {
                    let answer = knocking::try_code(code).await;
                    let effects = self.model.write().hear_door(code, answer);
                    self.carry_out(effects);
                }),
                Effect::Host => self.host(),
                Effect::AskToNotify => spawn_local(async move {
                    let is_granted = notify::ask().await;
                    let effects = self.model.write().hear_permission(is_granted);
                    self.carry_out(effects);
                }),
                Effect::Reload => _ = location().reload(),
            }
        }
    }

    fn order_study(self, order: &Order) {
        let has_loaded = study::order(order);
        spawn_local(async move {
            if !has_loaded.await {
                self.model.write().fail_to_study();
                self.fade_toast();
            }
        });
    }

    pub fn hear_download(self, download: Download) {
        self.model.write().hear_download(download);
        if download == Download::Failed {
            self.fade_toast();
        }
    }

    pub fn fade_toast(self) {
        toast::fade_later(move || self.act(Intent::Fade));
    }

    fn reply(self) {
        let [luck] = net::random();
        let effects = self.model.write().let_computer_play(luck);
        self.carry_out(effects);
    }

    fn consult(self, question: Vec<u8>) {
        computer::consult(question, move |question, answer| {
            let effects = self.model.write().hear_computer(question, answer);
            if answer.is_none() {
                self.fade_toast();
            }
            self.carry_out(effects);
        });
    }
}

/// The session needs a moment to store a player, and to get any invitations out, before the page goes.
fn go_soon(room: RoomName) {
    Timeout::new(INVITING as u32, move || address::push(&room)).forget();
}

fn list_rooms(model: &mut Model, current: Option<&RoomName>) {
    model.recent = rooms::recent(&keeping::store(), ROOMS_SEARCHED);
    model.recent.retain(|it| Some(&it.room) != current);
}
