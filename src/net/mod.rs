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
use noughts::endpoint::{Command, Route, Snapshot};

pub use browser::{meta, random};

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
