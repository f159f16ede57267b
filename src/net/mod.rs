//! The browser's side of a room: sockets, WebRTC, storage and timers, all feeding one
//! [`Room`](noughts::room::Room).
//!
//! The page sends [`Command`]s and is shown [`Snapshot`]s. In between, everything that happens
//! becomes an [`Event`] on one queue, which `driver` works through in order.

mod browser;
mod driver;
mod link;
mod mesh;
mod signalling;
pub mod storage;
mod tabs;
mod visit;

use std::cell::OnceCell;

use futures::channel::mpsc::{UnboundedSender, unbounded};
use noughts::room::{Action, View};

pub use browser::{meta, random};

/// How packets reach the owner, or for the owner the worst path to a present player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Route {
    Direct,
    Relay,
    Alone,
    #[default]
    Offline,
}

impl Route {
    /// The value of `data-link`.
    pub fn as_str(self) -> &'static str {
        match self {
            Route::Direct => "direct",
            Route::Relay => "relay",
            Route::Alone => "alone",
            Route::Offline => "offline",
        }
    }
}

/// Everything that the page shows about the room it is in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    pub view: View,
    pub route: Route,
    /// The server's reason for turning this page away, while it keeps trying.
    pub refusal: Option<String>,
    /// The name of the player in another live tab of this browser, whom this page could become.
    pub other_tab: Option<String>,
}

pub enum Command {
    /// Leaves the current room, if any, for this one. `is_new` means that this page has just
    /// made the name up.
    Enter {
        room: String,
        is_new: bool,
    },
    /// Says goodbye to the current room and enters none.
    Exit,
    Act(Action),
    /// After `Connection::Left` or `Displaced`: comes back as the same player.
    Rejoin,
    /// After `Connection::Displaced`: comes back as a second player.
    JoinAsNew,
    /// Becomes the player named in [`Snapshot::other_tab`].
    ContinueAsOtherTab,
}

enum Event {
    Command(Command),
    /// From the socket with this serial number, which may have been dropped since.
    Socket(u32, signalling::SocketEvent),
    Mesh(mesh::Alias, mesh::MeshEvent),
    /// A message from another tab.
    Tab(String),
    /// The page is visible again, or the network has changed.
    Woke,
    /// The page is closing, or going into the back-forward cache.
    Hidden,
    /// The page is showing, perhaps out of that cache.
    Shown,
    Tick,
}

thread_local! {
    static EVENTS: OnceCell<UnboundedSender<Event>> = const { OnceCell::new() };
}

/// Starts the page's networking. `show` is called whenever the snapshot changes.
pub fn start(show: impl Fn(Snapshot) + 'static) {
    let (sender, events) = unbounded();
    if EVENTS.with(|cell| cell.set(sender)).is_ok() {
        wasm_bindgen_futures::spawn_local(driver::run(events, Box::new(show)));
    }
}

/// Queues a command. Safe to call from anywhere after [`start`], `show` included.
pub fn send(command: Command) {
    post(Event::Command(command));
}

fn post(event: Event) {
    EVENTS.with(|cell| cell.get().map(|sender| sender.unbounded_send(event).ok()));
}
